#pragma once

#include "dependences.hpp"

/// How code and resources name one another.
namespace fika::select {

/// Whether a string in code can be how that code finds a file.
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

/// What the bytes of a resource name.
struct ResourceContents {
    std::vector<const ClassNames::Named*> classes;
    std::vector<std::string> packages;  ///< To be scanned, like `com/foo/`.
    std::vector<std::string> members;   ///< In expressions.
    std::vector<std::string> files;     ///< Those of `file_names`.
};

ResourceContents scan_resource(std::string_view path, std::string_view bytes,
                               const HashSet<std::string_view>& file_names, const Dependences& deps);

/// The members that a text may use through an expression language: `vat` in `#{rates.vat()}` or `@rates.vat()`.
std::vector<std::string> members_in_expressions(std::string_view text);

/// The name by which an expression can read a getter: `vat` for `getVat`. Empty for any other method.
std::string property_of(std::string_view method);

}  // namespace fika::select
