#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "fika/model/program/program.hpp"
#include "helpers/files.hpp"

namespace fika::test {

/// A folder that `build` fills once for each `key`, which must hold all that the result depends on. Starting a JVM
/// costs more than most tests, so the folders are kept under .cache/ for every build of this checkout.
Path cached_folder(const std::string& key, const std::function<void(const Path&)>& build);

/// Compiles with the real javac. The result has the sources in `src/` and the classes in `classes/`.
Path compile(const Files& sources, const std::vector<std::string>& options = {"-g"});

/// A program over class folders or jars, with the JDK on the PATH.
struct Loaded {
    explicit Loaded(const std::vector<Path>& project, const std::vector<Path>& dependencies = {});

    /// `pkg/Outer$Inner`. Throws if there is none.
    [[nodiscard]] const program::Class& type(std::string_view name) const;
    /// `pkg/C.m`, or `pkg/C.m(I)V` among overloads. Throws unless exactly one fits.
    [[nodiscard]] const program::Method& method(std::string_view name) const;

    Context context;
    archive::Opener opener{context.limits};
    std::unique_ptr<program::Program> program;
};

}  // namespace fika::test
