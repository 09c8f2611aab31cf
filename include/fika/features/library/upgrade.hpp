#pragma once

#include <optional>
#include <vector>

#include "fika/features/library/breaks.hpp"
#include "fika/features/library/reach.hpp"

namespace fika::library {

enum class ChangeKind : std::uint8_t { removed, changed };

/// A reached method that the new version lacks, or that does something else there.
struct Change {
    classfile::MemberRef method;
    ChangeKind kind = ChangeKind::changed;
    std::optional<BreakKind> breaks;
    /// All sites that name the method, then, up to the limit, those that lead to it, covered ones first if it is
    /// tested.
    std::vector<reach::SiteId> sites;
    std::size_t direct_sites = 0;
    std::size_t all_sites = 0;
    bool tested = false;  ///< A covered site leads to it, with only the objects that covered sites lead to making.
};

/// What a new version of a library means for a project.
struct Upgrade {
    Versions versions;
    std::size_t reached_methods = 0;  ///< Of the old version, as its source has them.
    std::vector<Break> breaks;
    std::vector<Change> changes;  ///< Breaks, then untested ones, then the rest; within each, direct calls first.

    [[nodiscard]] std::size_t untested() const;
};

/// `project`, `sites` and `reach` are those of the program before the upgrade.
Upgrade assess_upgrade(const Versions& versions, const callgraph::CallGraph& project, const reach::Sites& sites,
                       const Reach& reach, const Context& context);

}  // namespace fika::library
