#pragma once

#include <string>
#include <vector>

#include "fika/features/select/scope.hpp"

namespace fika::select {

/// Stands in a text for what is computed at run time, as it does in the JVM's recipes for concatenation.
inline constexpr char hole = '\1';
inline constexpr std::string_view holes{&hole, 1};

/// Also makes holes of `%s`, `{0}`, `${name}` and `*`.
std::string with_holes(std::string_view text);

/// The instructions up to where a value is stored, dropped or returned, which is about one statement of the source.
struct Statement {
    std::vector<std::string> texts;             ///< String constants; a concatenation is one text with holes.
    std::vector<classfile::MemberRef> members;  ///< The methods that it calls, and the static fields that it reads.
    std::vector<std::string_view> types;        ///< The classes that it casts to, or has literals of.
    std::vector<std::string_view> literals;     ///< The latter alone.
    bool stores_field = false;
};

std::vector<Statement> statements_of(const program::Method& method);

struct PlacedText {
    Code place;
    std::string text;
};

/// All strings in the code and the annotations of a class.
std::vector<PlacedText> texts_of(const program::Class& type);

/// Calls `visit` with each text of a constant pool, whatever it is for.
template <typename Visit>
void for_each_utf8(const classfile::ConstantPool& pool, const Visit& visit) {
    for (std::size_t index = 1; index < pool.size(); ++index) {
        const auto entry = static_cast<std::uint16_t>(index);
        if (pool.tag(entry) == classfile::Tag::utf8) visit(pool.utf8(entry));
    }
}

}  // namespace fika::select
