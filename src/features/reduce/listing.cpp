#include "fika/features/reduce/listing.hpp"

#include <array>
#include <numeric>

#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"

namespace fika::reduce {
namespace {

using namespace std::string_view_literals;

/// How an encoding writes the characters that frame lines.
struct Framing {
    std::string_view mark;
    std::string_view carriage_return;
    std::string_view line_feed;
};

constexpr std::array<Framing, 5> framings{{
    {"\xEF\xBB\xBF", "\r", "\n"},
    {"\xFF\xFE", "\r\0"sv, "\n\0"sv},
    {"\xFE\xFF", "\0\r"sv, "\0\n"sv},
    {"\xFF\xFE\0\0"sv, "\r\0\0\0"sv, "\n\0\0\0"sv},
    {"\0\0\xFE\xFF"sv, "\0\0\0\r"sv, "\0\0\0\n"sv},
}};

std::vector<std::size_t> line_starts(std::string_view bytes, const Framing& framing) {
    const std::size_t unit = framing.line_feed.size();
    std::vector<std::size_t> starts{bytes.starts_with(framing.mark) ? framing.mark.size() : 0};
    for (std::size_t at = starts[0]; at + unit <= bytes.size(); at += unit) {
        const std::string_view character = bytes.substr(at, unit);
        const bool is_lone_return =
            character == framing.carriage_return && bytes.substr(at + unit, unit) != framing.line_feed;
        if (character == framing.line_feed || is_lone_return) starts.push_back(at + unit);
    }
    if (starts.back() != bytes.size()) starts.push_back(bytes.size());
    return starts;
}

}  // namespace

Listing::Listing(std::string path, std::string location, std::string bytes, const std::string& encoding)
    : path_(std::move(path)),
      location_(std::move(location)),
      bytes_(std::move(bytes)),
      text_(decode_text(bytes_, encoding).utf8),
      text_starts_(line_starts(text_, framings[0])) {
    // The right framing has units of the right width, and finds as many lines as the text has.
    for (const Framing& framing : framings) {
        byte_starts_ = line_starts(bytes_, framing);
        if (byte_starts_.size() != text_starts_.size()) continue;
        const std::size_t unit = framing.line_feed.size();
        const bool has_wide_units = bytes_.find('\0') != std::string::npos && text_.find('\0') == std::string::npos;
        const bool is_other_mark = unit == 2 && bytes_.starts_with(framings[3].mark);
        if ((unit > 1) == has_wide_units && !is_other_mark) return;
    }
    throw InputError(location_, "its lines cannot be told apart in its encoding", "Convert it to UTF-8");
}

Kept Listing::all() const {
    Kept lines(line_count());
    std::iota(lines.begin(), lines.end(), 1);
    return lines;
}

std::string_view Listing::text(Line line) const {
    return text().substr(text_starts_[line - 1], text_starts_[line] - text_starts_[line - 1]);
}

std::string Listing::text(const Kept& kept) const {
    std::string joined;
    for (const Line line : kept) joined += text(line);
    return joined;
}

std::string Listing::bytes(const Kept& kept) const {
    std::string joined = bytes_.substr(0, byte_starts_[0]);
    for (const Line line : kept) {
        joined.append(bytes_, byte_starts_[line - 1], byte_starts_[line] - byte_starts_[line - 1]);
    }
    return joined;
}

}  // namespace fika::reduce
