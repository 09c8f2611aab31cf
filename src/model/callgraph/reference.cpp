#include "fika/model/callgraph/reference.hpp"

namespace fika::callgraph {
namespace {

using classfile::HandleKind;
using classfile::Opcode;

std::optional<Reference> handle_reference(const classfile::ConstantPool& pool, std::uint16_t index) {
    if (pool.tag(index) != classfile::Tag::method_handle) return std::nullopt;
    const auto [kind, member] = pool.method_handle(index);
    switch (kind) {
        case HandleKind::get_field:
        case HandleKind::put_field: return std::nullopt;
        case HandleKind::get_static:
        case HandleKind::put_static: return Reference{Operation::static_field, Means::handle, member};
        case HandleKind::invoke_virtual:
        case HandleKind::invoke_interface: return Reference{Operation::virtual_call, Means::handle, member};
        default: return Reference{Operation::call, Means::handle, member};
    }
}

std::optional<Reference> lambda_reference(const classfile::ClassFile& file, std::uint16_t index) {
    const classfile::BootstrapMethod& bootstrap = file.bootstrap_methods[file.pool.dynamic(index).bootstrap];
    const classfile::MemberRef factory = file.pool.member(file.pool.method_handle(bootstrap.handle).member);
    if (factory.owner != "java/lang/invoke/LambdaMetafactory" || bootstrap.arguments.size() < 2) return std::nullopt;
    return handle_reference(file.pool, bootstrap.arguments[1]);
}

}  // namespace

std::optional<Reference> handle_made_by(const classfile::ClassFile& file, const classfile::Instruction& instruction) {
    return instruction.opcode == Opcode::ldc ? handle_reference(file.pool, instruction.pool_index())
                                             : lambda_reference(file, instruction.pool_index());
}

}  // namespace fika::callgraph
