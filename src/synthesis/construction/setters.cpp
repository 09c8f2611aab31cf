#include "fika/synthesis/construction/setters.hpp"

#include <algorithm>

#include "fika/model/dataflow/mutators.hpp"
#include "fika/model/program/resolution.hpp"

namespace fika::construction {

using classfile::Opcode;

Setters::Setters(const callgraph::CallGraph& graph, const program::Program& view, Actions& actions)
    : graph_(graph), view_(view), actions_(actions) {
    for (const program::Class* type : view.classes()) {
        if (!view.sees(*type)) continue;
        for (const program::Method& method : type->methods()) {
            if (!method.name().starts_with('<')) scan(method);
        }
    }
}

void Setters::scan(const program::Method& method) {
    const classfile::ConstantPool& pool = method.owner->file().pool;
    const auto note = [&](const classfile::MemberRef& named) {
        const classfile::FieldInfo* field = resolve_field(view_, named).member;
        if (field == nullptr) return;
        std::vector<program::MethodId>& writers = writers_[field];
        if (writers.empty() || writers.back() != method.id) writers.push_back(method.id);
    };
    std::optional<classfile::MemberRef> container;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        const Opcode opcode = instruction.opcode;
        if (!is_field_access(opcode) && !is_method_call(opcode)) continue;
        const classfile::MemberRef member = pool.member(instruction.pool_index());
        if (opcode == Opcode::putfield || opcode == Opcode::putstatic) {
            note(member);
        } else if (is_field_access(opcode)) {
            if (member.descriptor.starts_with("Ljava/util/")) container = member;
        } else if (container && dataflow::mutation_by(member) == dataflow::Mutation::fills) {
            note(*container);
        }
    }
}

const std::vector<Action*>& Setters::of(const classfile::MemberRef& field) {
    constexpr std::size_t most_methods = 12;
    const auto resolved = resolve_field(view_, field);
    if (const auto* known = lookup(setters_, resolved.member)) return *known;
    std::vector<Action*> setters;
    const program::Class* owner = view_.find_in_project(resolved.owner);
    if (resolved.member != nullptr && owner != nullptr && !resolved.member->access.is_static()) {
        if (Action* direct = actions_.of(*owner, *resolved.member)) setters.push_back(direct);
    }
    std::vector<program::MethodId> methods = writers_[resolved.member];
    for (std::size_t at = 0; at < std::min(methods.size(), most_methods); ++at) {
        const program::Method& method = view_[methods[at]];
        if (method.name().starts_with('<') || !view_.sees(*method.owner)) continue;
        if (Action* action = actions_.of(method); action != nullptr && action->is_public()) {
            setters.push_back(action);
            continue;
        }
        for (const callgraph::Edge& edge : graph_.callers(method.id)) {
            if (std::ranges::count(methods, edge.caller) == 0 && methods.size() < most_methods)
                methods.push_back(edge.caller);
        }
    }
    return setters_[resolved.member] = std::move(setters);
}

}  // namespace fika::construction
