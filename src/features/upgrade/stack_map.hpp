#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "fika/model/dataflow/interpreter.hpp"
#include "fika/model/program/class.hpp"

namespace fika::upgrade {

/// The class of each slot, as a class constant or a descriptor of an array names it. Empty where it holds no object.
using DeclaredFrame = dataflow::Frame<std::string_view>;

/// What a method's parameters put into its locals.
DeclaredFrame first_frame(const program::Method& method);

/// What the `StackMapTable` declares where paths join (JVMS 4.7.4). Throws FormatError.
std::map<classfile::Offset, DeclaredFrame> read_stack_map(const program::Method& method);

}  // namespace fika::upgrade
