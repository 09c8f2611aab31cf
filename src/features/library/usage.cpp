#include "usage.hpp"

#include <map>

#include "graph.hpp"
#include "site_actions.hpp"

namespace fika::library {

std::vector<ClassUsage> find_usage(const Version& before, const callgraph::CallGraph& project,
                                   const reach::Sites& sites, const Reach& reach, const Workers& workers) {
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
    const auto note = [&](const Scan& scan, const Method* caller) {
        for (const Lambda& lambda : scan.lambdas) use(lambda.type);
        for (const Action& action : scan.actions) {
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
    const auto scans =
        workers.map(methods.size(), [&](std::size_t at) { return scan_method(before.program, *methods[at]); });
    for (std::size_t at = 0; at < methods.size(); ++at) {
        const Method* method = methods[at];
        ClassUsage* usage = use(method->owner);
        if (usage != nullptr && (method->access().is_static() || method->info->is_constructor()))
            initialise(*usage, method);
        note(scans[at], method);
    }
    for (const reach::Site& site : sites) {
        use(before.program.find(site.target.owner));
        note(scan_site(project, site), nullptr);
    }
    for (const Class* type : before.program.classes()) {
        for_each_supertype(before.program, *type, [&](const Class& supertype) { use(&supertype); });
    }
    std::vector<ClassUsage> all;
    for (auto& [name, usage] : by_name) all.push_back(std::move(usage));
    return all;
}

}  // namespace fika::library
