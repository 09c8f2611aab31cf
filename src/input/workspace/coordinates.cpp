#include "fika/input/workspace/coordinates.hpp"

#include <algorithm>
#include <map>

#include "artifact.hpp"
#include "bundle.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "paths.hpp"
#include "sbom.hpp"

namespace fika::workspace {
namespace {

/// What a root's place and contents say about it.
struct Identity {
    std::optional<std::string> file_name;  ///< A plain folder has none.
    std::optional<Artifact> artifact;
};

bool shows_a_version(std::string_view file_name) {
    return std::ranges::adjacent_find(
               file_name, [](char dash, char digit) { return dash == '-' && is_digit(digit); }) != file_name.end();
}

bool holds_only_classes_of(const archive::ClassRoot& root, const Artifact& artifact, const Limits& limits) {
    const std::string package = replaced(artifact.group, '.', '/') + '/';
    return std::ranges::all_of(list_classes(root, 0, limits),
                               [&](const archive::ClassEntry& entry) { return entry.name.starts_with(package); });
}

/// The `pom.properties` that is about the root itself, and not about a library that was copied into it.
std::optional<Artifact> fitting_artifact(const archive::ClassRoot& root, std::string_view file_name,
                                         const Limits& limits) {
    const std::vector<Artifact> embedded = embedded_artifacts(root, limits);
    std::vector<Artifact> fitting;
    for (const Artifact& artifact : embedded) {
        if (auto classifier = artifact.classifier_in(file_name)) {
            fitting.push_back({artifact.group, artifact.name, artifact.version, std::move(*classifier)});
        }
    }
    if (fitting.size() == 1) return fitting[0];
    // A renamed jar, unless its name says that it is something else.
    if (embedded.size() == 1 && !shows_a_version(file_name) && holds_only_classes_of(root, embedded[0], limits)) {
        return embedded[0];
    }
    return std::nullopt;
}

std::optional<Artifact> artifact_by_place(const Path& jar, const Limits& limits) {
    std::error_code ignored;
    // The link or its target may be the one that lies in a repository.
    for (const Path& place : {Path(absolute(jar, ignored)).lexically_normal(), resolved(jar)}) {
        if (auto artifact = artifact_in_gradle_cache(place)) return artifact;
        if (auto artifact = artifact_in_maven_repository(place, limits)) return artifact;
    }
    return std::nullopt;
}

Identity identify(const archive::ClassRoot& root, const Limits& limits) {
    const std::string location = root.location();
    const std::string_view file_name = after_last(location, '/');
    const bool is_archive = root.container->depth() > 0 && root.prefix.empty();
    Identity identity;
    if (is_archive || file_name.ends_with(".jar")) identity.file_name = file_name;
    if (is_archive) identity.artifact = artifact_by_place(location, limits);
    if (!identity.artifact) identity.artifact = fitting_artifact(root, identity.file_name.value_or(""), limits);
    return identity;
}

/// The Boot jar or WAR, packed or not, among whose libraries a jar lies.
std::optional<Path> application_around(std::string_view jar) {
    std::string_view folder = before_last(jar, '/');
    if (!folder.ends_with("-INF/lib") && !folder.ends_with("-INF/lib-provided")) return std::nullopt;
    folder = before_last(before_last(folder, '/'), '/');
    if (folder.ends_with('!')) folder.remove_suffix(1);
    return is_present(folder) ? std::optional<Path>(folder) : std::nullopt;
}

/// Among the artifacts that share a package, the one that a jar is.
std::optional<std::string> settle(std::span<const std::string> candidates, const Identity& jar) {
    std::vector<std::string> fitting;
    for (const std::string& candidate : candidates) {
        const Artifact artifact = Artifact::parse(candidate);
        if (jar.artifact ? artifact.same_library(*jar.artifact) && artifact.classifier == jar.artifact->classifier
                         : artifact.classifier_in(jar.file_name.value_or("")) == artifact.classifier) {
            fitting.push_back(candidate);
        }
    }
    if (fitting.size() != 1) return std::nullopt;
    return fitting[0];
}

}  // namespace

class DependencyNamer::Memo {
public:
    explicit Memo(const Limits& limits) : limits_(limits) {}

    const Identity& identity(const archive::ClassRoot& root) {
        const auto [place, is_new] = identities_.try_emplace({root.container, root.prefix});
        Identity& jar = place->second;
        if (is_new) jar = identify(root, limits_);
        if (is_new && !jar.artifact && jar.file_name) jar.artifact = sbom_around(root).library_in(*jar.file_name);
        return jar;
    }

    const Bundle& bundle(const archive::ClassRoot& root) {
        return bundles_.try_emplace({root.container, root.prefix}, root, limits_).first->second;
    }

private:
    using Key = std::pair<archive::SharedContainer, std::string>;

    const Sbom& sbom_around(const archive::ClassRoot& root) {
        const auto [place, is_new] = sboms_.try_emplace(application_around(root.location()).value_or(""));
        if (is_new && !place->first.empty())
            place->second = read_sbom(*archive::Opener(limits_).open(place->first), limits_);
        return place->second;
    }

    const Limits& limits_;
    std::map<Path, Sbom> sboms_;
    std::map<Key, Identity> identities_;
    std::map<Key, Bundle> bundles_;
};

DependencyNamer::DependencyNamer(const PackageMap& map, const Limits& limits)
    : map_(map), memo_(std::make_unique<Memo>(limits)) {}
DependencyNamer::DependencyNamer(DependencyNamer&&) noexcept = default;
DependencyNamer::~DependencyNamer() = default;

std::optional<std::string> DependencyNamer::name(std::string_view class_name, const archive::ClassRoot* root,
                                                 bool holds_project) {
    const std::span<const std::string> candidates = map_.candidates(class_name);
    if (candidates.size() == 1) return candidates[0];
    if (root == nullptr) return std::nullopt;
    if (holds_project) {
        const Artifact* origin = candidates.empty() ? memo_->bundle(*root).origin_of(class_name) : nullptr;
        return origin != nullptr ? std::optional(origin->text()) : std::nullopt;
    }
    const Identity& jar = memo_->identity(*root);
    if (auto settled = settle(candidates, jar)) return settled;
    return jar.artifact ? jar.artifact->text() : jar.file_name;
}

std::string DependencyNamer::name(const archive::ClassRoot& root) {
    const Identity& jar = memo_->identity(root);
    return jar.artifact ? jar.artifact->text() : jar.file_name.value_or(root.location());
}

}  // namespace fika::workspace
