#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/evidence/reach/third_party.hpp"

namespace fika::reach {

using DependencyId = Id<struct DependencyTag>;
using UsageId = Id<struct UsageTag>;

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

/// The calls of one module into one dependency.
struct Usage {
    program::ModuleId module;
    program::ArtifactId artifact;  ///< None if the module's class path lacks the targets.
    DependencyId dependency;
    workspace::Scope scope = workspace::Scope::unknown;
    Tally sites;
};

/// Which dependency each site calls into, as the class path of the site's own module has it.
struct Attribution {
    IdVector<DependencyId, Dependency> dependencies;  ///< Those that have sites, in the order of their first.
    IdVector<UsageId, Usage> usages;
    IdVector<SiteId, UsageId> of_site;
    Tally total;

    [[nodiscard]] const Usage& usage(SiteId site) const { return usages[of_site[site]]; }
    [[nodiscard]] const Dependency& operator[](SiteId site) const { return dependencies[usage(site).dependency]; }
};

/// Also reports what makes attribution doubtful: classes that two jars of one class path hold, or that none does.
Attribution attribute_sites(const program::Program& program, const Sites& sites, const ThirdPartyRules& rules,
                            const Context& context);

}  // namespace fika::reach
