#include "fika/input/workspace/agent_options.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/glob.hpp"

namespace fika::workspace {
namespace {

/// From the bracket that `text` starts with to its partner.
std::string_view bracketed(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (contains("([{", text.substr(at, 1))) ++depth;
        if (contains(")]}", text.substr(at, 1)) && --depth == 0) return text.substr(0, at + 1);
    }
    return text;
}

/// Up to the end of the line, or of a bracket that opens on it.
std::string_view statement_at(std::string_view text) {
    const std::size_t end = text.find_first_of("([{;\n");
    if (end == std::string_view::npos || text[end] == ';' || text[end] == '\n') return text.substr(0, end);
    return text.substr(0, end + bracketed(text.substr(end)).size());
}

void add_quoted_patterns(AgentOptions& options, std::string_view settings) {
    const std::string lower = lower_case(settings);
    for (const std::string_view option : {"includes", "excludes"}) {
        for (std::size_t at = lower.find(option); at != std::string::npos; at = lower.find(option, at + 1)) {
            const std::string statement = replaced(statement_at(settings.substr(at)), '\'', '"');
            const std::vector<std::string_view> pieces = split(statement, '"');
            for (std::size_t quoted = 1; quoted < pieces.size(); quoted += 2) options.add(option, pieces[quoted]);
        }
    }
}

}  // namespace

void AgentOptions::add(std::string_view option, std::string_view patterns) {
    if (option != "includes" && option != "excludes") return;
    for (const std::string_view pattern : split(patterns, ':')) {
        if (trim(pattern).empty() || contains(pattern, "${")) continue;
        (option == "includes" ? includes : excludes).push_back(replaced(trim(pattern), '.', '/'));
    }
}

void AgentOptions::add_arguments(std::string_view arguments) {
    const std::string line = replaced(replaced(arguments, '\n', ' '), '"', ' ');
    for (const std::string_view word : split(line, ' ')) {
        if (!word.starts_with("-javaagent:") || !contains(lower_case(word), "jacoco")) continue;
        for (const std::string_view option : split(word.substr(word.find('=') + 1), ','))
            add(before_last(option, '='), after_last(option, '='));
    }
}

void AgentOptions::add_script(std::string_view script) {
    for (const std::string_view name : {"jacoco", "JacocoTaskExtension"}) {
        for (std::size_t at = script.find(name); at != std::string_view::npos; at = script.find(name, at + 1)) {
            std::string_view rest = script.substr(at + name.size());
            for (const std::string_view suffix : {"::class", ".java", ".class"})
                rest.remove_prefix(rest.starts_with(suffix) ? suffix.size() : 0);
            rest.remove_prefix(std::min(rest.find_first_not_of(" >()"), rest.size()));
            if (rest.starts_with('{')) add_quoted_patterns(*this, bracketed(rest));
            if (rest.starts_with('.')) add_quoted_patterns(*this, statement_at(rest));
        }
    }
}

bool agent_pattern_matches(std::string_view pattern, std::string_view name) {
    const std::size_t fixed = pattern.find_first_of("*?");
    return name.starts_with(pattern.substr(0, fixed)) && platform::matches_glob(replaced(pattern, '?', '*'), name);
}

}  // namespace fika::workspace
