#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fika::source {

/// A reason why javac would reject a file, as far as that file alone shows.
struct Flaw {
    enum class Kind : std::uint8_t {
        brackets,  ///< They do not pair up. Nothing else is looked for.
        syntax,    ///< The grammar rejects it, which it also does to some valid Java. Nothing else is looked for.
        misplaced,
        missing_return,
        unreachable,
        unassigned,
        undeclared,  ///< No flaw if the name is inherited, imported on demand, or of a class in the same package.
    };

    Kind kind = Kind::syntax;
    std::string name;  ///< What it is about, if that has a name.

    auto operator<=>(const Flaw&) const = default;
};

/// Sorted, each once. Finding none proves nothing.
std::vector<Flaw> find_flaws(std::string_view text);

}  // namespace fika::source
