#include "blind_spots.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace fika::why {
namespace {

using callgraph::BlindSpot;

/// A build can say that a module has no libraries. Without a build, having none means that they were not named.
bool lacks_class_path(const program::Program& program, const reach::ClassPath& path) {
    const auto is_unknown = [&](program::ModuleId id) {
        return !program[id].knows_class_path || program[id].name.empty();
    };
    return std::ranges::any_of(path.modules, is_unknown) && path.view->dependency_class_names().empty();
}

}  // namespace

std::vector<BlindSpot> merge_blind_spots(const program::Program& program,
                                         std::span<const reach::LibraryReach> reaches) {
    std::vector<BlindSpot> spots;
    if (!program.has_jdk()) spots.push_back({BlindSpot::Kind::no_jdk});
    for (const reach::LibraryReach& one : reaches) {
        if (lacks_class_path(program, one.class_path())) spots.push_back({BlindSpot::Kind::no_class_path});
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
