#include "closed_world_reach.hpp"

#include <algorithm>

#include "fika/model/program/resolution.hpp"
#include "look_ups.hpp"

namespace fika::upgrade {

using callgraph::Action;
using program::Class;
using program::Method;

void ClosedWorldReach::create(const Class& type) {
    if (!created_.insert(&type).second) return;
    rta_.add_receiver(type);
    for (const Method* callback : callgraph::dependency_callbacks(program_, type)) {
        const bool is_hook = !callback->is_virtual() || program::is_method_of_object(callback->selector());
        if (!is_hook || hooks_ == Hooks::followed) enter(*callback);
    }
}

void ClosedWorldReach::initialise(const Class& type) {
    if (initialised_.insert(&type).second) rta_.initialise({root_}, type);
}

void ClosedWorldReach::perform(const Action& action) {
    if (action.operation == callgraph::Operation::instantiate) return create(*action.type);
    if (action.operation == callgraph::Operation::static_field) return initialise(*action.type);
    const Method& method = *action.method;
    if (method.info->is_constructor()) {
        if (action.means != callgraph::Means::instruction) create(*action.type);
        return enter(method);
    }
    const bool is_exact = only_target(program_, action) != nullptr;
    (is_exact ? exact_calls_ : virtual_calls_).emplace(action.type, method.name(), method.descriptor());
    rta_.perform(root_, action);
}

void ClosedWorldReach::reflect(const Method& method) {
    const auto [known, added] = reflection_.try_emplace(method.owner);
    if (added && std::ranges::all_of(method.owner->methods(), callgraph::is_readable))
        known->second = follow_reflection(program_, *method.owner, *services_);
    callgraph::MethodSummary summary;
    for (const callgraph::ReflectiveUse& use : known->second.uses) {
        if (use.method != &method || recovers_from(program_, method, use.offset, "java/lang/LinkageError")) continue;
        summary.add(program_, method, use.offset, use.operation, use.means, {use.owner, use.name, use.descriptor});
    }
    for (const Action& action : summary.actions) perform(action);
}

void ClosedWorldReach::run(const Method& method, const callgraph::MethodSummary& summary) {
    if (method.access().is_static() || method.info->is_constructor()) initialise(*method.owner);
    for (const callgraph::Lambda& lambda : summary.lambdas) {
        create(*lambda.type);
        for (const Method* initialiser : callgraph::initialisers_of_object(program_, *lambda.type)) enter(*initialiser);
    }
    for (const Action& action : summary.actions) perform(action);
    if (summary.uses_reflection && services_ != nullptr) reflect(method);
}

void ClosedWorldReach::follow() {
    rta_.follow([&](const Method& method, const callgraph::MethodSummary& summary) {
        methods_.push_back(&method);
        run(method, summary);
    });
}

void ClosedWorldReach::follow_covered(std::span<const reach::ResolvedSite> sites) {
    std::vector<const Class*> called_on;
    for (const reach::ResolvedSite& site : sites) {
        if (!site.is_covered || !site.root.action) continue;
        const Action& action = *site.root.action;
        if (site.root.created != nullptr) create(*site.root.created);
        const bool is_virtual = action.method != nullptr && only_target(program_, action) == nullptr;
        const Method* run = is_virtual ? site.root.entered : nullptr;
        if (run == nullptr) {
            perform(action);
            if (is_virtual) called_on.push_back(action.type);
            continue;
        }
        exact_calls_.emplace(site.exact_receiver, run->name(), run->descriptor());
        rta_.add_receiver(*site.exact_receiver);
        enter(*run);
        if (action.method->access().is_abstract()) enter(*action.method);
    }
    follow();
    // A call that ran had a receiver. If nothing in sight makes one, all that is known of it is the class named.
    std::erase_if(called_on, [&](const Class* type) { return rta_.has_receiver_below(*type); });
    for (const Class* type : called_on) rta_.add_receiver(*type);
    follow();
}

bool ClosedWorldReach::calls(const Class& type, const program::Selector& selector) const {
    if (exact_calls_.contains({&type, selector.name, selector.descriptor})) return true;
    if (!rta_.has_receiver_below(type)) return false;
    bool called = false;
    for_each_supertype(program_, type, [&](const Class& supertype) {
        called = called || virtual_calls_.contains({&supertype, selector.name, selector.descriptor});
    });
    return called;
}

}  // namespace fika::upgrade
