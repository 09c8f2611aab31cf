#pragma once

#include <vector>

#include "fika/input/classfile/class_file.hpp"
#include "fika/model/dataflow/body.hpp"

namespace fika::dataflow {

/// Instructions of one method that the compiler made from one place in the source: the copies of a `finally` block
/// and of a resource's implicit `close()`. Only calls, `new` and accesses to static fields are listed.
/// Each group has two or more offsets, sorted; groups are sorted too.
std::vector<std::vector<classfile::Offset>> find_copies(const classfile::ClassFile& file,
                                                        const classfile::MethodInfo& method);

/// The same for `finally` blocks alone, but with every instruction other than `goto` and `nop`.
std::vector<std::vector<Index>> find_finally_copies(const Body& body);

}  // namespace fika::dataflow
