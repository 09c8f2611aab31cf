#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/input/classfile/line_table.hpp"

namespace fika::reduce {

using classfile::Line;

/// The numbers, in the original, of the lines that are left of a file. Sorted.
using Kept = std::vector<Line>;

/// A source file as lines, each both as text and as the bytes that it was written in.
class Listing {
public:
    /// `path` is like `com/foo/Bar.java`, and `location` is where it was read. `encoding` is as for `decode_text`.
    /// Throws InputError if the bytes cannot be split as the text is.
    Listing(std::string path, std::string location, std::string bytes, const std::string& encoding = {});

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& location() const { return location_; }
    [[nodiscard]] Line line_count() const { return static_cast<Line>(text_starts_.size() - 1); }
    [[nodiscard]] Kept all() const;

    /// UTF-8, with `\n` line ends.
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(Line line) const;
    [[nodiscard]] std::string text(const Kept& kept) const;

    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    /// The byte order mark, if there is one, and the lines as they are in the file, with their own ends.
    [[nodiscard]] std::string bytes(const Kept& kept) const;

private:
    std::string path_;
    std::string location_;
    std::string bytes_;
    std::string text_;
    /// Of each line, and then the end.
    std::vector<std::size_t> byte_starts_;
    std::vector<std::size_t> text_starts_;
};

}  // namespace fika::reduce
