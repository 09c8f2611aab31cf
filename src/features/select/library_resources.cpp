#include "class_facts.hpp"
#include "fika/support/base/error.hpp"
#include "libraries.hpp"
#include "statements.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

constexpr std::string_view settings_endings[] = {".properties", ".xml", ".yml",  ".yaml",   ".conf",
                                                 ".json",       ".ini", ".toml", ".config", ".cfg"};

/// The ways in which a library can know the name of a resource.
struct WantedResource {
    explicit WantedResource(std::string_view path)
        : name(path),
          stem(path.substr(0, path.find_first_of("/._-", 1))),
          is_settings(!contains(path, "/") && ends_with_any(path, settings_endings)) {}

    /// `loads` tells whether the class with the text asks for any resource.
    [[nodiscard]] bool is_named_by(std::string_view text, bool loads) const {
        text = after_last(text, ':');
        const bool has_slash = contains(text, "/");
        if (text.starts_with('/')) text.remove_prefix(1);
        text = text.substr(0, text.find_first_of("\1*%{"));
        if (!text.starts_with(stem)) return false;
        if (loads && is_of_bundle(text)) return true;
        if (!name.starts_with(text)) return false;
        const bool is_folder = has_slash && (text.ends_with('/') || name.substr(text.size()).starts_with('/'));
        return text == name || is_folder || (is_settings && loads);
    }

    /// As `acme/Texts_de.properties` is of `acme.Texts`.
    [[nodiscard]] bool is_of_bundle(std::string_view text) const {
        const std::string base = replaced(text, '.', '/');
        return name.ends_with(".properties") && (name.starts_with(base + '.') || name.starts_with(base + '_'));
    }

    std::string_view name;
    std::string_view stem;  ///< Its first folder, or `quartz` for `quartz-test.properties`.
    bool is_settings;
};

bool class_names_resource(const Buffer& bytes, const classfile::ConstantPool& pool, const WantedResource& wanted) {
    const bool loads = contains(bytes.view(), "getResource") || contains(bytes.view(), "getBundle");
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) == classfile::Tag::string && wanted.is_named_by(pool.string(index), loads)) return true;
    }
    return false;
}

/// Moves to `found` the resources that one entry of a library stands for or names.
void search_entry(const archive::Container& jar, const archive::Entry& entry, const Limit& limit,
                  std::vector<const WantedResource*>& open, std::vector<std::string_view>& found) {
    const auto take = [&](const auto& is_read) {
        std::erase_if(open, [&](const WantedResource* wanted) {
            if (!is_read(*wanted)) return false;
            found.push_back(wanted->name);
            return true;
        });
    };
    // The project's file hides the library's own, or is named after the library, as in org/tinylog.
    const std::string_view below_top = entry.name.substr(entry.name.find('/') + 1);
    take([&](const WantedResource& wanted) {
        return entry.name == wanted.name || (wanted.is_settings && contains(below_top, "/") &&
                                             below_top.substr(0, below_top.find('/')) == wanted.stem);
    });
    if (open.empty() || !entry.name.ends_with(".class") || means(entry.name, Meaning::test_library)) return;
    try {
        Buffer bytes = jar.read(entry, limit);
        if (std::ranges::none_of(open, [&](const WantedResource* one) { return contains(bytes.view(), one->stem); }))
            return;
        const classfile::ClassFile file = classfile::parse(std::move(bytes));
        take([&](const WantedResource& wanted) { return class_names_resource(file.bytes, file.pool, wanted); });
    } catch (const FormatError&) {
        return;  // No JVM runs it either.
    }
}

}  // namespace

std::set<std::string_view> read_by_libraries(std::span<const std::string_view> resources,
                                             const program::Program& program, const Context& context) {
    if (resources.empty()) return {};
    const std::vector<WantedResource> wanted(resources.begin(), resources.end());
    std::set<std::string_view> read;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        if (program[program::ModuleId(at)].knows_class_path) continue;
        for (const WantedResource& one : wanted) {
            if (one.is_settings) read.insert(one.name);
        }
    }
    const auto by_jar = context.workers.map(program.artifact_count(), [&](std::size_t at) {
        const program::Artifact& artifact = program[program::ArtifactId(at)];
        std::vector<std::string_view> found;
        if (artifact.origin != program::Origin::dependency) return found;
        std::vector<const WantedResource*> open;
        for (const WantedResource& one : wanted) {
            if (!read.contains(one.name)) open.push_back(&one);
        }
        for (const archive::Entry& entry : artifact.root.container->entries())
            search_entry(*artifact.root.container, entry, context.limits.class_size, open, found);
        return found;
    });
    for (const std::vector<std::string_view>& found : by_jar) read.insert(found.begin(), found.end());
    return read;
}

}  // namespace fika::select
