#pragma once

#include "fika/evidence/excerpts/records.hpp"

namespace fika::excerpts {

/// The classes that a record's source uses, which the original Fika lists in place of `import` lines.
class UsedClasses {
public:
    UsedClasses(const program::Program& program, const reach::Sites& sites, const Records& records,
                const Workers& workers);

    /// Like `a.Outer.Inner`, sorted. Left out are `java.*` and the top-level classes of the entry point's package.
    [[nodiscard]] std::vector<std::string_view> of(const Record& record) const;

private:
    using Names = std::vector<std::string>;

    const program::Program& program_;
    const Records& records_;
    std::vector<Names> by_excerpt_;
    std::vector<Names> by_setup_;
    std::vector<std::string> targets_;  ///< By goal.
};

}  // namespace fika::excerpts
