#include "fika/model/dataflow/body.hpp"

#include <algorithm>

#include "fika/support/base/hash_map.hpp"

namespace fika::dataflow {

Body::Body(const classfile::ClassFile& file, const classfile::MethodInfo& method)
    : file_(&file), method_(&method), instructions_(method.code.instructions().to_vector()) {
    for (const classfile::Handler& entry : method.code.handlers()) {
        try_ranges_.push_back({index_of(entry.start), index_of(entry.end), index_of(entry.target), entry.catch_type});
    }
}

Index Body::index_of(classfile::Offset offset) const {
    const auto found = std::ranges::lower_bound(instructions_, offset, {}, &classfile::Instruction::offset);
    return static_cast<Index>(found - instructions_.begin());
}

classfile::MemberRef Body::member(Index index) const {
    if (index >= size()) return {};
    const classfile::Instruction& instruction = instructions_[index];
    if (!is_method_call(instruction.opcode) && !is_field_access(instruction.opcode)) return {};
    return file_->pool.member(instruction.pool_index());
}

std::vector<Index> Body::switch_targets(Index index) const {
    std::vector<Index> targets;
    HashSet<classfile::Offset> seen;
    for (const classfile::Offset target : jump_targets(method_->code.bytecode, instructions_[index])) {
        if (seen.insert(target).second) targets.push_back(index_of(target));
    }
    return targets;
}

}  // namespace fika::dataflow
