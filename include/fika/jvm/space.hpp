#pragma once

#include "fika/jvm/probes.hpp"
#include "fika/jvm/runtime.hpp"

namespace fika::jvm {

/// Jars and folders, searched in this order.
struct ClassPath {
    std::vector<Path> tests;
    std::vector<Path> project;
    std::vector<Path> dependencies;
    /// Where the code runs, as a module's tests expect. Empty for a scratch folder. Confinement keeps it unchanged.
    Path working_folder;

    [[nodiscard]] std::vector<Path> all() const;
};

/// What becomes of a sequence's attempt to use the network, start a process, or change a file that is not temporary.
enum class SideEffects : std::uint8_t { unwatched, refused };

/// The classes that a worker runs: a class path, with instrumented classes in place of their originals.
/// It is kept in a file, so many workers can share it, and a restart sends nothing again.
class Space {
public:
    Space(const Runtime& runtime, ClassPath class_path, const Instrumented& instrumented = {},
          SideEffects side_effects = SideEffects::unwatched);

    [[nodiscard]] const Runtime& runtime() const { return runtime_; }
    [[nodiscard]] const ClassPath& class_path() const { return class_path_; }
    [[nodiscard]] SideEffects side_effects() const { return side_effects_; }
    [[nodiscard]] Path file() const { return folder_.path() / "space"; }

private:
    const Runtime& runtime_;
    ClassPath class_path_;
    SideEffects side_effects_;
    process::TemporaryFolder folder_;
};

/// Which static state a request starts without. The worker's `Space.loader` takes it.
enum class Fresh : std::uint8_t {
    nothing,     ///< The loader of the last request, if there was one.
    project,     ///< New project and test classes. The dependencies stay loaded and warm, in a parent loader.
    everything,  ///< One new loader for all classes, as on a real class path.
};

}  // namespace fika::jvm
