#include <algorithm>
#include <map>

#include "combinatorial.hpp"
#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {

std::vector<const search::Component*> Initialiser::components(const program::Class& type,
                                                              std::string_view package) const {
    std::vector<const search::Component*> found = manager_.pool.all(type, package);
    if (!type.access().is_abstract())
        std::erase_if(found, [&](const search::Component* component) { return component->type != &type; });
    return found;
}

bool Initialiser::request(const program::Class& type, std::string_view package, std::vector<Candidate>& candidates) {
    constexpr unsigned most_rounds = 3;
    constexpr unsigned tries_per_round = 6;
    // The JDK's objects are made afresh, with the type arguments that a parameter wants.
    if (type.origin() == program::Origin::platform) return false;
    Effort& effort = efforts_[&type];
    if (effort.last_round == round_) return true;
    if (effort.rounds == most_rounds || !components(type, package).empty()) return false;
    effort = {effort.rounds + 1, round_};

    const construction::Hints hints{.classes = {&type}};
    for (unsigned count = 0; count < tries_per_round; ++count) {
        Candidate& candidate = candidates.emplace_back(Candidate{.package = package});
        search::Builder(manager_, hints, package, candidate.sequence).object(sequence::Type::of_class(type.name()));
    }
    return true;
}

std::vector<Block> Initialiser::blocks_for(const Plan& plan) const {
    constexpr std::size_t most_of_one_class = 3;
    std::map<std::string, std::string_view> packages;
    for (const MethodPlan& method : plan.methods) {
        const program::Class& owner = *method.method->owner;
        packages[sequence::descriptor_of(owner.name())] = owner.package();
        for (const Domain& domain : method.parameters) {
            for (const std::string& type : domain.types) packages.try_emplace(type, owner.package());
        }
    }
    std::vector<Block> blocks;
    for (const auto& [name, package] : packages) {
        const program::Class* type = manager_.types.find(name);
        if (type == nullptr || type->origin() == program::Origin::platform) continue;
        const std::vector<const search::Component*> found = components(*type, package);
        for (const search::Component* component : std::span(found).first(std::min(found.size(), most_of_one_class))) {
            blocks.push_back({name, component->sequence, component->object});
        }
    }
    return blocks;
}

}  // namespace fika::generate
