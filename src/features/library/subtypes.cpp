#include "subtypes.hpp"

#include "graph.hpp"

namespace fika::library {
namespace {

constexpr std::string_view resource_bundle = "java/util/ResourceBundle";

}  // namespace

std::vector<const program::Class*> Subtypes::concrete(const program::Class& type) const {
    if (type.access().is_final()) return {&type};
    const auto* below = lookup(index_.get([&] { return build(); }), &type);
    return below != nullptr ? *below : std::vector<const program::Class*>();
}

std::vector<const program::Class*> Subtypes::bundles() const {
    const program::Class* type = program_.find(resource_bundle);
    return type != nullptr ? concrete(*type) : std::vector<const program::Class*>();
}

Subtypes::Index Subtypes::build() const {
    const std::vector<std::string_view> names = program_.dependency_class_names();
    const auto classes = workers_.map(names.size(), [&](std::size_t at) -> const program::Class* {
        const program::Class* type = program_.find(names[at]);
        if (!is_dependency(type) || type->access().is_abstract() || type->access().is_interface()) return nullptr;
        return program_.lineage(*type).classes.front();
    });
    Index index;
    for (const program::Class* type : classes) {
        if (type == nullptr) continue;
        for_each_supertype(program_, *type, [&](const program::Class& supertype) {
            if (is_dependency(&supertype) || supertype.name() == resource_bundle) index[&supertype].push_back(type);
        });
    }
    return index;
}

}  // namespace fika::library
