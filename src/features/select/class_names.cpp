#include "class_names.hpp"

namespace fika::select {

ClassNames::ClassNames(const program::Program& program, const Scope& scope) {
    for (const program::Class* type : program.classes()) sorted_.push_back({type->name(), type, nullptr});
    for (const Change& change : scope.changes) {
        if (change.kind == Change::Kind::type && change.how == Change::How::removed && change.owner == nullptr)
            sorted_.push_back({change.type, nullptr, &change});
    }
    std::ranges::stable_sort(sorted_, {}, &Named::name);
    by_name_.reserve(sorted_.size());
    for (const Named& named : sorted_) {
        if (named.name.empty()) continue;
        by_name_.emplace(named.name, &named);
        roots_.insert(named.name.substr(0, named.name.find('/')));
        starts_root_[static_cast<unsigned char>(named.name.front())] = true;
    }
}

const ClassNames::Named* ClassNames::find(std::string_view word) const {
    if (const Named* const* exact = lookup(by_name_, word)) return *exact;
    if (!contains(word, ".")) return nullptr;
    std::string name = replaced(word, '.', '/');
    const Named* found = nullptr;
    for (std::size_t end = 0; end < name.size();) {
        end = std::min(name.find('/', end + 1), name.size());
        const Named* const* named = lookup(by_name_, std::string_view(name).substr(0, end));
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
