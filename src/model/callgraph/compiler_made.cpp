#include "fika/model/callgraph/compiler_made.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::callgraph {
namespace {

bool is_straight_line(const classfile::Code& code) {
    for (const classfile::Instruction& instruction : code.instructions()) {
        if (is_jump(instruction.opcode) || is_switch(instruction.opcode)) return false;
    }
    return code.handler_table.empty();
}

bool is_switch_map(const program::Class& type) {
    return type.access().is_synthetic() &&
           std::ranges::any_of(type.file().fields, [](const classfile::FieldInfo& field) {
               return field.name.starts_with("$SwitchMap$") || field.name.starts_with("$EnumSwitchMapping$");
           });
}

}  // namespace

bool is_kotlin(const classfile::ClassFile& file) {
    if (!file.source_file.empty()) return file.source_file.ends_with(".kt") || file.source_file.ends_with(".kts");
    for (std::uint16_t index = 1; index < file.pool.size(); ++index) {
        if (file.pool.tag(index) == classfile::Tag::utf8 && file.pool.utf8(index) == "Lkotlin/Metadata;") return true;
    }
    return false;
}

bool is_lambda_body(const program::Method& method) {
    if (method.access().is_synthetic()) return !is_forwarder(method) && !method.info->is_constructor();
    // Kotlin does not flag its lambda bodies, but gives them names that its source cannot spell.
    return method.access().is_private() && method.access().is_static() && contains(method.name(), "$") &&
           is_kotlin(method.owner->file());
}

bool is_forwarder(const program::Method& method) {
    const bool only_passes_on =
        method.access().is_bridge() ||
        (method.access().is_synthetic() && (method.name().starts_with("access$") || method.info->is_constructor()));
    return only_passes_on && is_straight_line(method.code());
}

bool is_scaffolding(const program::Method& method) {
    if (method.info->is_class_initialiser()) return is_switch_map(*method.owner);
    return method.access().is_synthetic() &&
           (method.name().starts_with("$SWITCH_TABLE$") || method.name() == "$deserializeLambda$");
}

}  // namespace fika::callgraph
