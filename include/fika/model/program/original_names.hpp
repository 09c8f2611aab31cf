#pragma once

#include "fika/model/program/signature.hpp"
#include "fika/support/base/ascii.hpp"

/// Names as the original Fika prints them. They go by `$` alone, and anonymous classes have no number.
namespace fika::program {

/// `a/Outer$1$Inner` is `a.Outer.Inner`.
inline std::string original_name(std::string_view name) {
    std::string text;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char next = at + 1 < name.size() ? name[at + 1] : '\0';
        if (name[at] == '$' && is_digit(next)) {
            while (at + 1 < name.size() && is_digit(name[at + 1])) ++at;
        } else {
            text += name[at] == '/' || (name[at] == '$' && is_letter(next)) ? '.' : name[at];
        }
    }
    return text;
}

inline std::string original_signature(const classfile::MemberRef& method) {
    return original_name(method.owner) + '.' + original_name(method.name) +
           parameter_list(method.descriptor, original_name);
}

}  // namespace fika::program
