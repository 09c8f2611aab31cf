#pragma once

#include "fika/features/reduce/reducers.hpp"
#include "fika/input/source/flaws.hpp"

namespace fika::reduce {

/// Turns away the candidates that cannot compile, at the price of a parse rather than of a trial.
class SyntaxFilter {
public:
    SyntaxFilter(const Listing& file, const Facts& facts) : file_(file), facts_(facts) {}

    /// `compiling` is a version that is known to compile. Whatever flaws it seems to have are not held against others.
    bool passes(const Kept& candidate, const Kept& compiling);

private:
    using Flaws = std::vector<source::Flaw>;

    const Flaws& flaws_of(const Kept& kept);

    const Listing& file_;
    const Facts& facts_;
    std::map<std::uint64_t, Flaws> known_;
};

}  // namespace fika::reduce
