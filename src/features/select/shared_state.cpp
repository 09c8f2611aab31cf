#include "dependences.hpp"

namespace fika::select {
namespace {

using classfile::MemberRef;
using program::Class;

bool sets_jvm_state(const MemberRef& callee) {
    constexpr std::string_view owners[] = {"java/lang/System", "java/util/Locale", "java/util/TimeZone",
                                           "java/security/Security"};
    constexpr std::string_view setters[] = {"setPropert", "clearProperty", "setDefault", "addProvider",
                                            "insertProvider"};
    return is_one_of(callee.owner, owners) && starts_with_any(callee.name, setters);
}

/// Whether it assigns a static field, or returns nothing and calls something on the value of one of its own.
bool may_write_statics(const program::Method& method) {
    const classfile::ConstantPool& pool = method.owner->file().pool;
    constexpr std::string_view writers[] = {"put", "add", "remove", "clear", "set", "register", "increment"};
    bool has_read_own = false;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.opcode == classfile::Opcode::putstatic) return true;
        if (instruction.opcode == classfile::Opcode::getstatic)
            has_read_own = has_read_own || pool.member(instruction.pool_index()).owner == method.owner->name();
        if (has_read_own && is_method_call(instruction.opcode) && method.descriptor().ends_with(")V") &&
            starts_with_any(pool.member(instruction.pool_index()).name, writers))
            return true;
    }
    return false;
}

void link_state_of(Dependences& deps, const Class& test, Node changes, const std::string& path) {
    bool sets_jvm = false;
    for (const program::Method& method : test.methods()) {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            const bool assigns = instruction.opcode == classfile::Opcode::putstatic;
            if (!assigns && instruction.opcode != classfile::Opcode::invokestatic) continue;
            const MemberRef member = test.file().pool.member(instruction.pool_index());
            sets_jvm = sets_jvm || sets_jvm_state(member);
            const Class* holder = deps.program.from(test).find_in_project(member.owner);
            if (holder == nullptr || top_level_name(*holder) == top_level_name(test)) continue;
            const program::Method* callee = holder->find_method({member.name, member.descriptor});
            if (assigns || (callee != nullptr && may_write_statics(*callee)))
                deps.graph.link(Graph::type(*holder), changes, Via::fixture);
        }
    }
    if (sets_jvm) deps.module_wide.push_back({changes, Doubt::shared_state, {{&test}}, path});
}

}  // namespace

/// A test that changed may leave other state behind than it did, for the tests that run after it in its JVM.
void link_shared_state(Dependences& deps) {
    std::map<const Class*, Node> changed;
    for (const Change& change : deps.scope.changes) {
        if (change.owner == nullptr || !deps.is_test_side(*change.owner)) continue;
        const auto [known, is_new] = changed.try_emplace(change.owner);
        if (is_new) link_state_of(deps, *change.owner, known->second = deps.graph.add(), change.path);
        deps.graph.link(known->second, deps.node_of(change), Via::change);
    }
}

}  // namespace fika::select
