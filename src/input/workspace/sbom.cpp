#include "sbom.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::workspace {
namespace {

const archive::Entry* find_sbom(const archive::Container& application, const Limits& limits) {
    // Boot looks the place up on the class path, which starts at the top or in the folder of the classes.
    if (const auto place = archive::manifest_attribute(application, "Sbom-Location", limits)) {
        for (const char* prefix : {"", "BOOT-INF/classes/", "WEB-INF/classes/"}) {
            if (const archive::Entry* entry = application.find(prefix + *place)) return entry;
        }
    }
    const auto entries = application.entries();
    const auto found = std::ranges::find_if(entries, [](const archive::Entry& entry) {
        return contains(entry.name, "META-INF/sbom/") && entry.name.ends_with(".json");
    });
    return found == entries.end() ? nullptr : &*found;
}

std::optional<Artifact> artifact_of_component(const nlohmann::json& component) {
    const auto text = [&](const char* key) {
        const auto found = component.find(key);
        return found != component.end() && found->is_string() ? found->get<std::string>() : "";
    };
    const std::string url = text("purl");
    Artifact artifact{text("group"), text("name"), text("version")};
    if (!url.starts_with("pkg:maven/") || artifact.group.empty() || artifact.name.empty()) return std::nullopt;
    for (const std::string_view qualifier : split(after_last(url, '?'), '&')) {
        if (qualifier.starts_with("classifier=")) artifact.classifier = after_last(qualifier, '=');
    }
    return artifact;
}

}  // namespace

std::optional<Artifact> Sbom::library_in(std::string_view file_name) const {
    std::optional<Artifact> found;
    for (const Artifact& library : libraries) {
        if (library.version.empty() || library.classifier_in(file_name) != library.classifier) continue;
        if (found && found->text() != library.text()) return std::nullopt;
        found = library;
    }
    return found;
}

Sbom read_sbom(const archive::Container& application, const Limits& limits) try {
    const archive::Entry* entry = find_sbom(application, limits);
    if (entry == nullptr) return {};
    const Buffer bytes = application.read(*entry, limits.source_size);
    nlohmann::json document = nlohmann::json::parse(bytes.view());
    Sbom sbom{artifact_of_component(document["metadata"]["component"])};
    for (const nlohmann::json& component : document["components"]) {
        if (auto library = artifact_of_component(component)) sbom.libraries.push_back(std::move(*library));
    }
    return sbom;
} catch (const FormatError&) {
    return {};  // The names of the files still identify the jars.
} catch (const nlohmann::json::exception&) {
    return {};
}

}  // namespace fika::workspace
