#include "walk.hpp"

#include "exact_receiver.hpp"
#include "fika/model/program/resolution.hpp"
#include "site_actions.hpp"

namespace fika::library {

using program::Class;
using program::Method;

void Walk::admit(const Class& type) {
    linker_.receivers().add(type, Link::dispatch);
    for_each_supertype(program_, type, [&](const Class& supertype) { receivers_.insert(&supertype); });
}

void Walk::create(const Class& type) {
    if (!created_.insert(&type).second) return;
    admit(type);
    for (const Method* callback : callbacks_of(program_, type)) {
        const bool is_hook = !callback->is_virtual() || program::is_method_of_object(callback->selector());
        if (!is_hook || hooks_ == Hooks::followed) enter(*callback);
    }
}

void Walk::initialise(const Class& type) {
    if (initialised_.insert(&type).second) linker_.initialise({root_}, type);
}

void Walk::perform(const Action& action) {
    if (action.operation == callgraph::Operation::instantiate) return create(*action.type);
    if (action.operation == callgraph::Operation::static_field) return initialise(*action.type);
    const Method& method = *action.method;
    if (method.info->is_constructor()) {
        if (action.means != callgraph::Means::instruction) create(*action.type);
        return enter(method);
    }
    const bool is_exact = only_target(program_, action) != nullptr;
    (is_exact ? exact_calls_ : virtual_calls_).emplace(action.type, method.name(), method.descriptor());
    linker_.perform(root_, action);
}

void Walk::follow() {
    while (followed_ < graph_.size()) {
        const std::size_t first = methods_.size();
        for (; followed_ < graph_.size(); ++followed_) {
            if (const Method* method = graph_.method_at(NodeId(followed_))) methods_.push_back(method);
        }
        const auto wave = methods().subspan(first);
        const auto scans = workers_.map(wave.size(), [&](std::size_t at) { return scan_method(program_, *wave[at]); });
        for (std::size_t at = 0; at < wave.size(); ++at) {
            if (wave[at]->access().is_static() || wave[at]->info->is_constructor()) initialise(*wave[at]->owner);
            for (const Lambda& lambda : scans[at].lambdas) {
                create(*lambda.type);
                for (const Method* initialiser : initialisers_of_object(program_, *lambda.type)) enter(*initialiser);
            }
            for (const Action& action : scans[at].actions) perform(action);
        }
    }
}

void Walk::follow_covered(const callgraph::CallGraph& project, const reach::Sites& sites) {
    std::vector<const Class*> called_on;
    for (const reach::Site& site : sites) {
        if (!site.is_covered()) continue;
        for (const Action& action : scan_site(project, site).actions) {
            if (site.kind == reach::SiteKind::constructor)
                create(calls_super_constructor(program_, site) ? *program_[site.at().method].owner : *action.type);
            const bool is_virtual = action.method != nullptr && only_target(program_, action) == nullptr;
            const Method* run = is_virtual ? method_run_by(program_, site, action) : nullptr;
            if (run == nullptr) {
                perform(action);
                if (is_virtual) called_on.push_back(action.type);
                continue;
            }
            const Class* receiver = exact_receiver(program_, site.at(), run->selector());
            exact_calls_.emplace(receiver, run->name(), run->descriptor());
            if (receiver != nullptr) admit(*receiver);
            enter(*run);
            if (action.method->access().is_abstract()) enter(*action.method);
        }
    }
    follow();
    // A call that ran had a receiver. If nothing in sight makes one, all that is known of it is the class named.
    std::erase_if(called_on, [&](const Class* type) { return receivers_.contains(type); });
    for (const Class* type : called_on) admit(*type);
    follow();
}

bool Walk::calls(const Class& type, const program::Selector& selector) const {
    if (exact_calls_.contains({&type, selector.name, selector.descriptor})) return true;
    if (!receivers_.contains(&type)) return false;
    bool called = false;
    for_each_supertype(program_, type, [&](const Class& supertype) {
        called = called || virtual_calls_.contains({&supertype, selector.name, selector.descriptor});
    });
    return called;
}

}  // namespace fika::library
