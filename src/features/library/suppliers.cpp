#include "fika/features/library/suppliers.hpp"

namespace fika::library {

std::optional<std::string> Suppliers::of(std::string_view class_name) {
    const auto [known, added] = known_.try_emplace(class_name);
    if (added) {
        const program::ArtifactId id = program_.provenance(class_name).artifact;
        known.value() = id ? namer_.name(class_name, &program_[id].root, program_[id].holds_project)
                           : namer_.name(class_name, nullptr, false);
    }
    return known->second;
}

std::string Suppliers::of_project() { return namer_.name(program_[program_.classes().front()->artifact()].root); }

}  // namespace fika::library
