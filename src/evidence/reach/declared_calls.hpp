#pragma once

#include <vector>

#include "fika/model/frameworks/declared_methods.hpp"

namespace fika::reach {

/// A call of a method that the project only declares, or a method reference to one.
struct DeclaredCall {
    program::CodeLocation at;
    classfile::MemberRef named;
    std::string_view framework;
    bool is_reference;
};

std::vector<DeclaredCall> declared_calls_in(const program::Program& view, const program::Class& type,
                                            const frameworks::DeclaredMethods& declared);

}  // namespace fika::reach
