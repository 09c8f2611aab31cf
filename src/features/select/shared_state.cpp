#include "dependences.hpp"
#include "fika/model/frameworks/tests.hpp"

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

std::vector<MemberRef> static_uses_of(const program::Method& method, classfile::Opcode opcode) {
    std::vector<MemberRef> members;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.opcode == opcode) members.push_back(method.owner->file().pool.member(instruction.pool_index()));
    }
    return members;
}

/// The other classes whose static fields it sets, itself or by one call.
std::vector<const Class*> holders_set_by(const program::Program& view, const Class& test) {
    std::vector<const Class*> holders;
    for (const program::Method& method : test.methods()) {
        for (const classfile::Opcode opcode : {classfile::Opcode::putstatic, classfile::Opcode::invokestatic}) {
            for (const MemberRef& member : static_uses_of(method, opcode)) {
                const Class* holder = view.find_in_project(member.owner);
                if (holder == nullptr || top_level_name(*holder) == top_level_name(test)) continue;
                const program::Method* callee = holder->find_method({member.name, member.descriptor});
                if (opcode == classfile::Opcode::putstatic || (callee != nullptr && may_write_statics(*callee)))
                    holders.push_back(holder);
            }
        }
    }
    return holders;
}

/// Whether the change may leave a property or a default otherwise than before. Where the class puts that back after
/// its tests, only a change to its set-up or tear-down can.
bool may_leave_jvm_state(const Change& change, const Graph& graph) {
    std::set<std::string_view> set_by_tests;
    std::set<std::string_view> restored;
    for (const program::Method& method : change.owner->methods()) {
        const bool is_tear_down = graph.kind_of(method) != MethodKind::test &&
                                  frameworks::is_called_by_annotation(method) &&
                                  !frameworks::is_set_up(change.owner->file(), *method.info);
        for (const MemberRef& callee : static_uses_of(method, classfile::Opcode::invokestatic)) {
            if (sets_jvm_state(callee)) (is_tear_down ? restored : set_by_tests).insert(callee.owner);
        }
    }
    const bool is_of_fixture = change.method != nullptr && graph.kind_of(*change.method) != MethodKind::test &&
                               frameworks::is_called_by_annotation(*change.method);
    return !set_by_tests.empty() && (is_of_fixture || !std::ranges::includes(restored, set_by_tests));
}

}  // namespace

/// A test that changed may leave other state behind than it did, for the tests that run after it in its JVM.
void link_shared_state(Dependences& deps) {
    for (const Change& change : deps.scope.changes) {
        if (change.owner == nullptr || !deps.is_test_side(*change.owner)) continue;
        for (const Class* holder : holders_set_by(deps.program.from(*change.owner), *change.owner))
            deps.graph.link(Graph::type(*holder), deps.node_of(change), Via::fixture);
        if (may_leave_jvm_state(change, deps.graph))
            deps.module_wide.push_back({deps.node_of(change), Doubt::shared_state, {{change.owner}}, change.path});
    }
}

}  // namespace fika::select
