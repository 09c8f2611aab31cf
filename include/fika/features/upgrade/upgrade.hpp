#pragma once

#include <optional>
#include <vector>

#include "fika/evidence/reach/library_reach.hpp"
#include "fika/features/upgrade/breaks.hpp"

namespace fika::upgrade {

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
    std::vector<program::ModuleId> modules;
    bool tested = false;  ///< A covered site leads to it, with only the objects that covered sites lead to making.
};

/// What a new version of a library means for a project.
struct Upgrade {
    Versions versions;
    std::vector<program::ModuleId> modules;  ///< Those whose own code has the library on its class path.
    std::size_t reached_methods = 0;         ///< Of the old version, as its source has them.
    std::vector<Break> breaks;               ///< By subject.
    std::vector<Change> changes;  ///< Breaks, then untested ones, then the rest; within each, direct calls first.

    [[nodiscard]] std::size_t untested() const;
};

/// Compares the versions on each class path of `reaches`, and merges what it finds. `sites` and `reaches` are those of
/// the program before the upgrade.
Upgrade assess_upgrade(const Versions& versions, const reach::Sites& sites,
                       std::span<const reach::LibraryReach> reaches, const Context& context);

}  // namespace fika::upgrade
