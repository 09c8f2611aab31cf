#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// What can be read from Java text without parsing it.
namespace fika::source {

/// `com/foo`, or empty.
std::string declared_package(std::string_view text);

struct Import {
    std::string modifier;  ///< `static`, `module`, or empty.
    std::string name;      ///< `com.foo.Bar`, `com.foo.*`.
    std::string alias;     ///< What follows `as` in Kotlin.

    /// `import static com.foo.Bar.baz;`, however the file spaces it.
    [[nodiscard]] std::string line() const;
};

std::vector<Import> declared_imports(std::string_view text);

/// The simple names of the classes that no other encloses.
std::vector<std::string_view> top_level_types(std::string_view text);

/// For each line from 0, the first from there on that a `//` comment can end: one that does not end inside a text
/// block or a block comment.
std::vector<std::uint32_t> commentable_lines(std::string_view text);

/// `code`, which lies in `text`, together with a `//` comment that follows it, or its separator, on its last line.
std::string_view with_trailing_comment(std::string_view text, std::string_view code);

}  // namespace fika::source
