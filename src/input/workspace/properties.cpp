#include "properties.hpp"

#include <optional>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// Ends properties that are defined by themselves.
constexpr int most_replacements = 64;

std::optional<std::string> property_value(std::string_view name, const Properties& properties) {
    if (const auto found = properties.find(name); found != properties.end()) return found->second;
    if (name == "user.home") return platform::home_folder();
    return name.starts_with("env.") ? environment_variable(std::string(name.substr(4)).c_str()) : std::nullopt;
}

void add_options(std::string_view options, Properties& properties) {
    std::string_view flag;
    for (const std::string_view word : split(options, ' ')) {
        if (word.empty()) continue;
        const bool defines = word.starts_with("-D") || flag == "-D" || flag == "--define";
        const std::size_t start = word.starts_with("-D") ? 2 : 0;
        if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
            const std::string_view name = word.substr(start, equals - start);
            if (defines || name == settings_option) properties[std::string(name)] = word.substr(equals + 1);
        } else if (defines && word.size() > start) {
            properties[std::string(word.substr(start))] = "true";
        }
        if (flag == "-s" || flag == settings_option) properties[std::string(settings_option)] = word;
        flag = word;
    }
}

void add_config(const Path& config, const Limits& limits, Properties& properties) {
    if (!is_file(config)) return;
    // From Maven 3.9, a flag and its value stand on lines of their own.
    std::string options;
    for (const ListItem& line : read_list_file(config, limits)) options += line.text + ' ';
    add_options(options, properties);
}

}  // namespace

std::string interpolate(std::string_view text, const Properties& properties) {
    std::string result(text);
    int replacements = 0;
    for (std::size_t at = result.find("${"); at != std::string::npos; at = result.find("${", at)) {
        const std::size_t end = result.find('}', at);
        if (end == std::string::npos || replacements == most_replacements) break;
        if (const auto value = property_value(std::string_view(result).substr(at + 2, end - at - 2), properties)) {
            result.replace(at, end + 1 - at, *value);
            ++replacements;
        } else {
            at = end;
        }
    }
    return result;
}

Properties command_line_properties(const Path& project, const Limits& limits) {
    Properties properties{{"maven.multiModuleProjectDirectory", project},
                          {"session.executionRootDirectory", project},
                          {"session.rootDirectory", project}};
    for (const char* variable : {"MAVEN_OPTS", "MAVEN_ARGS"}) {
        add_options(environment_variable(variable).value_or(""), properties);
    }
    for (const char* config : {".mvn/jvm.config", ".mvn/maven.config"})
        add_config(project / config, limits, properties);
    return properties;
}

Properties user_properties(const Path& project, const Limits& limits) {
    Properties properties;
    add_config(project / ".mvn/maven.config", limits, properties);
    add_options(environment_variable("MAVEN_ARGS").value_or(""), properties);
    properties.erase(std::string(settings_option));
    return properties;
}

}  // namespace fika::workspace
