#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"
#include "usage.hpp"

namespace fika::upgrade {
namespace {

std::string one_and_others(const std::set<std::string>& names) {
    const std::string first = replaced(*names.begin(), '/', '.');
    return names.size() == 1 ? first : fmt::format("{} and {}", first, counted(names.size() - 1, "other"));
}

void warn_of_calls_into_new(const Versions& versions, const reach::LibraryReach& reach, Diagnostics& diagnostics) {
    std::set<std::string> only_new;
    for (const reach::ResolvedSite& resolved : reach.sites()) {
        const reach::Site& site = *resolved.site;
        if (site.target.name == "<clinit>") continue;
        if (resolve_method(versions.before.program, site.target).member != nullptr) continue;
        const program::Method* method = resolve_method(versions.after.program, site.target).member;
        if (method != nullptr) only_new.insert(fmt::format("{}.{}", method->owner->name(), method->name()));
    }
    if (only_new.empty()) return;
    diagnostics.add("built-against-new", versions.before.location(),
                    fmt::format("it lacks {}, which the project calls and the new version has, so each counts as "
                                "changed. If the project was not built against the new version, swap --old and --new",
                                one_and_others(only_new)));
}

/// Without a build or a class path, the libraries that the project calls are unknown, and any may use this one.
void note_absent_class_path(const Versions& versions, const reach::LibraryReach& reach, Diagnostics& diagnostics) {
    const program::Program& before = versions.before.program;
    const program::Module& module = before[reach.class_path().modules.front()];
    if (!module.name.empty() || module.dependencies.size() > 1) return;
    std::set<std::string> missing;
    for (const reach::ResolvedSite& resolved : reach.sites()) {
        const std::string_view owner = resolved.site->target.owner;
        if (before.provenance(owner).origin == program::Origin::missing &&
            versions.after.program.provenance(owner).origin == program::Origin::missing) {
            missing.emplace(owner);
        }
    }
    if (missing.empty()) return;
    diagnostics.add(
        {Gap::Kind::partial_class_path, "no-classpath", before[module.classes.front()].root.location(),
         fmt::format("it calls {} of other dependencies, which may use the library too", one_and_others(missing)),
         "Add them with --classpath, or name the folder of the build"});
}

}  // namespace

void advise_on_upgrade(const Versions& versions, const reach::LibraryReach& reach, std::span<const ClassUsage> classes,
                       Diagnostics& diagnostics) {
    warn_of_calls_into_new(versions, reach, diagnostics);
    note_absent_class_path(versions, reach, diagnostics);

    std::set<std::string> missing;
    for (const ClassUsage& usage : classes) {
        const program::Class* type = usage.type;
        const program::Class* successor = versions.after.program.find(type->name());
        if (successor == nullptr) continue;
        const program::Lineage& was = versions.before.program.lineage(*type);
        const program::Lineage& now = versions.after.program.lineage(*successor);
        if (now.missing_superclass != was.missing_superclass) missing.emplace(now.missing_superclass);
        for (const std::string_view name : now.missing_interfaces) {
            if (std::ranges::count(was.missing_interfaces, name) == 0) missing.emplace(name);
        }
    }
    missing.erase("");
    if (!missing.empty()) {
        diagnostics.add("new-dependency", versions.after.location(),
                        fmt::format("classes that the project uses now inherit from {}, which the class path lacks. "
                                    "Add the new version's dependencies with --classpath",
                                    one_and_others(missing)));
    }
}

}  // namespace fika::upgrade
