#include <algorithm>

#include "fika/input/classfile/line_table.hpp"
#include "fika/support/base/error.hpp"
#include "probes.hpp"

namespace fika::coverage {
namespace {

bool has_line_zero(const classfile::ClassFile& file) {
    return std::ranges::any_of(file.methods, [&](const classfile::MethodInfo& method) {
        const classfile::LineTable table(file, method);
        return std::ranges::any_of(table.entries(), [](const auto& entry) { return entry.line == 0; });
    });
}

std::vector<Trace> replay_method(const dataflow::Body& body, const ProbeForest& forest, std::size_t first_probe,
                                 std::span<const std::uint8_t> fired) {
    std::vector<Trace> traces(body.method().code.bytecode.size(), Trace::none);
    for (std::size_t probe = 0; probe < forest.probes.size(); ++probe) {
        const std::size_t bit = first_probe + probe;
        if ((fired[bit / 8] >> (bit % 8) & 1) == 0) continue;
        if (const dataflow::Index next = forest.next[probe]; next != ProbeForest::root)
            traces[body[next].offset] = std::max(traces[body[next].offset], Trace::begun);
        for (dataflow::Index index = forest.probes[probe];
             index != ProbeForest::root && traces[body[index].offset] != Trace::proven; index = forest.parent[index]) {
            traces[body[index].offset] = Trace::proven;
        }
    }
    return traces;
}

/// Probes are numbered through the class. How many a method with subroutines has is not known, so the methods
/// before the first such one count from the start, those after the last from the end, and the rest stay unknown.
std::optional<ClassRun> replay_class(const std::vector<dataflow::Body>& bodies, LineZero line_zero,
                                     std::size_t probe_count, std::span<const std::uint8_t> fired) {
    ClassRun run(bodies.size());
    std::size_t low = 0;
    std::size_t high = probe_count;
    std::size_t front = 0;
    std::size_t back = bodies.size();
    for (; front < back && !has_subroutines(bodies[front]); ++front) {
        const ProbeForest forest = place_probes(bodies[front], line_zero);
        if (forest.probes.size() > high - low) return std::nullopt;
        run[front] = replay_method(bodies[front], forest, low, fired);
        low += forest.probes.size();
    }
    for (; front < back && !has_subroutines(bodies[back - 1]); --back) {
        const ProbeForest forest = place_probes(bodies[back - 1], line_zero);
        if (forest.probes.size() > high - low) return std::nullopt;
        high -= forest.probes.size();
        run[back - 1] = replay_method(bodies[back - 1], forest, high, fired);
    }
    if (front == back && low != high) return std::nullopt;
    for (; front < back; ++front) run[front].assign(bodies[front].method().code.bytecode.size(), Trace::unknown);
    return run;
}

}  // namespace

std::optional<ClassRun> replay_probes(const classfile::ClassFile& file, std::uint32_t probe_count,
                                      std::span<const std::uint8_t> fired) {
    std::vector<dataflow::Body> bodies;
    bodies.reserve(file.methods.size());
    for (const classfile::MethodInfo& method : file.methods) bodies.emplace_back(file, method);

    std::optional<ClassRun> run = replay_class(bodies, LineZero::ignored, probe_count, fired);
    if (!has_line_zero(file)) return run;

    // The data does not name JaCoCo's version. Where both readings fit, only what they agree on is known.
    std::optional<ClassRun> other = replay_class(bodies, LineZero::counted, probe_count, fired);
    if (!run) return other;
    for (std::size_t method = 0; other && method < run->size(); ++method) {
        std::ranges::transform((*run)[method], (*other)[method], (*run)[method].begin(), [](Trace one, Trace two) {
            return one == two || std::max(one, two) == Trace::begun ? std::max(one, two) : Trace::unknown;
        });
    }
    return run;
}

bool is_well_formed(const program::Class& type) {
    try {
        if (!type.in_project()) check_methods(type.file());
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

std::optional<ClassRun> replay_version(const program::Class& type, const FiredProbes& fired) {
    if (fired.empty()) return std::nullopt;
    const std::uint64_t id = class_id(type.file().bytes.view());
    for (const auto& [version, probes] : fired) {
        if (version.id != id || !is_well_formed(type)) continue;
        if (std::optional<ClassRun> run = replay_probes(type.file(), version.probe_count, probes)) return run;
    }
    return std::nullopt;
}

}  // namespace fika::coverage
