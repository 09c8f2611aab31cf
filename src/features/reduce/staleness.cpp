// Warnings for where the trials' classes are not all that the project's build has.

#include "fika/model/sourcemap/class_names.hpp"
#include "incremental_compiler.hpp"

namespace fika::reduce {
namespace {

/// Compilers differ in the lines that they give the parts of a statement, but hardly at both ends of a method.
bool has_moved(const classfile::LineTable& built, const classfile::LineTable& fresh) {
    if (built.entries().empty() || fresh.entries().empty()) return false;
    const auto before = std::ranges::minmax(built.entries(), {}, &classfile::LineTable::Entry::line);
    const auto after = std::ranges::minmax(fresh.entries(), {}, &classfile::LineTable::Entry::line);
    return before.min.line != after.min.line && before.max.line - before.min.line == after.max.line - after.min.line;
}

bool has_moved_method(const Codebase& codebase, const worker::ClassBytes& type) {
    const program::Class* built = codebase.find_class(type.name);
    if (built == nullptr || source::is_local(*built)) return false;
    const classfile::ClassFile fresh = classfile::parse(Buffer::copy_of(type.bytes));
    return std::ranges::any_of(fresh.methods, [&](const classfile::MethodInfo& method) {
        const program::Method* twin = built->find_method({method.name, method.descriptor});
        const bool is_written =
            !method.access.is_synthetic() && !method.name.starts_with('<') && !fresh.access.is_enum();
        return twin != nullptr && is_written && has_moved(twin->line_table(), {fresh, method});
    });
}

}  // namespace

void warn_of_stale_classes(const Codebase& codebase, const Build& from_sources, Diagnostics& diagnostics) {
    for (const auto& unit : from_sources.units) {
        const auto is_stale = [&](const worker::ClassBytes& type) { return has_moved_method(codebase, type); };
        if (std::ranges::none_of(unit.second->classes, is_stale)) continue;
        diagnostics.add(
            "stale-classes", codebase[unit.first].path,
            "its lines have moved since it was compiled, so its ranked lines are off. Build the project again");
    }
}

void warn_of_module_descriptors(const Codebase& codebase, std::span<const UnitId> reduced, Diagnostics& diagnostics) {
    std::set<const archive::Container*> containers;
    for (const UnitId id : reduced)
        containers.insert(codebase.program()[codebase[id].classes.front()->artifact()].root.container.get());
    for (const archive::Container* container : containers) {
        if (const archive::Entry* descriptor = container->find("module-info.class")) {
            diagnostics.add("not-recompiled", container->location_of(*descriptor),
                            "the result may lack a provider or a package that it names. To keep those, give "
                            "--compile-command and --test-command");
        }
    }
}

}  // namespace fika::reduce
