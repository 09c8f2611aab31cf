#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "fika/input/classfile/source_map.hpp"
#include "fika/model/program/program.hpp"

namespace fika::source {

/// Kotlin compiles the objects in an inline function anew for each call of it, as `TillKt$sort$$inlined$sortedBy$1`.
/// Such a class names the function's file as its source, and has the package of the call.
bool is_regenerated(const program::Class& type);

/// Whether Kotlin copies its code into its callers.
bool is_inline_function(const program::Method& method);

/// Whether the class, or one around it, has a function whose code Kotlin copies into its callers.
bool declares_inline_functions(const program::Program& program, const program::Class& type);

/// A line of the file that a class was compiled from.
struct SourcePlace {
    const program::Class* file;
    std::optional<classfile::Line> line;
};

/// Where to show an instruction as part of its method. Inlined code stands at the call that brought it there.
SourcePlace place_of(const program::Program& program, const program::Method& method, classfile::Offset offset = 0);

/// A class of the file that shows the method: its own, except in a regenerated class or the facade of several files.
const program::Class& file_of(const program::Program& program, const program::Method& method);

/// Says where the user wrote the code of one class, by its source map and the variables with which Kotlin marks what it
/// inlines. Not safe to share between threads. The methods that are asked about must have been checked.
class InlinedCode {
public:
    struct Origin {
        SourcePlace place;  ///< Always in a file of the project.
        /// For the code of a library's inline function, its line there, or 0. `place` is then that of its call.
        std::optional<classfile::Line> library_line;
        bool is_copy = false;  ///< The compiler has the same code in the inline function that holds `place`.
    };

    /// One of the places at which a function or a lambda was inlined.
    struct Expansion {
        std::string_view name;  ///< The same for all expansions of one.
        classfile::Offset start = 0;
    };

    InlinedCode(const program::Program& program, const program::Class& type);

    Origin origin_of(const program::Method& method, classfile::Offset offset);
    /// In the file of the class, or for a regenerated class, in the file of the call that it was made for.
    SourcePlace place_of(const program::Method& method, classfile::Offset offset);
    /// The innermost of each kind around the instruction.
    std::optional<Expansion> lambda_at(const program::Method& method, classfile::Offset offset);
    std::optional<Expansion> function_at(const program::Method& method, classfile::Offset offset);
    /// The method that the source shows the code of `method` in. They differ only in a regenerated class.
    [[nodiscard]] const program::Method& holder_of(const program::Method& method) const;

private:
    using Position = classfile::SourceMap::Position;

    /// A variable that lives while inlined code runs. A suspension or a `finally` block cuts it into pieces.
    struct Marker {
        std::string_view name;
        classfile::Offset start, end;

        [[nodiscard]] bool covers(classfile::Offset offset) const { return offset >= start && offset < end; }
    };

    struct Tables {
        classfile::LineTable lines;
        std::vector<Marker> lambdas;
        std::vector<Marker> functions;
    };

    static std::optional<Expansion> innermost_of(const std::vector<Marker>& markers, const program::Method& method,
                                                 classfile::Offset offset);
    const Tables& tables_of(const program::Method& method);
    void find_maker();
    [[nodiscard]] std::optional<Position> position_of(std::optional<classfile::Line> line) const;
    [[nodiscard]] const program::Class* project_file(const classfile::SourceMap::File& file) const;
    std::optional<classfile::Offset> find_call(const program::Method& method, classfile::Offset offset);
    bool repeats_its_function(const program::Method& method, classfile::Offset offset);
    bool is_handed_lambda(const program::Class& file, classfile::Line line);
    Origin origin_of_class();

    const program::Program& view_;
    const program::Class& type_;
    classfile::SourceMap map_;
    std::map<const program::Method*, Tables> tables_;
    /// For a regenerated class, the code that makes its object.
    std::unique_ptr<InlinedCode> outer_;
    const program::Method* maker_ = nullptr;
    classfile::Offset made_at_ = 0;
};

}  // namespace fika::source
