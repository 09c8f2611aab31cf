#include "probes.hpp"

#include "fika/input/classfile/line_table.hpp"

namespace fika::coverage {
namespace {

using classfile::Opcode;
using dataflow::Index;

/// The start of a `try` counts as one more way in, so that a throw inside does not hide the code before it.
std::vector<std::uint32_t> count_ways_in(const dataflow::Body& body) {
    std::vector<std::uint32_t> ways(body.size());
    ++ways[0];
    for (Index index = 0; index < body.size(); ++index) {
        body.for_each_successor(index, [&](Index next) { ++ways[next]; });
    }
    for (const dataflow::TryRange& range : body.try_ranges()) {
        ++ways[range.start];
        ++ways[range.handler];
    }
    return ways;
}

std::vector<bool> find_starts_of_lines_with_calls(const dataflow::Body& body, LineZero line_zero) {
    const classfile::LineTable table(body.file(), body.method());
    std::vector<bool> starts(body.size());
    auto entry = table.entries().begin();
    std::optional<Index> line_start;
    for (Index index = 0; index < body.size(); ++index) {
        for (; entry != table.entries().end() && entry->start <= body[index].offset; ++entry) {
            const bool counts = entry->line != 0 || line_zero == LineZero::counted;
            if (counts && entry->start == body[index].offset) line_start = index;
        }
        const Opcode opcode = body[index].opcode;
        if (line_start && (is_method_call(opcode) || opcode == Opcode::invokedynamic)) starts[*line_start] = true;
    }
    return starts;
}

}  // namespace

bool has_subroutines(const dataflow::Body& body) {
    for (Index index = 0; index < body.size(); ++index) {
        if (body.is(index, Opcode::jsr) || body.is(index, Opcode::ret)) return true;
    }
    return false;
}

ProbeForest place_probes(const dataflow::Body& body, LineZero line_zero) {
    if (body.size() == 0) return {};
    const std::vector<std::uint32_t> ways_in = count_ways_in(body);
    const std::vector<bool> starts_call_line = find_starts_of_lines_with_calls(body, line_zero);

    ProbeForest forest{.parent = std::vector(body.size(), ProbeForest::root)};
    for (Index index = 0; index < body.size(); ++index) {
        const auto add_edge = [&](Index next, bool probed) {
            if (probed) {
                forest.probes.push_back(index);
                forest.next.push_back(next);
            } else {
                forest.parent[next] = index;
            }
        };
        const Opcode opcode = body[index].opcode;
        if (is_return(opcode) || opcode == Opcode::athrow) add_edge(ProbeForest::root, true);
        body.for_each_jump(index, [&](Index target) { add_edge(target, ways_in[target] > 1); });
        if (const Index next = index + 1; falls_through(opcode) && next < body.size()) {
            add_edge(next, ways_in[next] > 1 || starts_call_line[next]);
        }
    }
    return forest;
}

}  // namespace fika::coverage
