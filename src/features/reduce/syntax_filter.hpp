#pragma once

#include <algorithm>

#include "fika/features/reduce/reducers.hpp"
#include "fika/input/source/flaws.hpp"
#include "fika/support/base/hash.hpp"

namespace fika::reduce {

/// Turns away the candidates that cannot compile, at the price of a parse rather than of a trial.
class SyntaxFilter {
public:
    SyntaxFilter(const Listing& file, const Facts& facts) : file_(file), facts_(facts) {}

    /// `compiling` is a version that is known to compile. Whatever flaws it seems to have are not held against others.
    bool passes(const Kept& candidate, const Kept& compiling) {
        const Flaws& excused = flaws_of(compiling);
        // Where the grammar fails on valid code, only brackets can be judged; where those do, nothing.
        const Flaw::Kind first_excused = excused.empty() ? Flaw::Kind::undeclared : excused.front().kind;
        if (first_excused == Flaw::Kind::brackets) return true;
        return std::ranges::all_of(flaws_of(candidate), [&](const Flaw& flaw) {
            if (first_excused == Flaw::Kind::syntax) return flaw.kind != Flaw::Kind::brackets;
            return std::ranges::binary_search(excused, flaw);
        });
    }

private:
    using Flaw = source::Flaw;
    using Flaws = std::vector<Flaw>;

    const Flaws& flaws_of(const Kept& kept) {
        const std::string text = file_.text(kept);
        const auto [entry, is_new] = known_.try_emplace(hash_text(text));
        if (is_new) {
            entry->second = source::find_flaws(text);
            std::erase_if(entry->second, [&](const Flaw& flaw) {
                return flaw.kind == Flaw::Kind::undeclared && facts_.is_ambient(flaw.name);
            });
        }
        return entry->second;
    }

    const Listing& file_;
    const Facts& facts_;
    std::map<std::uint64_t, Flaws> known_;
};

}  // namespace fika::reduce
