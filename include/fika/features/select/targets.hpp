#pragma once

#include <set>

#include "fika/features/select/selection.hpp"

namespace fika::select {

/// What a build tool must be told to run. Its filters go by name and hold in every module, so a name that several
/// modules have stands once, for the whole class.
struct Targets {
    struct Class {
        const program::Class* type;
        std::vector<const program::Method*> methods;  ///< Empty for all of them.
        bool only_runs_scenarios = false;             ///< A tool that selects scenarios itself does not need it.
    };

    std::vector<Class> classes;
    std::vector<const Scenario*> scenarios;
    std::set<std::string_view> unaffected;  ///< The top-level classes with tests, none of which need run.
};

Targets targets_of(const Selection& selection);

}  // namespace fika::select
