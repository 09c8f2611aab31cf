#include "fika/input/archive/class_root.hpp"

#include <algorithm>
#include <charconv>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::archive {
namespace {

constexpr std::string_view versions_folder = "META-INF/versions/";
constexpr std::string_view class_suffix = ".class";

struct VersionedClass {
    unsigned release;
    ClassEntry definition;
};

/// `path` is like `11/com/foo/Bar`.
std::optional<VersionedClass> parse_versioned(std::string_view path, const Entry& entry) {
    unsigned release = 0;
    const auto [end, error] = std::from_chars(path.begin(), path.end(), release);
    if (error != std::errc() || end == path.end() || *end != '/') return std::nullopt;
    return VersionedClass{release, {{end + 1, path.end()}, &entry}};
}

void override_with(std::vector<VersionedClass> versioned, std::vector<ClassEntry>& classes) {
    std::ranges::stable_sort(versioned, {}, &VersionedClass::release);
    HashMap<std::string_view, std::size_t> positions;
    for (std::size_t at = 0; at < classes.size(); ++at) positions.emplace(classes[at].name, at);
    for (const VersionedClass& newer : versioned) {
        const auto [position, added] = positions.emplace(newer.definition.name, classes.size());
        if (added) classes.emplace_back();
        classes[position->second] = newer.definition;
    }
}

}  // namespace

std::string ClassRoot::location() const {
    if (prefix.empty()) return container->location();
    return container->location_of({std::string_view(prefix).substr(0, prefix.size() - 1)});
}

std::vector<ClassEntry> list_classes(const ClassRoot& root, unsigned java_release, const Limits& limits) {
    std::vector<ClassEntry> classes;
    std::vector<VersionedClass> versioned;
    classes.reserve(root.container->entries().size());
    for (const Entry& entry : root.container->entries()) {
        std::string_view name = entry.name;
        if (!name.ends_with(class_suffix) || !name.starts_with(root.prefix)) continue;
        name = name.substr(root.prefix.size(), name.size() - root.prefix.size() - class_suffix.size());
        // macOS adds `._Name.class` files of its own to the archives that it makes.
        if (name.ends_with("module-info") || name.starts_with("__MACOSX/")) continue;
        if (!name.starts_with(versions_folder)) {
            classes.push_back({name, &entry});
        } else if (const auto found = parse_versioned(name.substr(versions_folder.size()), entry)) {
            if (found->release >= 9 && found->release <= java_release) versioned.push_back(*found);
        }
    }
    if (!versioned.empty() &&
        lower_case(manifest_attribute(*root.container, "Multi-Release", limits).value_or("")) == "true") {
        override_with(std::move(versioned), classes);
    }
    return classes;
}

std::optional<std::string> manifest_attribute(const Container& container, std::string_view name, const Limits& limits) {
    const Entry* entry = container.find("META-INF/MANIFEST.MF");
    if (entry == nullptr) return std::nullopt;
    Buffer manifest;
    try {
        manifest = container.read(*entry, limits.source_size);
    } catch (const FormatError& error) {
        throw InputError(container.location_of(*entry), error.what(), "Build or download the archive again");
    }
    std::optional<std::string> value;
    // Lines are joined as bytes, since one can be wrapped in the middle of a character.
    for (std::string_view rest = manifest.view(); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(line.size());
        rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
        const bool continuation = line.starts_with(' ');
        if (line.empty() || (value && !continuation)) break;
        if (value) {
            value->append(line.substr(1));
        } else if (const std::size_t colon = line.find(':');
                   colon != std::string_view::npos && lower_case(line.substr(0, colon)) == lower_case(name)) {
            value = line.substr(colon + 1);
        }
    }
    if (!value) return std::nullopt;
    return std::string(trim(*value));
}

}  // namespace fika::archive
