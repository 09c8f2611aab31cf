#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fika {

/// Appends `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);
std::string json_string(std::string_view text);

/// Appends indented JSON to a string, which the caller may write out and clear at any point.
/// Reports run to gigabytes, so no document is ever built in memory.
class JsonWriter {
public:
    /// How an array or object, and all within it, is laid out: `[1, 2]` is `one_line`, and `[1,2]` is `compact`.
    enum class Layout : std::uint8_t { indented, one_line, compact };

    /// To continue a document, as a thread that renders some items of a long array does, give the depth of the
    /// items and whether others come before them.
    explicit JsonWriter(std::string& out, unsigned depth = 0, bool after_items = false)
        : out_(out), depth_(depth), has_items_(after_items) {}

    JsonWriter& begin_object(Layout layout = Layout::indented) { return open('{', layout); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array(Layout layout = Layout::indented) { return open('[', layout); }
    JsonWriter& end_array() { return close(']'); }

    /// `name` needs no escaping.
    JsonWriter& key(std::string_view name);

    JsonWriter& string(std::string_view text);
    JsonWriter& number(std::uint64_t value) { return raw(std::to_string(value)); }
    JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
    JsonWriter& null() { return raw("null"); }
    /// A value that is JSON already, for text that is escaped once and written often.
    JsonWriter& raw(std::string_view json);
    /// More of the value that `raw` began.
    JsonWriter& more(std::string_view json) {
        out_ += json;
        return *this;
    }

    JsonWriter& string_or_null(std::string_view text) { return text.empty() ? null() : string(text); }
    JsonWriter& optional(const std::optional<std::string>& text) { return text ? string(*text) : null(); }
    JsonWriter& optional(std::optional<std::uint32_t> value) { return value ? number(*value) : null(); }

    template <typename Range>
    JsonWriter& strings(const Range& texts) {
        begin_array();
        for (const auto& text : texts) string(text);
        return end_array();
    }

    [[nodiscard]] unsigned depth() const { return depth_; }

    /// Says that items were added to the open array behind this writer's back.
    void note_items() { has_items_ = true; }

private:
    JsonWriter& open(char bracket, Layout layout);
    JsonWriter& close(char bracket);
    void start_item();
    void new_line(bool after_comma);

    std::string& out_;
    unsigned depth_;
    bool has_items_;
    bool after_key_ = false;
    Layout layout_ = Layout::indented;
    unsigned line_depth_ = 0;  ///< Where a layout without line breaks began.
};

}  // namespace fika
