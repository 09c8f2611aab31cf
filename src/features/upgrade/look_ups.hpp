#pragma once

#include <string>
#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::upgrade {

/// Stands for any text in a name that code computes, as it does in the recipe of a concatenation.
inline constexpr char wildcard = '\1';

/// A call that asks the JDK for something by its name.
struct LookUp {
    enum class Kind : std::uint8_t { resource, bundle, service, type, field, method, enum_constant };

    Kind kind;
    const program::Method* method;
    classfile::Offset offset;
    classfile::MemberRef api;
    std::string type;  ///< The class that it is given. Empty if that is not known.
    std::string name;  ///< It has a `wildcard` for each part that is not known.

    [[nodiscard]] bool is_exact() const { return name.find(wildcard) == std::string::npos; }
};

/// Of checked code.
std::vector<LookUp> find_look_ups(const program::Method& method);

/// Whether `text` is one of those that `pattern` stands for.
bool fits(std::string_view pattern, std::string_view text);

/// Whether code catches `thrown` at `offset` and goes on, so that it only probes for what it asks for.
bool recovers_from(const program::Program& program, const program::Method& method, classfile::Offset offset,
                   std::string_view thrown);

}  // namespace fika::upgrade
