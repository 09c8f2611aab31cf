#include <fmt/core.h>

#include "fika/features/library/answers.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::library {

std::vector<Query> read_advisories(const Path& file, const Context& context) {
    // Spreadsheets save commas, semicolons or tabs, and quote a cell that holds a comma.
    constexpr std::string_view separators = " \t,;\"";
    constexpr auto form = "Write one on each line, like `CVE-2022-42889 org.apache.commons.text.lookup.Script*.lookup`";
    const auto unwrapped = [&](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
        return text.substr(0, text.find_last_not_of(separators) + 1);
    };

    std::vector<Query> queries;
    for (const ListItem& item : read_list_file(file, context.limits, context.encodings.named)) {
        const std::string_view line = unwrapped(item.text);
        if (line.empty()) continue;
        std::string_view id = line.substr(0, line.find_first_of(separators));
        const std::string_view pattern = unwrapped(line.substr(id.size()));
        if (id.ends_with(':')) id.remove_suffix(1);
        std::string location = fmt::format("{}:{}", file.native(), item.line);
        if (id.empty() || pattern.empty() || contains(id, "("))
            throw InputError(location, fmt::format("`{}` is not an advisory's id followed by a pattern", line), form);
        queries.push_back({Query::Kind::method, std::string(pattern), std::string(id), std::move(location)});
    }
    if (queries.empty()) throw InputError(file, "it holds no advisory", form);
    return queries;
}

}  // namespace fika::library
