#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/execution/sandbox/confinement.hpp"
#include "fika/input/archive/class_root.hpp"
#include "fika/support/process/temporary_folder.hpp"

namespace fika::worker {

struct Settings {
    Path java_home;
    bool confined = true;
    unsigned heap_megabytes = 1024;
};

/// What all workers of a run share: the JDK, the confinement, and a folder with the worker's own classes.
/// Safe to use from many threads.
class Runtime {
public:
    /// Throws InputError if there is no `java`, or if confinement is wanted and does not work.
    explicit Runtime(Settings settings);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// Null if the user chose to do without.
    [[nodiscard]] const sandbox::Confinement* confinement() const { return confinement_ ? &*confinement_ : nullptr; }

    /// Workers can read all that is put here.
    [[nodiscard]] const Path& folder() const { return folder_.path(); }
    [[nodiscard]] Path worker_classes() const { return folder() / "worker.jar"; }
    /// Jupiter's `@Test` and `Assertions`, as far as generated tests use them, for a machine without JUnit.
    [[nodiscard]] Path minimal_junit() const { return folder() / "junit.jar"; }

    /// The roots as jars and folders that a JVM can open. Those inside archives are unpacked. Throws InputError.
    [[nodiscard]] std::vector<Path> paths_of(std::span<const archive::ClassRoot> roots, const Limits& limits) const;

    /// A message of the code that ran, made the same in every run: a worker's own folder reads `<scratch>`, and a
    /// long number in a path below it, as a temporary file has, reads `*`.
    [[nodiscard]] std::string without_scratch_names(std::string_view message) const;

private:
    Settings settings_;
    std::optional<sandbox::Confinement> confinement_;
    process::TemporaryFolder folder_;
    mutable std::mutex unpacking_;
};

}  // namespace fika::worker
