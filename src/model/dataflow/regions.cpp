#include <algorithm>
#include <map>

#include "fika/support/base/strings.hpp"
#include "twins.hpp"

namespace fika::dataflow {
namespace {

std::vector<Index> exits_of(const Body& body, const std::vector<TryRange>& ranges) {
    const auto inside = [&](Index index) {
        return std::ranges::any_of(ranges, [&](const TryRange& range) { return range.covers(index); });
    };
    std::vector<Index> exits;
    for (const TryRange& range : ranges) {
        for (Index index = range.start; index < range.end; ++index) {
            body.for_each_successor(index, [&](Index next) {
                if (!range.covers(next) && !inside(next)) exits.push_back(next);
            });
        }
    }
    // javac gives an empty `catch` no range, so the copy follows the store of its exception.
    for (const TryRange& other : body.try_ranges()) {
        const bool same_try = other.start == ranges.front().start && other.end == ranges.front().end;
        if (same_try && !other.catches_any() && ranges.front().catches_any() && !inside(other.handler + 1)) {
            exits.push_back(other.handler + 1);
        }
    }
    sort_unique(exits);
    return exits;
}

}  // namespace

std::vector<Region> find_regions(const Body& body) {
    std::map<Index, std::vector<TryRange>> by_handler;
    for (TryRange range : body.try_ranges()) {
        // javac lets a handler protect its own first instructions, which are no way out of the `try`.
        if (range.covers(range.handler)) range.end = range.handler;
        if (range.start < range.end) by_handler[range.handler].push_back(range);
    }
    std::vector<Region> regions;
    regions.reserve(by_handler.size());
    for (const auto& [handler, ranges] : by_handler) {
        regions.push_back(
            {ranges.front().start, ranges.back().end, handler, ranges.front().catches_any(), exits_of(body, ranges)});
    }
    return regions;
}

}  // namespace fika::dataflow
