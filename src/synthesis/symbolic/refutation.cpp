#include "fika/synthesis/symbolic/refutation.hpp"

#include <algorithm>

#include "fika/model/callgraph/reference.hpp"

namespace fika::symbolic {
namespace {

using program::CodeLocation;
using program::Method;

constexpr unsigned most_levels = 3;
constexpr std::size_t most_callers = 6;

/// Empty unless they are certain to be all: the method is private, and no handle names it.
std::vector<CodeLocation> all_calls_of(const program::Program& program, const Method& callee) {
    if (!callee.access().is_private()) return {};
    const auto nest = [](const program::Class& type) { return type.name().substr(0, type.name().find('$')); };
    std::vector<CodeLocation> calls;
    for (const program::Class* type : program.classes()) {
        if (type->module() != callee.owner->module() || nest(*type) != nest(*callee.owner)) continue;
        for (const Method& method : type->methods()) {
            for (const classfile::Instruction& instruction : method.code().instructions()) {
                const std::optional<callgraph::Reference> use = callgraph::reference_of(type->file(), instruction);
                if (!use || use->operation == callgraph::Operation::instantiate) continue;
                if (type->file().pool.member(use->pool_index) != callee.ref()) continue;
                if (use->means != callgraph::Means::instruction) return {};
                calls.push_back({method.id, instruction.offset});
            }
        }
    }
    return calls;
}

/// Whether no call of `method` leads on through the waypoints.
bool is_refuted(const program::Program& program, const Method& method, const std::vector<Goal::Waypoint>& waypoints,
                unsigned level, Clock::time_point end, construction::Makers* makers) {
    if (method.info->is_class_initialiser()) return false;
    const Exploration found = explore(
        program, {.method = &method, .goal = Goal{waypoints, Goal::Mode::refute}, .end = end, .makers = makers});
    if (found.is_complete() && found.paths.empty()) return true;

    const std::vector<CodeLocation> calls = all_calls_of(program, method);
    if (calls.empty() || calls.size() > most_callers || level == most_levels) return false;
    return std::ranges::all_of(calls, [&](CodeLocation call) {
        const bool is_cycle =
            std::ranges::any_of(waypoints, [&](const Goal::Waypoint& each) { return each.at.method == call.method; });
        std::vector<Goal::Waypoint> longer = waypoints;
        longer.push_back({call, level + 1});
        return !is_cycle && is_refuted(program, program[call.method], longer, level + 1, end, makers);
    });
}

}  // namespace

bool is_infeasible(const program::Program& program, std::span<const CodeLocation> instructions, Clock::time_point end,
                   construction::Makers* makers) {
    return !instructions.empty() && std::ranges::all_of(instructions, [&](CodeLocation at) {
        return is_refuted(program, program[at.method], {{at, 0}}, 0, end, makers);
    });
}

}  // namespace fika::symbolic
