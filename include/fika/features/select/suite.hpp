#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fika/model/program/class.hpp"

namespace fika::select {

struct TestClass {
    const program::Class* type = nullptr;
    std::vector<const program::Method*> methods;  ///< With those that it inherits.
    const program::Class* enclosing = nullptr;    ///< Of a `@Nested` class, which also runs as a part of that.
    bool is_divisible = true;                     ///< False if its runner or the order of its tests needs all of them.
    bool is_certain = true;  ///< False if only its name and its looks suggest a test, of some other framework.
    /// Other classes that must be in the same run, as TestNG applies their `@BeforeSuite` and the like to all.
    std::vector<const program::Class*> companions;
};

/// A scenario or outline of Cucumber.
struct Scenario {
    std::string path;        ///< In the repository. Empty if it is only on the class path.
    std::string resource;    ///< On the class path. Empty if it is only in the repository.
    std::uint32_t line = 0;  ///< 0 for a whole feature.
    std::string name;
    program::ModuleId module;
    program::ArtifactId artifact;                ///< That which holds `resource`, if a build has copied it.
    std::vector<const program::Class*> runners;  ///< Those that may run it, which can be of other modules.

    /// `features/pay.feature:12`.
    [[nodiscard]] std::string id() const;
};

/// All tests of a project.
struct Suite {
    std::vector<TestClass> classes;  ///< By name, then by module.
    std::vector<Scenario> scenarios;
    std::vector<const program::Class*> runners;  ///< The classes through which builds run the scenarios.

    /// Null if it is no test class.
    [[nodiscard]] const TestClass* find(const program::Class& type) const;
    /// The class through which a runner finds it: for a `@Nested` class the outermost, and otherwise itself.
    [[nodiscard]] const program::Class& entry_of(const program::Class& type) const;
};

/// A class, one method of it, or a scenario.
struct Test {
    const TestClass* type = nullptr;
    const program::Method* method = nullptr;
    const Scenario* scenario = nullptr;

    [[nodiscard]] program::ModuleId module() const { return type != nullptr ? type->type->module() : scenario->module; }
};

}  // namespace fika::select
