#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fika/support/base/buffer.hpp"

namespace fika::coverage {

/// XML or HTML in UTF-8 with no byte order mark, whatever encoding it has or declares.
Buffer markup_as_utf8(const Buffer& bytes);

struct Tag {
    enum class Kind : std::uint8_t { start, end, empty };

    Kind kind;
    std::string_view name;
    std::string_view text;  ///< From `<` to `>`.
};

/// Lists the tags of a document without building or checking it, so that its depth is known before it is parsed.
class TagScanner {
public:
    explicit TagScanner(std::string_view text) : rest_(text) {}

    /// Skips comments, declarations and the DOCTYPE.
    std::optional<Tag> next();

private:
    std::string_view rest_;
};

/// The start of a file, as text.
std::string opening_text(const Buffer& contents, std::size_t size = 8192);

/// Empty if the text is no markup.
std::string_view root_element(std::string_view head);

/// Of a count or a rate, such as `0`, `0.25` or `1.2e+10`. Nothing for other text.
std::optional<bool> is_above_zero(std::string_view text);

/// The number in `12`, `L12` or `1,204`, in any locale that has ASCII digits.
std::optional<std::uint32_t> number_in(std::string_view text);

}  // namespace fika::coverage
