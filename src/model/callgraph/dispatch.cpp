#include "dispatch.hpp"

#include <algorithm>

#include "fika/model/callgraph/callbacks.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;

/// A name can resolve to another method in each module.
using CallKey = std::pair<classfile::MemberRef, const Method*>;

struct CallKeyHash {
    std::size_t operator()(const CallKey& key) const {
        return hash_text(key.first.owner, program::Selector{key.first.name, key.first.descriptor}.hash());
    }
};

}  // namespace

Dispatch::Dispatch(const program::Program& program, const program::Subtypes& subtypes, std::span<ClassUses> classes,
                   Precision precision, const Workers& workers)
    : program_(program),
      subtypes_(subtypes),
      classes_(classes),
      is_receiver_(classes.size()),
      members_(classes.size()) {
    const std::vector<Call> calls = assign_groups();
    workers.for_each(classes.size(), [&](std::size_t at) {
        is_receiver_[at] = precision == Precision::cha || can_have_objects(*program.classes()[at]) ? 1 : 0;
        find_callbacks(*program.classes()[at]);
    });
    workers.for_each(calls.size(), [&](std::size_t at) { find_targets(calls[at]); });
}

std::vector<Dispatch::Call> Dispatch::assign_groups() {
    HashMap<CallKey, std::size_t, CallKeyHash> indexes(classes_.size() * 4);
    std::vector<Call> calls;
    for (const Class* type : program_.classes()) {
        for (Symbol* symbol : classes_[type->id().index()].dispatched()) {
            const auto [index, added] = indexes.try_emplace({symbol->named, symbol->method}, calls.size());
            auto& groups = (added ? calls.emplace_back(Call{symbol, {}}) : calls[index->second]).groups;
            auto own = std::ranges::find(groups, type->artifact(), [](const auto& group) { return group.first; });
            if (own == groups.end()) {
                own = groups.emplace(own, type->artifact(), GroupId(members_.size()));
                members_.emplace_back();
            }
            symbol->targets = own->second;
        }
    }
    return calls;
}

/// A test, a framework or reflection can instantiate any concrete class, and can extend or mock an abstract one. So
/// only the types that the JVM or the compiler closes to them are ruled out. Their subclasses count for themselves.
bool Dispatch::can_have_objects(const Class& type) const {
    const classfile::ClassFile& file = type.file();
    if (type.access().is_enum() && file.super_name == "java/lang/Enum") {
        return std::ranges::any_of(classes_[type.id().index()].uses(), [&](const Use& use) {
            return use.operation == Operation::instantiate && use.symbol->project_declarer == &type;
        });
    }
    if (!type.access().is_abstract()) return true;
    if (file.attributes.find(file.pool, "PermittedSubclasses")) return false;
    // Even a private interface has objects of no known class: its lambdas and proxies.
    return type.access().is_interface() || is_nameable(program_, type);
}

void Dispatch::find_targets(const Call& call) {
    for (const Class* receiver : subtypes_.below(call.symbol->named.owner)) {
        const Method* method = is_receiver_[receiver->id().index()] != 0 ? target(*receiver, *call.symbol) : nullptr;
        if (method == nullptr) continue;
        for (const auto& [user, group] : call.groups) {
            if (subtypes_.can_meet(user, *receiver)) members_[group.index()].push_back(method->id);
        }
    }
    for (const auto& [user, group] : call.groups) sort_unique(members_[group.index()]);
}

/// Making an object is no way for a test to run its serialisation hooks, so paths leave them out.
void Dispatch::find_callbacks(const Class& type) {
    if (type.access().is_abstract()) return;
    std::vector<program::MethodId>& members = members_[callbacks_of(type).index()];
    for (const Method* callback :
         callgraph::callbacks_of(program_.from(type), type, Side::project, {.found_by_name = false})) {
        if (const Method* method = behind_bridges(type, callback)) members.push_back(method->id);
    }
    sort_unique(members);
}

const Method* Dispatch::target(const Class& receiver, const Symbol& called) const {
    const program::Selector selector{called.named.name, called.named.descriptor};
    return behind_bridges(receiver, select_method(program_.from(receiver), receiver, selector, called.method));
}

const Method* Dispatch::behind_bridges(const Class& receiver, const Method* selected) const {
    for (unsigned depth = 0; selected != nullptr && selected->owner->in_project() && depth < deepest_forwarding;
         ++depth) {
        const ClassUses& owner = classes_[selected->owner->id().index()];
        if (owner.role(selected->id) != Role::forwarder) return selected->code().bytecode.empty() ? nullptr : selected;
        // A bridge calls on the same receiver. Any other call in it boxes an argument.
        const auto uses = owner.uses_in(selected->id);
        const auto passed = std::ranges::find_if(uses, [](const Use& use) {
            return use.symbol->method != nullptr && use.symbol->method->owner->in_project();
        });
        if (passed == uses.end()) break;
        selected = passed->symbol->method;
        if (passed->operation == Operation::virtual_call)
            selected = select_method(program_.from(receiver), receiver, selected->selector(), selected);
    }
    return nullptr;
}

}  // namespace fika::callgraph
