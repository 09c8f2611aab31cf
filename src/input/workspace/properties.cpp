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
    if (name == "user.home" || name == "env.HOME") return environment_variable("HOME");
    return std::nullopt;
}

void add_options(std::string_view options, Properties& properties) {
    for (const std::string_view option : split(options, ' ')) {
        const std::size_t equals = option.find('=');
        if (option.starts_with("-D") && equals != std::string_view::npos) {
            properties[std::string(option.substr(2, equals - 2))] = option.substr(equals + 1);
        }
    }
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
    if (const Path config = project / ".mvn/maven.config"; is_file(config)) {
        for (const ListItem& line : read_list_file(config, limits)) add_options(line.text, properties);
    }
    return properties;
}

}  // namespace fika::workspace
