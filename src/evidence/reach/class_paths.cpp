#include "fika/evidence/reach/class_paths.hpp"

#include <algorithm>
#include <iterator>

namespace fika::reach {
namespace {

using program::ArtifactId;
using program::ModuleId;
using program::Program;

std::vector<ArtifactId> libraries_of(const Program& view) {
    std::vector<ArtifactId> libraries;
    std::ranges::copy_if(view.class_path(), std::back_inserter(libraries),
                         [&](ArtifactId artifact) { return !view[artifact].holds_project; });
    return libraries;
}

/// A module whose class path is not known sees all others. Their code counts for it only if it has all their
/// libraries, since their calls would otherwise be answered for jars that they never meet.
std::vector<const program::Class*> classes_that_run_in(const Program& program, ModuleId module) {
    const Program& view = program.from(module);
    std::vector<bool> may_use;
    for (std::size_t other = 0; other < program.module_count(); ++other) {
        may_use.push_back(program[module].knows_class_path ||
                          std::ranges::all_of(libraries_of(program.from(ModuleId(other))),
                                              [&](ArtifactId library) { return view.sees(library); }));
    }
    std::vector<const program::Class*> classes;
    for (const program::Class* type : program.classes()) {
        if (!view.sees(type->artifact()) || !view.sees(*type)) continue;
        if (may_use[type->module().index()] || program[module].scope_of(type->artifact())) classes.push_back(type);
    }
    return classes;
}

}  // namespace

std::vector<ClassPath> class_paths_of(const Program& program) {
    std::vector<ClassPath> paths;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        ClassPath own{&program.from(ModuleId(at)), {}, classes_that_run_in(program, ModuleId(at))};
        const auto same = std::ranges::find_if(paths, [&](const ClassPath& other) {
            return other.classes == own.classes && libraries_of(*other.view) == libraries_of(*own.view);
        });
        (same != paths.end() ? *same : paths.emplace_back(std::move(own))).modules.emplace_back(at);
    }
    return paths;
}

}  // namespace fika::reach
