#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/archive/class_root.hpp"

namespace fika::workspace {

/// Maven coordinates.
struct Artifact {
    std::string group;
    std::string name;
    std::string version;
    std::string classifier;

    /// The reverse of `text`.
    static Artifact parse(std::string_view text);

    /// `group:name:version[:classifier]`.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] bool same_library(const Artifact& other) const { return group == other.group && name == other.name; }

    /// If build tools would call this artifact's jar `file_name`: the classifier in that name, which may be empty.
    [[nodiscard]] std::optional<std::string> classifier_in(std::string_view file_name) const;

    /// `group/as/folders/name/version/name-version[-classifier]` and the extension.
    [[nodiscard]] Path place_in_repository(std::string_view extension) const;

    /// Whether `jar` lies where a Maven repository keeps any version of this library.
    [[nodiscard]] bool is_stored_at(const Path& jar) const;
};

/// From `files-2.1/group/name/version/hash/file.jar`.
std::optional<Artifact> artifact_in_gradle_cache(const Path& jar);

/// From `group/as/folders/name/version/name-version.jar`, where it is certain at which folder the group starts.
std::optional<Artifact> artifact_in_maven_repository(const Path& jar, const Limits& limits);

Artifact parse_pom_properties(std::string_view text);

/// What the `pom.properties` files of a root say. Each can be about the root itself or about code copied into it.
std::vector<Artifact> embedded_artifacts(const archive::ClassRoot& root, const Limits& limits);

}  // namespace fika::workspace
