#include "resources.hpp"

namespace fika::select {
namespace {

std::string_view leading_name(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_name_byte)};
}

/// Empty if none starts there.
std::string_view expression_at(std::string_view text, std::size_t at) {
    constexpr std::size_t longest = 1000;
    const std::string_view rest = text.substr(at + 1, longest);
    if (text[at] == '#') return rest.starts_with('{') ? rest.substr(0, rest.find('}')) : "";
    const bool is_mail_address = at > 0 && is_name_byte(text[at - 1]);
    const bool names_bean = !is_mail_address && rest.substr(leading_name(rest).size()).starts_with('.');
    return names_bean ? rest.substr(0, rest.find_first_of(" }\"\n")) : "";
}

}  // namespace

std::vector<std::string> members_in_expressions(std::string_view text) {
    std::vector<std::string> members;
    for (const char mark : {'#', '@'}) {
        for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
            const std::vector<std::string_view> parts = split(expression_at(text, at), '.');
            for (std::size_t part = 1; part < parts.size(); ++part) {
                if (const std::string_view name = leading_name(parts[part]); !name.empty()) members.emplace_back(name);
            }
        }
    }
    sort_unique(members);
    return members;
}

std::string property_of(std::string_view method) {
    const std::size_t start = method.starts_with("get") ? 3 : method.starts_with("is") ? 2 : method.size();
    std::string name(method.substr(start));
    if (!name.empty()) name[0] = to_lower(name[0]);
    return name;
}

}  // namespace fika::select
