#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/evidence/reach/third_party.hpp"

namespace fika::reach {

using DependencyId = Id<struct DependencyTag>;

struct Tally {
    std::size_t covered = 0;
    std::size_t uncovered = 0;
    std::size_t unknown = 0;

    void add(coverage::Verdict verdict);
    Tally& operator+=(const Tally& other);
    [[nodiscard]] std::size_t untested() const { return uncovered + unknown; }
    [[nodiscard]] std::size_t total() const { return covered + untested(); }
};

struct Dependency {
    /// Maven coordinates, else a file name. None stands for all targets of which neither is known.
    std::optional<std::string> name;
    Tally sites;
};

/// Which dependency each site calls into.
struct Attribution {
    IdVector<DependencyId, Dependency> dependencies;  ///< Those that have sites, in the order of their first.
    IdVector<SiteId, DependencyId> of_site;
    Tally total;

    [[nodiscard]] const Dependency& operator[](SiteId site) const { return dependencies[of_site[site]]; }
};

/// Also reports what makes attribution doubtful: classes that two jars hold, and classes that none does.
Attribution attribute_sites(const program::Program& program, const Sites& sites, const ThirdPartyRules& rules,
                            const Context& context);

}  // namespace fika::reach
