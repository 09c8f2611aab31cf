#include <set>

#include "diff.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

/// The name after the keyword, without type parameters and a receiver. Empty if the line has no such keyword.
std::string_view name_declared(std::string_view line, std::string_view keyword) {
    const std::size_t at = line.find(keyword);
    if (at == std::string_view::npos || (at > 0 && is_name_byte(line[at - 1]))) return {};
    std::string_view rest = trim(line.substr(at + keyword.size()));
    if (rest.starts_with('<')) rest.remove_prefix(std::min(rest.find("> "), rest.size()));
    rest = trim(rest.substr(0, rest.find_first_of("(:={")));
    if (rest.ends_with('`')) return after_last(rest.substr(0, rest.size() - 1), '`');
    return {std::find_if_not(rest.rbegin(), rest.rend(), is_name_byte).base(), rest.end()};
}

/// Each top-level declaration up to its body, with its name.
std::set<std::pair<std::string_view, std::string_view>> top_level_headers(std::string_view text) {
    std::set<std::pair<std::string_view, std::string_view>> headers;
    for (const std::string_view line : split(text, '\n')) {
        if (line.empty() || (!is_letter(line.front()) && line.front() != '@')) continue;
        for (const std::string_view keyword : {"fun ", "val ", "var ", "class ", "object ", "interface "}) {
            if (const std::string_view name = name_declared(line, keyword); !name.empty())
                headers.emplace(trim(line.substr(0, line.find_first_of("={"))), name);
        }
    }
    return headers;
}

}  // namespace

std::vector<std::string> traceless_kotlin_names(std::string_view before, std::string_view after) {
    std::vector<std::string> names;
    // The users of what is gone now get another of that name, which their classes name instead.
    const auto kept = top_level_headers(after);
    for (const auto& header : top_level_headers(before)) {
        if (!kept.contains(header)) names.emplace_back(header.second);
    }
    for (const std::string_view line : split(before, '\n')) {
        const std::string_view name = name_declared(line, "const val ");
        if (!name.empty() && !contains(after, trim(line))) names.emplace_back(name);
    }
    sort_unique(names);
    return names;
}

}  // namespace fika::select
