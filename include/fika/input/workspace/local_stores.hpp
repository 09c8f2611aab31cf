#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/files.hpp"
#include "fika/support/base/lazy.hpp"

namespace fika::workspace {

/// The elements of one line of a class path, written on Unix or Windows, with `/` between folders.
std::vector<std::string> split_classpath(std::string_view line);

/// This machine's Maven repository and Gradle cache, for class paths that were recorded on another.
class LocalStores {
public:
    /// `project` is the folder that may hold `.mvn/`.
    LocalStores(Path project, const Limits& limits) : project_(std::move(project)), limits_(limits) {}

    /// `recorded` if it exists, else this machine's copy of that file, else `recorded` again.
    [[nodiscard]] Path locate(const Path& recorded) const;

    /// The file at a place like `group/name/version/name-version.jar`, if a Maven repository here has it.
    [[nodiscard]] std::optional<Path> in_repository(const Path& place) const;

    /// The versions of a library that are stored here, each with its jar.
    [[nodiscard]] std::vector<std::pair<std::string, Path>> jars_of(std::string_view group,
                                                                    std::string_view name) const;

private:
    [[nodiscard]] std::vector<Path> find_repositories() const;

    Path project_;
    const Limits& limits_;
    Lazy<std::vector<Path>> repositories_;
};

}  // namespace fika::workspace
