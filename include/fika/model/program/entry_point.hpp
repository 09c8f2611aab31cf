#pragma once

#include "fika/model/program/nesting.hpp"

namespace fika::program {

/// A public method or constructor that the source declares.
inline bool is_public_in_source(const Method& method) {
    const classfile::Access access = method.access();
    return access.is_public() && !access.is_synthetic() && !access.is_bridge() && !method.info->is_class_initialiser();
}

/// Whether a test in the same package can call it as part of the project's public face.
inline bool is_entry_point(const Program& program, const Method& method) {
    return is_public_in_source(method) && is_nameable(program, *method.owner);
}

}  // namespace fika::program
