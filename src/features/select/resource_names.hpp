#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Whether a string in code can be how that code finds a file.
namespace fika::select {

enum class Naming {
    none,
    possible,  ///< It has a part of the name, such as the extension.
    plain,     ///< It has the name, the folder that holds the file, or the name of its bundle.
};

/// `text` may have holes.
Naming naming_of(std::string_view text, std::string_view path);

/// A text and a path with a naming have a key in common, so most pairs need not be tried.
std::vector<std::string_view> keys_of_path(std::string_view path);
std::vector<std::string_view> keys_of_text(std::string_view text);

/// The runs of letters, digits, dots and dashes.
std::vector<std::string_view> file_words(std::string_view text);

/// Whether libraries are known to read a file of this name unasked.
bool is_conventional(std::string_view path);

}  // namespace fika::select
