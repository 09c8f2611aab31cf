#pragma once

#include <map>
#include <string>
#include <string_view>

#include "fika/support/base/files.hpp"

namespace fika::workspace {

using Properties = std::map<std::string, std::string, std::less<>>;

/// Replaces each `${name}` as Maven does, and leaves those that it does not know.
std::string interpolate(std::string_view text, const Properties& properties);

/// The key under which `command_line_properties` gives the settings file that `-s` names.
constexpr std::string_view settings_option = "--settings";

/// The `-Dname=value` options that every Maven run in `project` gets, from `.mvn/` and the environment.
Properties command_line_properties(const Path& project, const Limits& limits);

/// Those of them that are Maven's arguments and not its JVM's, which Surefire passes on to the tests.
Properties user_properties(const Path& project, const Limits& limits);

}  // namespace fika::workspace
