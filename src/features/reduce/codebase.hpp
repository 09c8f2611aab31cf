#pragma once

#include <algorithm>

#include "fika/model/sourcemap/source_index.hpp"
#include "find_test.hpp"

namespace fika::reduce {

using UnitId = Id<struct UnitTag>;

/// A source file, with the classes that were compiled from it.
struct Unit {
    std::string path;  ///< `com/foo/Bar.java`.
    std::vector<const program::Class*> classes;
    std::optional<source::SourceFile> source;  ///< Only if it is Java.
    std::vector<std::string_view> words;       ///< Of its source and its constant pools. Sorted.
    std::vector<UnitId> users;  ///< The others that mention one of its classes, or a subtype of one. Sorted.

    [[nodiscard]] bool is_test() const { return classes.front()->is_test(); }
    [[nodiscard]] bool mentions(std::string_view word) const { return std::ranges::binary_search(words, word); }
};

/// The files that the failing test's module sees, and which of them depend on which.
class Codebase {
public:
    Codebase(const FailingTest& test, archive::Opener& opener, const Context& context);

    [[nodiscard]] const program::Program& program() const { return program_; }
    /// Those of `program().classes()` that the test sees.
    [[nodiscard]] std::span<const program::Class* const> classes() const { return classes_; }
    [[nodiscard]] const IdVector<UnitId, Unit>& units() const { return units_; }
    [[nodiscard]] const Unit& operator[](UnitId id) const { return units_[id]; }
    [[nodiscard]] UnitId unit_of(const program::Class& type) const { return unit_of_[type.id()]; }
    /// Takes `com.foo.Bar$Inner`. Null unless it is the project's or a test's.
    [[nodiscard]] const program::Class* find_class(std::string_view name) const;

    /// All that fit a file's path, an end of that, or a class's name.
    [[nodiscard]] std::vector<UnitId> match(std::string_view name) const;

    /// The unit must have a source. Throws InputError.
    [[nodiscard]] Listing read(UnitId id) const;

private:
    void link();
    [[nodiscard]] UnitId match_class(std::string_view name) const;

    archive::Opener& opener_;
    const Encodings& encodings_;
    const program::Program& program_;
    std::vector<const program::Class*> classes_;
    IdVector<UnitId, Unit> units_;
    IdVector<program::ClassId, UnitId> unit_of_;
};

/// Each once, in the order given. Throws InputError for a name that fits no file, several, or one without source.
std::vector<UnitId> find_named_files(const std::vector<std::string>& names, const Codebase& codebase);

Ranking read_ranking(const Path& file, const Codebase& codebase, const Context& context);

/// The `top` most suspicious of `named`, or of all files that have source if none is named. Throws InputError.
std::vector<UnitId> most_suspicious(const Ranking& ranking, std::size_t top, const std::vector<UnitId>& named,
                                    const Codebase& codebase, Diagnostics& diagnostics);

}  // namespace fika::reduce
