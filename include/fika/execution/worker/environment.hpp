#pragma once

#include <map>

#include "fika/execution/worker/probes.hpp"
#include "fika/execution/worker/runtime.hpp"

namespace fika::worker {

/// Jars and folders, searched in this order.
struct ClassPath {
    std::vector<Path> tests;
    std::vector<Path> project;
    std::vector<Path> dependencies;
    /// Where the code runs, as a module's tests expect. Empty for a scratch folder. Confinement keeps it unchanged.
    Path working_folder;
    std::vector<Path> other_tests;  ///< Those of other modules, which come between `project` and `dependencies`.

    [[nodiscard]] std::vector<Path> all() const;
};

/// A JVM as a build starts it for the user's own tests: with our variables, and all classes in the system's loader.
struct BuildJvm {
    std::vector<Path> class_path;
    std::vector<std::string> arguments;
    std::map<std::string, std::optional<std::string>> variables;  ///< To set, or to unset.
    Path working_folder;
};

/// What becomes of a sequence's attempt to use the network, start a process, or change a file that is not temporary.
enum class SideEffects : std::uint8_t { unwatched, refused };

/// Numbers the surroundings that tests are run in, to learn what depends on them. `plain` changes nothing, and each
/// number above it has another locale, time zone, encoding, date, user, host and temporary folder. With any but `none`,
/// a sequence that draws a random number, changes a default of the JVM or asks about the machine has a side effect.
/// It takes `SideEffects::refused`.
enum class Variation : unsigned { none, plain };

/// The classes that a worker runs: a class path, with instrumented classes in place of their originals.
/// It is kept in a file, so many workers can share it, and a restart sends nothing again.
class Environment {
public:
    Environment(const Runtime& runtime, ClassPath class_path, const Instrumented& instrumented = {},
                SideEffects side_effects = SideEffects::unwatched, Variation variation = Variation::none);
    /// It is never confined, and has no instrumented classes and no `Fresh` ones.
    Environment(const Runtime& runtime, BuildJvm jvm) : Environment(runtime, ClassPath()) {
        build_jvm_ = std::move(jvm);
    }

    [[nodiscard]] const Runtime& runtime() const { return runtime_; }
    [[nodiscard]] const ClassPath& class_path() const { return class_path_; }
    [[nodiscard]] SideEffects side_effects() const { return side_effects_; }
    [[nodiscard]] Variation variation() const { return variation_; }
    [[nodiscard]] const std::optional<BuildJvm>& build_jvm() const { return build_jvm_; }
    [[nodiscard]] Path file() const { return folder_.path() / "environment"; }

private:
    const Runtime& runtime_;
    ClassPath class_path_;
    SideEffects side_effects_;
    Variation variation_;
    std::optional<BuildJvm> build_jvm_;
    process::TemporaryFolder folder_;
};

/// Which static state a request starts without.
enum class Fresh : std::uint8_t {
    nothing,     ///< The loader of the last request, if there was one.
    project,     ///< New project and test classes. The dependencies stay loaded and warm, in a parent loader.
    everything,  ///< One new loader for all classes, as on a real class path.
};

}  // namespace fika::worker
