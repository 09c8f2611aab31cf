#include "scope.hpp"

#include <algorithm>

#include "fika/features/generate/differential.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::generate {
namespace {

using program::Class;

const Class& top_level_class(const program::Program& program, const Class& type) {
    const Class* outermost = &type;
    // Only a faulty class file can lead round in a circle.
    for (std::size_t steps = program.classes().size(); steps > 0; --steps) {
        const Class* outer = program.find_in_project(program::enclosing_class(outermost->file(), outermost->name()));
        if (outer == nullptr) break;
        outermost = outer;
    }
    return *outermost;
}

}  // namespace

Scope::Scope(const program::Program& program, std::span<const Class* const> top_level)
    : homes_(program.classes().size()) {
    for (const Class* type : top_level) homes_[type->id()] = type;
    for (const Class* type : program.classes()) homes_[type->id()] = homes_[top_level_class(program, *type).id()];
}

bool Scope::includes(const program::Method& method) const {
    const bool is_implicit = method.owner->access().is_enum() && method.access().is_static() &&
                             (method.name() == "values" || method.name() == "$values" ||
                              (method.name() == "valueOf" && method.descriptor().starts_with("(Ljava/lang/String;)")));
    return home_of(*method.owner) != nullptr && !method.info->is_class_initialiser() && !is_implicit &&
           !method.access().is_bridge();
}

std::vector<const Class*> classes_matching(const program::Program& program, std::string_view pattern) {
    const bool is_prefix = pattern.empty() || pattern.ends_with('*');
    if (pattern.ends_with('*')) pattern.remove_suffix(1);
    std::vector<const Class*> classes;
    for (const Class* type : program.classes()) {
        if (&top_level_class(program, *type) != type || type->access().is_synthetic()) continue;
        const std::string name = replaced(type->name(), '/', '.');
        if (is_prefix ? name.starts_with(pattern) : name == pattern) classes.push_back(type);
    }
    return classes;
}

std::vector<const Class*> shard_of(const std::vector<const Class*>& classes, unsigned index, unsigned count) {
    // In turn by size, so that each job gets its share of the large ones.
    std::vector<const Class*> by_size = classes;
    std::ranges::stable_sort(by_size, std::greater(), [](const Class* type) { return type->methods().size(); });
    std::vector<const Class*> own;
    for (std::size_t at = index; at < by_size.size(); at += count) own.push_back(by_size[at]);
    std::ranges::sort(own, {}, &Class::id);
    return own;
}

}  // namespace fika::generate
