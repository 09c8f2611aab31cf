#include "fika/model/dataflow/copies.hpp"

#include <algorithm>
#include <map>
#include <numeric>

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

/// A twin's twin is a twin: nested blocks are copied along with the block around them.
std::vector<std::vector<Index>> to_groups(const Body& body, const std::vector<Twins>& twins) {
    if (twins.empty()) return {};
    std::vector<Index> earlier(body.size());
    std::iota(earlier.begin(), earlier.end(), 0);
    const auto first_of = [&](Index index) {
        while (earlier[index] != index) index = earlier[index] = earlier[earlier[index]];
        return index;
    };
    for (const Twins& pair : twins) {
        const Index one = first_of(pair.one);
        const Index other = first_of(pair.other);
        earlier[std::max(one, other)] = std::min(one, other);
    }
    std::map<Index, std::vector<Index>> by_first;
    for (Index index = 0; index < body.size(); ++index) {
        const Index first = first_of(index);
        if (first != index) by_first.try_emplace(first, 1, first).first->second.push_back(index);
    }
    std::vector<std::vector<Index>> groups;
    groups.reserve(by_first.size());
    for (auto& [first, group] : by_first) groups.push_back(std::move(group));
    return groups;
}

bool can_be_a_site(classfile::Opcode opcode) {
    using enum classfile::Opcode;
    return is_between(opcode, invokevirtual, new_) || opcode == getstatic || opcode == putstatic;
}

}  // namespace

std::vector<std::vector<Index>> find_finally_copies(const Body& body) {
    if (std::ranges::none_of(body.try_ranges(), &TryRange::catches_any)) return {};
    std::vector<Twins> twins;
    for (const Region& region : find_regions(body)) add_finally_twins(body, region, twins);
    return to_groups(body, twins);
}

std::vector<std::vector<classfile::Offset>> find_copies(const classfile::ClassFile& file,
                                                        const classfile::MethodInfo& method) {
    const auto may_clean_up = [&](const classfile::Handler& handler) {
        return handler.catch_type == 0 || file.pool.class_name(handler.catch_type) == "java/lang/Throwable";
    };
    if (std::ranges::none_of(method.code.handlers(), may_clean_up)) return {};

    const Body body(file, method);
    std::vector<Twins> twins;
    for (const Region& region : find_regions(body)) {
        add_finally_twins(body, region, twins);
        add_resource_twins(body, region, twins);
    }
    std::erase_if(twins, [&](const Twins& pair) { return !can_be_a_site(body[pair.one].opcode); });
    std::vector<std::vector<classfile::Offset>> groups = to_groups(body, twins);
    for (std::vector<classfile::Offset>& group : groups) {
        for (classfile::Offset& member : group) member = body[member].offset;
    }
    return groups;
}

}  // namespace fika::dataflow
