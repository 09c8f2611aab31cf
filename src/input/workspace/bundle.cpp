#include "bundle.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "xml.hpp"

namespace fika::workspace {
namespace {

std::vector<Artifact> declared_dependencies(const archive::ClassRoot& root, const Limits& limits) {
    std::vector<Artifact> declared;
    for (const archive::Entry& entry : root.container->entries()) {
        if (!contains(entry.name, "META-INF/maven/") || !entry.name.ends_with("/pom.xml")) continue;
        pugi::xml_document pom;
        try {
            const Buffer bytes = root.container->read(entry, limits.source_size);
            pom.load_buffer(bytes.view().data(), bytes.size());
        } catch (const FormatError&) {
            continue;  // Fewer classes get a name, and none a wrong one.
        }
        for (const pugi::xml_node dependency : pom.child("project").child("dependencies").children("dependency")) {
            declared.push_back({text_of(dependency, "groupId"), text_of(dependency, "artifactId")});
        }
    }
    return declared;
}

}  // namespace

Bundle::Bundle(const archive::ClassRoot& root, const Limits& limits) {
    const std::vector<Artifact> declared = declared_dependencies(root, limits);
    for (const Artifact& artifact : embedded_artifacts(root, limits)) {
        if (artifact.classifier_in(after_last(root.container->location(), '/'))) continue;  // The project itself.
        Library library{artifact, '/' + replaced(artifact.group, '.', '/') + '/'};
        for (const std::string_view word : split(artifact.name, '-')) {
            const std::string part = '/' + std::string(word) + '/';
            if (contains(library.package, part)) continue;
            if (library.own_part.empty()) library.own_part = part;
            library.package += part.substr(1);
        }
        library.declared =
            std::ranges::any_of(declared, [&](const Artifact& other) { return other.same_library(artifact); });
        libraries_.push_back(std::move(library));
    }
}

bool Bundle::fits(const Library& library, std::string_view package) const {
    const std::size_t start = package.find(library.package);
    if (start == std::string_view::npos) return false;
    // The project's own POM also spells the package that its shaded libraries lie under.
    const bool relocated = start > 0;
    if (!relocated && !library.declared) return false;
    // A relative can live in a package further down, as netty-codec does in io.netty.handler.codec.
    const std::string_view below = package.substr(start + library.package.size() - 1);
    return std::ranges::none_of(libraries_, [&](const Library& other) {
        return &other != &library && other.artifact.group.starts_with(library.artifact.group) &&
               !other.own_part.empty() && contains(below, other.own_part);
    });
}

const Artifact* Bundle::origin_of(std::string_view class_name) const {
    const std::string package = '/' + std::string(before_last(class_name, '/')) + '/';
    const Artifact* origin = nullptr;
    for (const Library& library : libraries_) {
        if (!fits(library, package)) continue;
        if (origin != nullptr) return nullptr;
        origin = &library.artifact;
    }
    return origin;
}

}  // namespace fika::workspace
