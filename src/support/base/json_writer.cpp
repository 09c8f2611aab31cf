#include "fika/support/base/json_writer.hpp"

#include <array>
#include <utility>

#include "fika/support/base/text.hpp"

namespace fika {
namespace {

constexpr std::array<bool, 256> plain_bytes = [] {
    std::array<bool, 256> plain{};
    for (unsigned byte = ' '; byte < 0x7F; ++byte) plain[byte] = byte != '"' && byte != '\\';
    return plain;
}();

/// Returns how many bytes of `text` it took.
std::size_t append_special(std::string& out, std::string_view text) {
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte >= 0x80) {
        const std::size_t length = utf8_sequence_length(text);
        out += length > 0 ? text.substr(0, length) : "\\ufffd";
        return length > 0 ? length : 1;
    }
    constexpr std::string_view hex = "0123456789abcdef";
    switch (byte) {
        case '\n': out += "\\n"; break;
        case '\t': out += "\\t"; break;
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        default: out.append("\\u00").append(1, hex[byte / 16]).append(1, hex[byte % 16]);
    }
    return 1;
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        std::size_t plain = 0;
        while (plain < text.size() && plain_bytes[static_cast<unsigned char>(text[plain])]) ++plain;
        out.append(text.data(), plain);
        text.remove_prefix(plain);
        if (!text.empty()) text.remove_prefix(append_special(out, text));
    }
    out += '"';
}

std::string json_string(std::string_view text) {
    std::string json;
    json.reserve(text.size() + 2);
    append_json_string(json, text);
    return json;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    start_item();
    out_ += '"';
    out_.append(name).append("\": ");
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    start_item();
    append_json_string(out_, text);
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    start_item();
    out_ += json;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket, Layout layout) {
    start_item();
    if (layout_ == Layout::indented) {
        layout_ = layout;
        line_depth_ = depth_;
    }
    out_ += bracket;
    ++depth_;
    has_items_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    --depth_;
    const bool is_indented = layout_ == Layout::indented;
    if (std::exchange(has_items_, true) && is_indented) new_line(false);
    out_ += bracket;
    if (depth_ == 0 && is_indented) out_ += '\n';
    if (depth_ == line_depth_) layout_ = Layout::indented;
    return *this;
}

void JsonWriter::start_item() {
    if (std::exchange(after_key_, false) || depth_ == 0) return;
    const bool after_item = std::exchange(has_items_, true);
    if (layout_ == Layout::indented) {
        new_line(after_item);
    } else if (after_item) {
        out_ += layout_ == Layout::compact ? "," : ", ";
    }
}

void JsonWriter::new_line(bool after_comma) {
    constexpr std::string_view deepest = ",\n                                        ";
    out_ += deepest.substr(0, 2 + std::size_t{depth_} * 2).substr(after_comma ? 0 : 1);
}

}  // namespace fika
