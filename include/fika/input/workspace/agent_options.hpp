#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fika::workspace {

/// The classes that a build tells JaCoCo's agent to measure. In a pattern, `*` stands for any text and `?` for a
/// letter. It has all that the build files say, so some of it may be in a profile that was not active.
struct AgentOptions {
    std::vector<std::string> includes;
    std::vector<std::string> excludes;

    /// `patterns` are joined by `:`, as the agent takes them. Any other option than these two is passed over.
    void add(std::string_view option, std::string_view patterns);
    /// Reads what follows `-javaagent:` and JaCoCo's jar, wherever a JVM's arguments have that.
    void add_arguments(std::string_view arguments);
    /// Reads the `jacoco` blocks of a Gradle script, in Groovy or Kotlin.
    void add_script(std::string_view script);
};

/// `name` is like `com/foo/Bar`.
bool agent_pattern_matches(std::string_view pattern, std::string_view name);

}  // namespace fika::workspace
