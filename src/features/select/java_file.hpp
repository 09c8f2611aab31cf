#pragma once

#include <string>
#include <vector>

#include "fika/features/select/scope.hpp"
#include "fika/input/source/java_text.hpp"
#include "fika/input/source/outline.hpp"

namespace fika::select {

using Tokens = std::vector<std::string_view>;

/// A member, or what remains of a class without its members. Classes within code count as that code.
struct Declared {
    Change::Kind kind = Change::Kind::type;
    std::string type;                ///< `com/foo/Bar$Inner`.
    std::string label;               ///< `total`, `add(int, String)`. Empty for a class.
    std::vector<std::string> names;  ///< Several for `int a = 1, b = 2`.
    source::MemberId member;
    source::Line line = 0;
    Tokens tokens;
    std::size_t header_size = 0;  ///< The tokens before the body or the value.

    [[nodiscard]] std::span<const std::string_view> header() const { return {tokens.data(), header_size}; }
    /// Equal for the two revisions of one declaration.
    [[nodiscard]] std::string key() const { return type + ' ' + label; }
};

/// One revision of a Java file. Each token but those of `package` and `import` belongs to one declaration or is loose,
/// so no change is lost to syntax that the parser does not know.
class JavaFile {
public:
    explicit JavaFile(std::string utf8);
    JavaFile(const JavaFile&) = delete;
    JavaFile& operator=(const JavaFile&) = delete;

    std::string text;
    std::string package;
    std::vector<source::Import> imports;
    source::Outline outline;
    std::vector<Declared> declared;  ///< Members come in the order of the file.
    Tokens loose;                    ///< Outside any class, as a package's annotations are.
};

/// How one declaration differs. It is in `before`, in `after`, or in both.
struct Edit {
    const Declared* before = nullptr;
    const Declared* after = nullptr;
    bool header_differs = true;

    [[nodiscard]] const Declared& newest() const { return after != nullptr ? *after : *before; }
};

/// Comments, layout, and the order of methods and imports make no difference.
std::vector<Edit> compare(const JavaFile& before, const JavaFile& after);

/// Whether source text may define the steps of scenarios.
bool may_import_glue(std::string_view source);

/// Whether a header has an annotation that a framework could heed.
bool has_heeded_annotation(std::span<const std::string_view> header);

}  // namespace fika::select
