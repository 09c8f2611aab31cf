#include "gradle_scripts.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::workspace {
namespace {

std::vector<std::string_view> strings_in(std::string_view line) {
    std::vector<std::string_view> strings;
    if (trim(line).starts_with("//")) return strings;
    for (std::size_t start = 0; (start = line.find_first_of("\"'", start)) != std::string_view::npos;) {
        const std::size_t end = line.find(line[start], start + 1);
        if (end == std::string_view::npos) break;
        strings.push_back(line.substr(start + 1, end - start - 1));
        start = end + 1;
    }
    return strings;
}

}  // namespace

std::string script_text(const Path& folder, const std::string& name) {
    std::string text;
    for (const char* extension : {".gradle", ".gradle.kts"}) {
        if (const Path file = folder / (name + extension); is_file(file)) text += map_file(file).view();
    }
    return text;
}

bool names_project(std::string_view settings, const Path& folder) {
    const std::string name = folder.filename();
    return std::ranges::any_of(split(settings, '\n'), [&](std::string_view line) {
        return std::ranges::any_of(
            strings_in(line), [&](std::string_view path) { return after_last(after_last(path, ':'), '/') == name; });
    });
}

std::vector<std::string> excluded_sources(std::string_view script) {
    std::vector<std::string> patterns;
    std::ptrdiff_t depth = 0;  // Of the braces that are open since a line about sources.
    for (const std::string_view line : split(script, '\n')) {
        const bool is_about_sources = depth > 0 || contains(line, "sourceSets") || contains(line, "Compile") ||
                                      contains(line, "compileJava") || contains(line, "compileTest") ||
                                      contains(line, "compileKotlin");
        if (!is_about_sources) continue;
        depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
        depth = std::max<std::ptrdiff_t>(depth, 0);
        if (!contains(line, "xclude")) continue;
        for (const std::string_view pattern : strings_in(line)) patterns.emplace_back(pattern);
    }
    return patterns;
}

}  // namespace fika::workspace
