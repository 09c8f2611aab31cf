#pragma once

#include "fika/features/reduce/search.hpp"
#include "fika/input/source/structure.hpp"

namespace fika::reduce {

/// In lines. Both are powers of two.
struct ChunkSizes {
    std::size_t min = 1;
    std::size_t max = std::size_t{1} << 30U;
};

/// Lithium's `minimize`: tries without each chunk of lines, halves the size, and repeats the smallest size until
/// nothing goes. Throws Stopped.
void reduce_by_chunks(Search& search, ChunkSizes sizes);

/// What the bytecode says of a declaration in a file that is being reduced.
struct Declaration {
    using Kind = source::Part::Kind;  ///< `type`, `method` or `field`.

    /// How much the files that are not being reduced depend on it.
    enum class Need : std::uint8_t {
        none,
        doubtful,  ///< The compiler may supply another, as it does a constructor without parameters.
        likely,    ///< One has its name in its text, or it implements an abstract method.
        certain,   ///< One refers to it.
    };

    /// In a file that is being reduced. Line 0 stands for any mention of the name.
    struct Use {
        std::size_t file = 0;
        Line line = 0;
    };

    Kind kind = Kind::method;
    std::string name;  ///< A constructor has that of its class.
    Line line = 0;     ///< One of its own, if it has code.
    Need need = Need::none;
    bool overrides = false;
    std::vector<Use> uses;
};

/// What is known of a file before its first trial.
struct Facts {
    std::vector<Line> code;   ///< The lines that have instructions, sorted. Empty if there was no trace of the run.
    std::vector<Line> ran;    ///< Those of them that the failing run executed.
    std::vector<Line> trace;  ///< Those in the failure's stack trace.
    /// The last line whose number is part of the failure, or 0.
    Line numbered = 0;
    /// The failure comes from closing a resource, which a mere brace can do.
    bool fails_at_brace = false;
    std::vector<Declaration> declarations;
    /// Whether a name can mean something that the file neither declares nor imports by name.
    std::function<bool(const std::string&)> is_ambient;
};

/// Removes what cannot matter in bulk, then members, statements and blocks' headers, then lines, until no single line
/// of any file can go. `facts` has an element for each file. Throws Stopped.
void reduce_by_syntax(Search& search, std::span<const Facts> facts);

}  // namespace fika::reduce
