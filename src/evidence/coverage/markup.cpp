#include "markup.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/text.hpp"
#include "report.hpp"

namespace fika::coverage {

Buffer markup_as_utf8(const Buffer& bytes) {
    const std::string_view text = bytes.view();
    if (text.size() > 1 && text[0] == '<' && text[1] != '\0' && declared_encoding(text).empty() && is_utf8(text))
        return bytes;
    const auto decoded = std::make_shared<std::string>(decode_markup(text).utf8);
    return {decoded, *decoded};
}

std::optional<Tag> TagScanner::next() {
    const auto skip_to = [&](std::size_t position) { rest_.remove_prefix(std::min(position, rest_.size())); };
    for (skip_to(rest_.find('<')); rest_.size() > 1; skip_to(rest_.find('<'))) {
        if (rest_[1] == '!' || rest_[1] == '?') {
            skip_to(rest_.starts_with("<!--") ? rest_.find("-->") : rest_.starts_with("<![") ? rest_.find("]]>") : 1);
            continue;
        }
        // An attribute may hold `>` but never `<`, so a tag ends at the last `>` before the next tag.
        const std::string_view stretch = rest_.substr(0, rest_.find('<', 1));
        const std::string_view text = stretch.substr(0, stretch.rfind('>') + 1);
        skip_to(stretch.size());
        if (text.empty()) continue;

        const bool is_end = text[1] == '/';
        const auto* name = text.begin() + (is_end ? 2 : 1);
        const auto* name_end = std::find_if(name, text.end(), [](char c) { return c <= ' ' || c == '/' || c == '>'; });
        return Tag{is_end                 ? Tag::Kind::end
                   : text.ends_with("/>") ? Tag::Kind::empty
                                          : Tag::Kind::start,
                   {name, name_end},
                   text};
    }
    return std::nullopt;
}

std::string opening_text(const Buffer& contents, std::size_t size) {
    return decode_text(contents.view().substr(0, size)).utf8;
}

std::string_view root_element(std::string_view head) {
    const std::optional<Tag> tag = trim(head).starts_with('<') ? TagScanner(head).next() : std::nullopt;
    return tag ? tag->name : "";
}

std::optional<bool> is_above_zero(std::string_view text) {
    text = trim(text);
    if (text.empty() || !is_digit(text[0]) || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
        return std::nullopt;
    return text.find_first_of("123456789") < text.find_first_of("eE");
}

std::optional<std::uint32_t> number_in(std::string_view text) {
    std::optional<std::uint32_t> number;
    for (const char c : text) {
        if (c == '-') return std::nullopt;
        if (c < '0' || c > '9') continue;
        const std::uint64_t longer = std::uint64_t{number.value_or(0)} * 10 + static_cast<unsigned>(c - '0');
        if (longer >= Bounds::unbounded) return std::nullopt;
        number = static_cast<std::uint32_t>(longer);
    }
    return number;
}

}  // namespace fika::coverage
