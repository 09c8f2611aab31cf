#pragma once

#include <set>

#include "fika/features/select/selection.hpp"
#include "fika/input/workspace/test_tasks.hpp"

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
    /// The tests that need not run in the other top-level classes. Empty if a filter of methods could drop more.
    std::vector<Class> spared;
    /// The folders of test classes in which all tests are known, from the top of the repository.
    std::vector<Path> known_folders;
};

Targets targets_of(const Selection& selection, const program::Program& program, const Path& repository);

/// Whether a name can stand in a filter as it is. Java's names can, and no tool reads them as anything but text.
bool is_plain_name(std::string_view name);

/// How Maven is to run the targets, and no test that a plain build leaves out.
struct MavenTargets {
    /// Surefire or Failsafe.
    struct Plugin {
        enum class Filter : std::uint8_t {
            none,
            listed,    ///< `classes` take the place of the POM's includes and excludes.
            excludes,  ///< `unaffected` are excluded, where the POM has no excludes of its own.
        };

        Filter filter = Filter::none;
        std::vector<Targets::Class> classes;
    };

    Plugin surefire;
    Plugin failsafe;
    std::set<std::string_view> unaffected;
    /// Any exclude lifts the usual one of nested classes. These must be excluded again, or else all of them.
    std::optional<std::set<std::string_view>> nested;
    bool needs_a_test = false;  ///< Some module fails if all its tests are excluded.
    bool runs_others = false;   ///< Some module also runs tests from the jars that it uses.
};

MavenTargets maven_targets_of(const Targets& targets, const Selection& selection, const program::Program& program,
                              const workspace::TestTasks& tasks);

/// The Java release of the JDK in use, or 0 without one.
int release_of_jdk(const program::Program& program);

}  // namespace fika::select
