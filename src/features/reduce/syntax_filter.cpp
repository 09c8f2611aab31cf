#include "syntax_filter.hpp"

#include <algorithm>

#include "fika/support/base/hash.hpp"

namespace fika::reduce {

using source::Flaw;

bool SyntaxFilter::passes(const Kept& candidate, const Kept& compiling) {
    const Flaws& excused = flaws_of(compiling);
    // Where the grammar fails on valid code, only brackets can be judged; where those do, nothing.
    const Flaw::Kind first_excused = excused.empty() ? Flaw::Kind::undeclared : excused.front().kind;
    if (first_excused == Flaw::Kind::brackets) return true;
    return std::ranges::all_of(flaws_of(candidate), [&](const Flaw& flaw) {
        if (first_excused == Flaw::Kind::syntax) return flaw.kind != Flaw::Kind::brackets;
        return std::ranges::binary_search(excused, flaw);
    });
}

const SyntaxFilter::Flaws& SyntaxFilter::flaws_of(const Kept& kept) {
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

}  // namespace fika::reduce
