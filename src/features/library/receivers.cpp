#include "receivers.hpp"

#include <algorithm>

#include "fika/model/program/resolution.hpp"

namespace fika::library {
namespace {

using program::Class;
using program::Method;

bool is_serialisation_hook(const Method& method) {
    static constexpr program::Selector hooks[] = {{"readObject", "(Ljava/io/ObjectInputStream;)V"},
                                                  {"readObjectNoData", "()V"},
                                                  {"readResolve", "()Ljava/lang/Object;"},
                                                  {"writeObject", "(Ljava/io/ObjectOutputStream;)V"},
                                                  {"writeReplace", "()Ljava/lang/Object;"}};
    return std::ranges::find(hooks, method.selector()) != std::end(hooks);
}

bool lists_enum_constants(const Method& method) {
    return method.owner->access().is_enum() && method.name() == "values" && method.descriptor().starts_with("()");
}

}  // namespace

void Receivers::add(const Class& type, Link link) {
    if (!added_.insert(&type).second) return;
    for_each_supertype(program_, type, [&](const Class& supertype) {
        if (supertype.origin() == program::Origin::platform) return;
        Family& family = families_[&supertype];
        family.receivers.push_back({&type, link});
        for (const std::size_t call : family.calls) select(call, {&type, link});
    });
}

bool Receivers::has_subtype_of(const Class& type) const {
    const Family* family = lookup(families_, &type);
    return family != nullptr && !family->receivers.empty();
}

NodeId Receivers::call(const Class& named, const Method& resolved) {
    const auto [known, added] = call_indexes_.try_emplace({&named, &resolved}, calls_.size());
    const std::size_t index = known->second;
    if (!added) return calls_[index].hub;

    const NodeId hub = graph_.add_hub();
    calls_.push_back({&resolved, hub});
    if (resolved.access().is_abstract() && is_dependency(resolved.owner)) graph_.connect({hub}, resolved);
    Family& family = families_[&named];
    family.calls.push_back(index);
    for (const Receiver& receiver : family.receivers) select(index, receiver);
    return hub;
}

void Receivers::select(std::size_t call_index, const Receiver& receiver) {
    Call& call = calls_[call_index];
    const Method* selected = select_method(program_, *receiver.type, call.resolved->selector(), call.resolved);
    call.selects_others = call.selects_others || selected != call.resolved;
    if (selected == nullptr || !is_dependency(selected->owner) || selected->access().is_abstract()) return;

    const auto key = [&] { return std::uint64_t{call.hub.index()} << 32U | graph_.find(*selected).index(); };
    if (connected_.contains(key())) return;
    const std::size_t edge = graph_.connect({call.hub, no_offset, receiver.link}, *selected);
    connected_.insert(key());
    if (selected == call.resolved) call.edge_to_resolved = edge;
}

void Receivers::finish() {
    for (const Call& call : calls_) {
        if (call.edge_to_resolved && !call.selects_others) graph_.relabel(*call.edge_to_resolved, Link::call);
    }
}

std::vector<const Method*> callbacks_of(const program::Program& program, const Class& type) {
    std::vector<const Class*> libraries;
    std::vector<const Class*> others;
    for_each_supertype(program, type, [&](const Class& supertype) {
        (is_dependency(&supertype) ? libraries : others).push_back(&supertype);
    });
    const auto is_known_outside = [&](const Method& method) {
        return program::is_method_of_object(method.selector()) || std::ranges::any_of(others, [&](const Class* other) {
                   const Method* above = other->find_method(method.selector());
                   return above != nullptr && above->is_virtual();
               });
    };
    std::vector<const Method*> callbacks;
    for (const Class* library : libraries) {
        for (const Method& method : library->methods()) {
            if (method.access().is_abstract()) continue;
            const bool overrides = method.is_virtual() && is_known_outside(method) &&
                                   select_method(program, type, method.selector()) == &method;
            if (overrides || is_serialisation_hook(method) || lists_enum_constants(method))
                callbacks.push_back(&method);
        }
    }
    return callbacks;
}

}  // namespace fika::library
