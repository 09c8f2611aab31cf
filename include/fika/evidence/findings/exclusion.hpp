#pragma once

#include <map>

#include "fika/evidence/reach/dependencies.hpp"
#include "fika/input/workspace/jacoco_exclusions.hpp"

namespace fika::findings {

/// The project classes whose calls a team does not count.
struct ExclusionRules {
    /// `com.foo.gen`, `com.foo.Bar` or `*Config`, each with all that is in it. With a slash, a pattern of JaCoCo's
    /// reports.
    std::vector<std::string> patterns;
    std::map<std::string, workspace::JacocoExclusions> of_modules;  ///< By name.
};

/// Some sites, parted by those rules.
struct Exclusion {
    std::vector<bool> is_excluded;  ///< For each of them.
    reach::Sites excluded;
    reach::Tally tally;  ///< Of the excluded.
    std::size_t classes = 0;
    bool is_by_patterns = false;
    bool is_by_jacoco = false;
    IdVector<reach::DependencyId, reach::Tally> of_dependencies;  ///< Of the excluded.

    /// The others, but only if some are excluded. Their dependencies keep their ids, so one may have no site.
    reach::Sites kept;
    reach::Attribution attribution;
};

/// A pattern that matches no class of the project is a diagnostic.
Exclusion exclude_sites(const program::Program& program, const reach::Sites& sites,
                        const reach::Attribution& attribution, const ExclusionRules& rules, Diagnostics& diagnostics);

}  // namespace fika::findings
