#include "site_probes.hpp"

#include <algorithm>

#include "fika/model/callgraph/reflection.hpp"

namespace fika::worker {
namespace {

using classfile::HandleKind;
using classfile::Opcode;
using classfile::Type;

constexpr Type any_object{"Ljava/lang/Object;"};

/// Takes the receiver, or null, from the stack.
void report_site(Assembler& code, const classfile::ClassFile& file, ProbeId probe) {
    constexpr std::uint16_t first_with_class_constants = 49;
    if (file.major_version >= first_with_class_constants) {
        code.push_class(file.name);
    } else {
        code.op(Opcode::aconst_null);
    }
    code.push(static_cast<std::int32_t>(probe.index()));
    code.call_static({"fika/worker/Probes", "site", "(Ljava/lang/Object;Ljava/lang/Class;I)V"});
}

/// Returns the slot after the last.
unsigned load_all(Assembler& code, const std::vector<Type>& types, unsigned slot) {
    for (const Type type : types) {
        code.load(type, slot);
        slot += type.slots();
    }
    return slot;
}

void store_all(Assembler& code, const std::vector<Type>& types, unsigned slot) {
    for (const Type type : types) slot += type.slots();
    for (auto type = types.rbegin(); type != types.rend(); ++type) code.store(*type, slot -= type->slots());
}

/// A method reference has no instruction that calls its target, so it is pointed at a new method that has one.
void add_relay(ClassEditor& editor, const classfile::Instruction& instruction, const SiteCheck& check, ProbeId probe,
               Writer& replacement) {
    const classfile::ClassFile& file = editor.file();
    classfile::DynamicRef dynamic = file.pool.dynamic(instruction.pool_index());
    classfile::BootstrapMethod factory = file.bootstrap_methods[dynamic.bootstrap];
    const classfile::MethodHandle handle = file.pool.method_handle(factory.arguments[1]);
    const classfile::MemberRef target = file.pool.member(handle.member);
    const bool constructs = handle.kind == HandleKind::new_invoke_special;

    const std::string owner = "L" + std::string(target.owner) + ";";
    classfile::MethodType type = classfile::parse_method_type(target.descriptor);
    if (constructs) type.result = {owner};
    if (!constructs && handle.kind != HandleKind::invoke_static)
        type.parameters.insert(type.parameters.begin(), {owner});
    // The factory wants what is captured to have exactly the type of its parameter.
    const std::vector<Type> captured = classfile::parse_method_type(dynamic.descriptor).parameters;
    std::string descriptor = "(";
    for (std::size_t at = 0; at < type.parameters.size(); ++at)
        descriptor += (at < captured.size() ? captured : type.parameters)[at].descriptor;
    descriptor.append(")").append(type.result.descriptor);

    Writer body;
    Assembler code = editor.assemble(body);
    if (constructs) code.op(Opcode::new_, editor.constants().class_name(target.owner)).op(Opcode::dup);
    report_site(code.op(check.kind == SiteCheck::Kind::virtual_call ? Opcode::aload_0 : Opcode::aconst_null), file,
                probe);
    const unsigned slots = load_all(code, type.parameters, 0);
    if (handle.kind == HandleKind::invoke_interface) {
        code.op(Opcode::invokeinterface, handle.member);
        body.u8(static_cast<std::uint8_t>(slots)).u8(0);
    } else {
        const bool is_static = handle.kind == HandleKind::invoke_static;
        code.op(constructs  ? Opcode::invokespecial
                : is_static ? Opcode::invokestatic
                            : Opcode::invokevirtual,
                handle.member);
    }
    code.return_value(type.result);

    factory.arguments[1] = editor.add_method(relay_prefix, descriptor, body, slots + CodeEdits::extra_stack);
    dynamic.bootstrap = editor.add_bootstrap_method(factory);
    replacement = {};
    editor.assemble(replacement).op(Opcode::invokedynamic, editor.constants().invoke_dynamic(dynamic));
    replacement.u16(0);
}

}  // namespace

void add_site_probe(ClassEditor& editor, const classfile::MethodInfo& method, classfile::Offset offset,
                    const SiteCheck& check, ProbeId probe, CodeEdits& edits) {
    const classfile::ClassFile& file = editor.file();
    const classfile::Instruction instruction = classfile::decode(method.code.bytecode, offset);
    CodeEdits::Edit& edit = edits.at[offset];
    if (instruction.opcode == Opcode::invokedynamic)
        return add_relay(editor, instruction, check, probe, edit.replacement);

    // Reflection can fail in many ways before it calls its target, so only its return counts.
    const classfile::MemberRef named = file.pool.member(instruction.pool_index());
    const bool reflective = callgraph::is_reflective(named);
    Assembler before = editor.assemble(edit.before);
    Assembler after = editor.assemble(edit.after);
    if (check.kind != SiteCheck::Kind::virtual_call)
        return report_site((reflective ? after : before).op(Opcode::aconst_null), file, probe);

    // The receiver lies below the arguments. An accessor takes it as its first, and so does `Method.invoke`.
    std::vector<Type> arguments = classfile::parse_method_type(named.descriptor).parameters;
    if (instruction.opcode == Opcode::invokestatic && !arguments.empty()) arguments.erase(arguments.begin());
    const unsigned spare = method.code.max_locals;
    store_all(before, arguments, spare);
    report_site(reflective ? after.load(any_object, spare) : before.op(Opcode::dup), file, probe);
    edits.extra_locals = std::max(edits.extra_locals, load_all(before, arguments, spare) - spare);
}

}  // namespace fika::worker
