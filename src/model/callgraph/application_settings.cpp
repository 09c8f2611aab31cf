#include "application_settings.hpp"

#include <algorithm>

#include "fika/input/workspace/settings_file.hpp"
#include "fika/model/frameworks/names.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "named_types.hpp"

namespace fika::callgraph {
namespace {

/// `a.someKey`, `a.some-key`, `A_SOMEKEY` and `a.some-key[0]` are one property.
std::string relaxed_key(std::string_view key) {
    std::string relaxed = lower_case(key.substr(0, key.find('[')));
    std::erase_if(relaxed, [](char letter) { return letter == '-' || letter == '_' || letter == '.'; });
    return relaxed;
}

bool names_profile(const workspace::Setting& setting) {
    const std::string key = relaxed_key(setting.key);
    return setting.is_in_first_document && (key == "springprofiles" || key.starts_with("springconfigactivate"));
}

bool is_yaml_file(std::string_view name) { return name.ends_with(".yml") || name.ends_with(".yaml"); }

bool may_set_properties(const program::Class& type) {
    const std::string_view bytes = type.file().bytes.view();
    return contains(bytes, "PropertySource") || contains(bytes, "setPropert") || contains(bytes, "DefaultProperties");
}

/// Spring Boot also reads those in the folder that it is started in.
std::vector<Resource> settings_beside_build(const Path& module) {
    std::vector<Resource> files;
    for (const Path& folder : {module, module / "config"}) {
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
            const std::string name = Path(entry.path()).filename();
            if (name.starts_with("application") && is_file(entry.path()))
                files.push_back({name, {}, nullptr, entry.path()});
        }
    }
    return files;
}

}  // namespace

ApplicationSettings::ApplicationSettings(const ClassPath& class_path, const Resources& resources) {
    const program::Program& program = *class_path.view;
    read_own(resources);
    for (const program::ModuleId module : class_path.modules) {
        if (program[module].folder.empty()) continue;
        for (const Resource& file : settings_beside_build(program[module].folder)) read(resources, file);
    }
    for (const program::Class* type : class_path.classes) note_strings(*type);
    // With these, the usual files may not be read.
    if (properties_.contains("springconfigname") || properties_.contains("springconfiglocation")) always_set_.clear();
    read_libraries(program, resources);
}

std::set<std::string> ApplicationSettings::read(const Resources& resources, const Resource& file) {
    const bool is_yaml = is_yaml_file(file.name);
    if (!is_yaml && !file.name.ends_with(".properties")) return {};
    const std::optional<std::string> text = resources.text_of(file);
    const auto parse = is_yaml ? workspace::settings_in_yaml : workspace::settings_in_properties;
    const std::optional<std::vector<workspace::Setting>> settings = text ? parse(*text) : std::nullopt;
    if (!settings) {
        has_unread_file_ = has_unread_file_ || means(file.name, frameworks::Meaning::settings_file);
        return {};
    }
    const bool always_holds = std::ranges::none_of(*settings, names_profile);
    std::set<std::string> keys;
    for (const auto& [key, value, is_in_first_document] : *settings) {
        Property& property = properties_[relaxed_key(key)];
        property.values.push_back(lower_case(value));
        // YAML has further words for true and false.
        if (is_yaml && (property.values.back() == "on" || property.values.back() == "yes"))
            property.values.emplace_back("true");
        if (is_yaml && (property.values.back() == "off" || property.values.back() == "no"))
            property.values.emplace_back("false");
        property.may_be_anything =
            property.may_be_anything || contains(value, "${") || value.starts_with('@') || contains(value, "\\");
        if (always_holds && is_in_first_document) keys.insert(relaxed_key(key));
    }
    return keys;
}

/// Of the files of one name, as each module may have, only one is read.
void ApplicationSettings::read_own(const Resources& resources) {
    std::map<std::string_view, std::set<std::string>> set_by_all;
    for (const Resource& file : resources.of_project()) {
        const std::set<std::string> keys = read(resources, file);
        const std::string_view folder = before_last(file.name, '/');
        if ((!folder.empty() && folder != "config") || !means(file.name, frameworks::Meaning::settings_source))
            continue;
        std::erase_if(set_by_all.try_emplace(file.name, keys).first->second,
                      [&](const std::string& key) { return !keys.contains(key); });
    }
    for (auto& [name, keys] : set_by_all) always_set_.merge(keys);
}

/// A starter brings its defaults as a file, or as a class that prepares the environment.
void ApplicationSettings::read_libraries(const program::Program& program, const Resources& resources) {
    for (const Resource& file : resources.of_libraries()) {
        const std::string_view name = after_last(file.name, '/');
        const bool is_bundle = contains(name, "_") || name.starts_with("messages");
        if (!is_bundle) read(resources, file);
        if (file.name != "META-INF/spring.factories") continue;
        for (const std::string& word : resources.words_in(file).value_or(std::vector<std::string>())) {
            const program::Class* type = class_spelled(program, word);
            if (type == nullptr) continue;
            std::vector<const program::Class*> classes = program.lineage(*type).classes;
            std::erase_if(classes, [](const program::Class* one) { return !is_dependency(one); });
            if (std::ranges::none_of(classes, [](const program::Class* one) { return may_set_properties(*one); }))
                continue;
            for (const program::Class* one : classes) note_strings(*one);
        }
    }
}

void ApplicationSettings::note_strings(const program::Class& type) {
    const classfile::ConstantPool& pool = type.file().pool;
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) != classfile::Tag::string) continue;
        const std::string_view text = pool.string(index);
        properties_[relaxed_key(trim(text.substr(0, text.find_first_of("=:"))))].may_be_anything = true;
    }
}

bool ApplicationSettings::may_be_unset(std::string_view key) const { return !always_set_.contains(relaxed_key(key)); }

bool ApplicationSettings::may_have_value(std::string_view key,
                                         const std::function<bool(std::string_view)>& accepts) const {
    const auto found = properties_.find(relaxed_key(key));
    return has_unread_file_ || (found != properties_.end() &&
                                (found->second.may_be_anything || std::ranges::any_of(found->second.values, accepts)));
}

}  // namespace fika::callgraph
