#pragma once

#include <span>

#include "constant_flow.hpp"
#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// What a method of the JDK has to do with reflection.
enum class Api : std::uint8_t {
    none,
    for_name,
    load_class,
    get_method,
    get_constructor,
    method_type,
    find_handle,
    same_member,  ///< Returns a handle for the member that it is given.
    invoke,
    new_instance,
    load_services,
};

Api api_of(const classfile::MemberRef& method);

/// The `number` of a member constant.
enum MemberBinding : std::int32_t { bound_exactly, bound_by_receiver };

/// What a call of `method` returns for these operands.
Constant evaluate_api(const program::Program& program, const classfile::MemberRef& method,
                      std::span<const Constant> operands);

/// `int.class` compiles to `Integer.TYPE`. Unknown for any other field.
Constant primitive_class(const classfile::MemberRef& field);

/// The name of the class that a constant stands for. Empty if it is anything else, an array or a primitive included.
std::string class_named_by(const Constant& value);

}  // namespace fika::callgraph
