#pragma once

#include "fika/execution/worker/worker.hpp"

namespace fika::worker {

struct SourceFile {
    std::string path;  ///< `com/foo/BarTest.java`. Only a name: nothing is read from it.
    std::string text;  ///< UTF-8.
};

struct CompileError {
    std::string path;        ///< Empty if it is about no file.
    std::uint32_t line = 0;  ///< 0 if it is about no line.
    std::string message;

    /// `com/foo/BarTest.java:12: cannot find symbol`.
    [[nodiscard]] std::string describe() const;
};

struct CompileOptions {
    /// For javac, like `--release`, `8`. Annotation processors are off unless one starts with `-proc`.
    std::vector<std::string> flags;
    Classes classes;  ///< Found before those of the class path.
    Deadline deadline{std::chrono::seconds(120), std::chrono::seconds(600)};
};

struct Compilation {
    Outcome outcome = Outcome::done;
    std::vector<CompileError> errors;  ///< Never empty after a failure of any kind.
    Classes classes;                   ///< Sorted by name, with debug information.

    [[nodiscard]] bool succeeded() const { return errors.empty(); }
};

/// Compiles the files together, in memory, against the worker's class path. Throws InputError if the JDK has no javac.
Compilation compile(Worker& worker, const std::vector<SourceFile>& files, const CompileOptions& options = {});

}  // namespace fika::worker
