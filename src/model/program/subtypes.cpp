#include "fika/model/program/subtypes.hpp"

#include <algorithm>
#include <tuple>

namespace fika::program {

Subtypes Subtypes::of_project(const Program& program, const Workers& workers) {
    const auto classes = program.classes();
    // This loads the supertypes on all threads.
    workers.for_each(classes.size(),
                     [&](std::size_t at) { std::ignore = program.from(*classes[at]).lineage(*classes[at]); });
    Subtypes index;
    for (const Class* type : classes) index.add(program.from(*type), *type);

    index.views_that_see_ = IdVector<ArtifactId, std::vector<const Program*>>(program.artifact_count());
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        for (const Program* view : {&program.from(ModuleId(at)), &program.from_tests_of(ModuleId(at))}) {
            for (const ArtifactId artifact : view->class_path()) index.views_that_see_[artifact].push_back(view);
        }
    }
    return index;
}

Subtypes Subtypes::of_dependencies(const Program& view, const Workers& workers) {
    const std::vector<std::string_view> names = view.dependency_class_names();
    const auto concrete = workers.map(names.size(), [&](std::size_t at) -> const Class* {
        const Class* type = view.find(names[at]);
        if (!is_dependency(type) || type->access().is_abstract() || type->access().is_interface()) return nullptr;
        return view.lineage(*type).classes.front();
    });
    Subtypes index;
    for (const Class* type : concrete) {
        if (type != nullptr) index.add(view, *type);
    }
    return index;
}

void Subtypes::add(const Program& view, const Class& type) {
    for_each_supertype(view, type, [&](const Class& above) { below_[above.name()].push_back(&type); });
    const Lineage& lineage = view.lineage(type);
    for (const std::string_view above : lineage.missing_interfaces) below_[above].push_back(&type);
    if (!lineage.missing_superclass.empty()) below_[lineage.missing_superclass].push_back(&type);
}

std::span<const Class* const> Subtypes::below(std::string_view name) const {
    const auto* found = lookup(below_, name);
    return found != nullptr ? std::span(*found) : std::span<const Class* const>();
}

bool Subtypes::can_meet(ArtifactId user, const Class& type) const {
    return user == type.artifact() || std::ranges::any_of(views_that_see_[user], [&](const Program* view) {
               return view->sees(type.artifact()) && view->sees(type);
           });
}

}  // namespace fika::program
