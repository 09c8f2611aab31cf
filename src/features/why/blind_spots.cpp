#include <algorithm>
#include <set>
#include <tuple>

#include "fika/features/why/answers.hpp"

namespace fika::why {
namespace {

using callgraph::BlindSpot;

/// A build says whether its class path is whole. What the user gives is taken to be, unless there is nothing.
bool lacks_class_path(const program::Program& program, const reach::ClassPath& path, bool was_given) {
    return std::ranges::any_of(path.modules, [&](program::ModuleId id) {
        const bool is_of_build = !program[id].name.empty();
        if (is_of_build && program[id].knows_class_path) return false;
        return (is_of_build && !was_given) || path.view->dependency_class_names().empty();
    });
}

}  // namespace

std::vector<BlindSpot> merge_blind_spots(const program::Program& program, std::span<const reach::LibraryReach> reaches,
                                         bool class_path_was_given) {
    std::vector<BlindSpot> spots;
    if (!program.has_jdk()) spots.push_back({BlindSpot::Kind::no_jdk});
    for (const reach::LibraryReach& one : reaches) {
        if (lacks_class_path(program, one.class_path(), class_path_was_given))
            spots.push_back({BlindSpot::Kind::no_class_path});
        std::ranges::copy(one.blind_spots(), std::back_inserter(spots));
    }
    std::ranges::stable_sort(spots, {}, [](const BlindSpot& spot) {
        return std::pair(spot.kind, spot.method != nullptr && !spot.method->owner->in_project());
    });
    std::set<std::string_view> missing;
    std::set<std::tuple<BlindSpot::Kind, const program::Method*, classfile::Offset, classfile::MemberRef>> seen;
    std::erase_if(spots, [&](const BlindSpot& spot) {
        if (spot.kind == BlindSpot::Kind::missing_class) return !missing.insert(spot.missing_class).second;
        return !seen.emplace(spot.kind, spot.method, spot.offset, spot.target).second;
    });
    return spots;
}

}  // namespace fika::why
