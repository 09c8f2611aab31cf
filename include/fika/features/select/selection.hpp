#pragma once

#include <memory>

#include "fika/features/select/scope.hpp"
#include "fika/features/select/suite.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::select {

enum class Level : std::uint8_t { classes, methods };

/// How one thing depends on the next.
enum class Via : std::uint8_t {
    change,
    constant,
    use,
    call,
    inheritance,
    reflection,
    resource,
    service,
    injection,
    container,
    callback,
    fixture,
    step,
    hook,
    request,
    link,
};

/// Code, a change, or something else with a name, such as a resource or a URL.
struct Thing {
    Code code;
    const Change* change = nullptr;
    std::string text;
};

struct Hop {
    Via via;
    Thing to;
};

struct Related {
    Test test;
    std::vector<Hop> chain;           ///< A shortest one. It ends with a change.
    std::vector<std::string> issues;  ///< Of all changes that it depends on.
};

/// Why a test cannot be shown to be unaffected.
enum class Doubt : std::uint8_t {
    build_file,
    unmapped_file,
    unnamed_resource,  ///< A library may read it by convention, and it changed or names a class that is affected.
    reflection,
    unknown_class,  ///< It uses a class that cannot be read, or that two modules have.
    unknown_request,
    undefined_step,
    unconnected,  ///< It uses none of the project's main code in any way that can be seen.
};

struct Disconnected {
    Test test;
    Doubt doubt;
    Thing subject;
    std::vector<std::string> issues;  ///< Of the change that raises the doubt, or else of all that may.
};

/// Its tests point into its suite, and its things into the scope.
struct Selection {
    Level level = Level::classes;
    std::unique_ptr<const Suite> suite;
    std::vector<Related> related;
    std::vector<Disconnected> disconnected;
    std::vector<const Change*> unreached;  ///< Methods of the main code that no test can call.

    /// Both kinds. A class of which every test is selected stands once, as a whole.
    [[nodiscard]] std::vector<Test> tests() const;
    /// The companions of those tests, but for the classes that are among them.
    [[nodiscard]] std::vector<const program::Class*> companions() const;
};

/// The program of `calls` must hold the tests too. Throws InputError for a link that names nothing.
Selection select_tests(const callgraph::CallGraph& calls, const Scope& scope, const Links& links, Level level,
                       const vcs::Repository& repository, const Layout& layout, const Context& context);

}  // namespace fika::select
