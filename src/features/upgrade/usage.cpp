#include "usage.hpp"

#include <map>

namespace fika::upgrade {

std::vector<ClassUsage> find_usage(const Version& before, const reach::LibraryReach& reach, const Workers& workers) {
    using program::Class;
    using program::Method;
    std::map<std::string_view, ClassUsage> by_name;
    const auto use = [&](const Class* type) -> ClassUsage* {
        if (type == nullptr || !before.holds(*type)) return nullptr;
        return &by_name.try_emplace(type->name(), ClassUsage{type}).first->second;
    };
    const auto initialise = [](ClassUsage& usage, const Method* by) {
        usage.is_initialised = true;
        if (by != nullptr) usage.initialised_by.push_back(by);
    };
    const auto note = [&](const callgraph::MethodSummary& summary, const Method* caller) {
        for (const callgraph::Lambda& lambda : summary.lambdas) use(lambda.type);
        for (const callgraph::Action& action : summary.actions) {
            ClassUsage* usage = use(action.type);
            if (usage == nullptr) continue;
            if (action.method == nullptr) {
                if (action.operation == callgraph::Operation::static_field) initialise(*usage, caller);
            } else if (action.method->access().is_static() && action.method->owner != action.type) {
                usage->static_calls.push_back({action.method, caller});
            }
        }
    };

    const auto methods = reach.methods();
    const auto summaries =
        workers.map(methods.size(), [&](std::size_t at) { return callgraph::summarise(before.program, *methods[at]); });
    for (std::size_t at = 0; at < methods.size(); ++at) {
        const Method* method = methods[at];
        ClassUsage* usage = use(method->owner);
        if (usage != nullptr && (method->access().is_static() || method->info->is_constructor()))
            initialise(*usage, method);
        note(summaries[at], method);
    }
    for (const reach::ResolvedSite& resolved : reach.sites()) {
        use(before.program.find(resolved.site->target.owner));
        if (resolved.root.action) note({.actions = {*resolved.root.action}}, nullptr);
    }
    for (const Class* type : reach.class_path().classes) {
        for_each_supertype(before.program, *type, [&](const Class& supertype) { use(&supertype); });
    }
    std::vector<ClassUsage> all;
    for (auto& [name, usage] : by_name) all.push_back(std::move(usage));
    return all;
}

}  // namespace fika::upgrade
