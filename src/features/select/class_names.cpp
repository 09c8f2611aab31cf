#include "class_names.hpp"

namespace fika::select {

ClassNames::ClassNames(const callgraph::CallGraph& calls, const Scope& scope) : subtypes_(calls.subtypes()) {
    for (const program::Class* type : calls.program().classes()) sorted_.push_back({type->name(), type, nullptr});
    for (const Change& change : scope.changes) {
        if (change.kind == Change::Kind::type && change.how == Change::How::removed && change.owner == nullptr)
            sorted_.push_back({change.type, nullptr, &change});
    }
    std::ranges::stable_sort(sorted_, {}, &Named::name);
    by_name_.reserve(sorted_.size());
    for (const Named& named : sorted_) {
        if (named.name.empty()) continue;
        std::span<const Named>& namesakes = by_name_[named.name];
        namesakes = {namesakes.empty() ? &named : namesakes.data(), namesakes.size() + 1};
        roots_.insert(named.name.substr(0, named.name.find('/')));
        starts_root_[static_cast<unsigned char>(named.name.front())] = true;
    }
}

std::vector<const ClassNames::Named*> ClassNames::find(std::string_view word, program::ArtifactId user) const {
    std::vector<const Named*> found;
    for (const Named& named : namesakes(word)) found.push_back(&named);
    const auto is_apart = [&](const Named* one) {
        return one->type != nullptr && !subtypes_.can_meet(user, *one->type);
    };
    // If it can get none, the record of its class path may be out of date.
    if (user && found.size() > 1 && !std::ranges::all_of(found, is_apart)) std::erase_if(found, is_apart);
    return found;
}

std::span<const ClassNames::Named> ClassNames::namesakes(std::string_view word) const {
    if (const auto* exact = lookup(by_name_, word)) return *exact;
    if (!contains(word, ".")) return {};
    std::string name = replaced(word, '.', '/');
    std::span<const Named> found;
    for (std::size_t end = 0; end < name.size();) {
        end = std::min(name.find('/', end + 1), name.size());
        const auto* named = lookup(by_name_, std::string_view(name).substr(0, end));
        if (named == nullptr) continue;
        found = *named;
        if (end < name.size()) name[end] = '$';
    }
    return found;
}

std::span<const ClassNames::Named> ClassNames::starting_with(std::string_view prefix) const {
    const auto start_of = [&](const Named& named) { return named.name.substr(0, prefix.size()); };
    return {std::ranges::lower_bound(sorted_, prefix, {}, start_of),
            std::ranges::upper_bound(sorted_, prefix, {}, start_of)};
}

}  // namespace fika::select
