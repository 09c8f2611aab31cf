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
                    fmt::format("it lacks {}, which the project calls and the new version has, so those calls are not "
                                "compared. If the project was not built against the new version, swap --old and --new",
                                one_and_others(only_new)));
}

}  // namespace

void advise_on_upgrade(const Versions& versions, const reach::LibraryReach& reach, std::span<const ClassUsage> classes,
                       Diagnostics& diagnostics) {
    warn_of_calls_into_new(versions, reach, diagnostics);

    unsigned old_format = 0;
    unsigned new_format = 0;
    std::set<std::string> missing;
    for (const program::Class* type : reach.class_path().classes) {
        old_format = std::max<unsigned>(old_format, type->file().major_version);
    }
    for (const ClassUsage& usage : classes) {
        const program::Class* type = usage.type;
        old_format = std::max<unsigned>(old_format, type->file().major_version);
        const program::Class* successor = versions.after.program.find(type->name());
        if (successor == nullptr) continue;
        new_format = std::max<unsigned>(new_format, successor->file().major_version);
        const program::Lineage& was = versions.before.program.lineage(*type);
        const program::Lineage& now = versions.after.program.lineage(*successor);
        if (now.missing_superclass != was.missing_superclass) missing.emplace(now.missing_superclass);
        for (const std::string_view name : now.missing_interfaces) {
            if (std::ranges::count(was.missing_interfaces, name) == 0) missing.emplace(name);
        }
    }
    missing.erase("");

    // Every JVM still in use runs Java 8.
    constexpr unsigned format_of_java_8 = 52;
    if (new_format > std::max(old_format, format_of_java_8)) {
        diagnostics.add("later-java", versions.after.location(),
                        fmt::format("it needs Java {}, which neither the project nor the old version does",
                                    new_format - format_of_java_8 + 8));
    }
    if (!missing.empty()) {
        diagnostics.add("new-dependency", versions.after.location(),
                        fmt::format("classes that the project uses now inherit from {}, which the class path lacks. "
                                    "Add the new version's dependencies with --classpath",
                                    one_and_others(missing)));
    }
}

}  // namespace fika::upgrade
