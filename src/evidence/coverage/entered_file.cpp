#include "entered_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "lined_code.hpp"
#include "listing.hpp"
#include "probes.hpp"
#include "sure_steps.hpp"

namespace fika::coverage {

class EnteredFile::Solver {
public:
    using Index = dataflow::Index;
    using Code = LinedCode::Method;
    using Spot = LinedCode::Spot;

    explicit Solver(const Measurement& measurement)
        : code_(measurement),
          marks_starts_(measurement.marking == Marking::at_start),
          is_passed_(code_.node_count()),
          is_unproven_(code_.node_count()),
          by_starts_(code_.node_count(), edges_past_hit_starts()),
          ways_(marks_starts_ ? by_starts_ : Dominators(code_.node_count(), edges_past_fired_probes())) {
        for (const Code& method : code_.methods())
            steps_.push_back(find_sure_steps(method.body, measurement.may_fail_to_link));
    }

    void solve(EnteredFile& file) {
        for (const auto& [number, line] : code_.lines()) {
            if (!line.is_hit() || line.is_copied) continue;
            if (!pass_one_of(line.ways_in))
                throw Mismatch(fmt::format("no run of this code gets to line {} as the report shows", number));
            add_branches(line);
            if (line.ways_in.size() > 1) file.alternatives_.push_back(alternatives_of(line));
        }
        for (std::size_t position = 0; position < steps_.size(); ++position) {
            go_on(position);
            file.answers_.emplace(code_.methods()[position].method->id, answers_of(position));
        }
    }

private:
    [[nodiscard]] FlowNode node_of(Spot spot) const { return code_.methods()[spot.method].begin_of(spot.index); }
    /// It never began if the tool marks starts.
    [[nodiscard]] bool is_cold(const Code& method, Index index) const {
        return !by_starts_.reaches(method.begin_of(index));
    }

    [[nodiscard]] std::vector<FlowEdge> edges_past_hit_starts() const {
        std::vector<bool> is_closed(code_.node_count());
        for (const auto& [number, line] : code_.lines()) {
            for (const Spot start : line.starts)
                is_closed[node_of(start)] = line.is_missed() && code_.is_watched(line, start);
        }
        std::vector<FlowEdge> edges = code_.edges();
        std::erase_if(edges, [&](const FlowEdge& edge) { return is_closed[edge.second]; });
        return edges;
    }

    /// If JaCoCo measured, code on a missed line may have run until something threw, but it never got past a probe.
    std::vector<FlowEdge> edges_past_fired_probes() {
        std::vector<FlowEdge> closed;
        for (const Code& method : code_.methods()) {
            if (has_subroutines(method.body)) continue;
            const ProbeForest forest = place_probes(method.body);
            for (Index index = 0; index < method.body.size(); ++index) {
                const LinedCode::CodeLine* line = code_.line_of(method, index);
                const Index parent = forest.parent[index];
                const bool is_red = line != nullptr && line->is_missed() && !method.may_be_left_out &&
                                    method.counting[index] <= Counting::merged;
                if (!is_cold(method, index) || (!is_red && (parent >= index || !is_unproven_[method.begin_of(parent)])))
                    continue;
                is_unproven_[method.begin_of(index)] = true;
                method.body.for_each_successor(index, [&](Index next) {
                    if (forest.parent[next] != index) closed.emplace_back(method.end_of(index), method.begin_of(next));
                });
            }
        }
        std::sort(closed.begin(), closed.end());
        std::vector<FlowEdge> edges = code_.edges();
        std::erase_if(edges, [&](const FlowEdge& edge) { return std::ranges::binary_search(closed, edge); });
        return edges;
    }

    void pass(FlowNode node) {
        for (; ways_.reaches(node) && !is_passed_[node]; node = ways_.parent_of(node)) is_passed_[node] = true;
    }

    /// False if none of them can be reached.
    bool pass_one_of(const std::vector<Spot>& spots) {
        std::optional<FlowNode> common;
        for (const Spot spot : spots) {
            const FlowNode node = node_of(spot);
            if (ways_.reaches(node)) common = common ? ways_.common(*common, node) : node;
        }
        if (common) pass(*common);
        return common.has_value();
    }

    /// Tools filter and merge branches, so "all" counts only if their number is that of the code. In Kotlin, JaCoCo
    /// also moves them between lines.
    void add_branches(const LinedCode::CodeLine& line) {
        if (line.measured->branches == Branches::unknown || (code_.is_kotlin() && !marks_starts_)) return;
        pass_one_of(line.choices);
        const auto is_jump_at = [&](Spot spot) {
            return is_jump(code_.methods()[spot.method].body[spot.index].opcode);
        };
        if (line.measured->branches != Branches::all_taken || line.measured->branch_count != 2 * line.choices.size() ||
            !std::ranges::all_of(line.choices, is_jump_at))
            return;
        for (const Spot spot : line.choices) {
            const Code& method = code_.methods()[spot.method];
            pass(method.end_of(spot.index));
            method.body.for_each_successor(spot.index, [&](Index next) { pass(method.begin_of(next)); });
        }
    }

    /// It stops before a missed line, where only a stale report would lead it.
    [[nodiscard]] std::vector<Index> sure_way_from(Spot spot) const {
        const Code& method = code_.methods()[spot.method];
        std::vector<Index> way = must_follow(method.body, steps_[spot.method], spot.index);
        way.erase(std::ranges::find_if(way, [&](Index index) { return is_cold(method, index); }), way.end());
        return way;
    }

    void go_on(std::size_t position) {
        const Code& method = code_.methods()[position];
        std::vector<bool> is_followed(method.body.size());
        for (Index start = 0; start < method.body.size(); ++start) {
            if (!is_passed_[method.begin_of(start)] || is_followed[start]) continue;
            for (const Index index : sure_way_from({position, start})) {
                is_followed[index] = true;
                pass(steps_[position][index] == Sure::ends ? method.end_of(index) : method.begin_of(index));
            }
        }
    }

    [[nodiscard]] Alternatives alternatives_of(const LinedCode::CodeLine& line) const {
        Alternatives alternatives;
        for (const Spot spot : line.ways_in) {
            if (!ways_.reaches(node_of(spot))) continue;
            const Code& method = code_.methods()[spot.method];
            std::vector<program::CodeLocation>& ran = alternatives.emplace_back();
            for (const Index index : sure_way_from(spot)) {
                if (steps_[spot.method][index] != Sure::nothing && !method.body.member(index).name.empty())
                    ran.push_back({method.method->id, method.body[index].offset});
            }
        }
        return alternatives;
    }

    /// Where code that ran leads only to missed code, something threw. If JaCoCo measured, that was in the missed code.
    [[nodiscard]] std::vector<bool> find_dead_ends(const Code& method) const {
        std::vector<bool> is_entered(method.body.size());
        if (marks_starts_ || has_subroutines(method.body)) return is_entered;
        const ProbeForest forest = place_probes(method.body);
        for (Index index = 0; index < method.body.size(); ++index) {
            const bool is_passed = is_passed_[method.begin_of(index)];
            if (is_cold(method, index)) {
                const Index parent = forest.parent[index];
                is_entered[index] = is_entered[index] || is_passed || (parent < index && is_entered[parent]);
                continue;
            }
            const LinedCode::CodeLine* line = code_.line_of(method, index);
            bool is_dead_end = is_passed || (line != nullptr && line->is_hit());
            method.body.for_each_successor(index, [&](Index next) { is_dead_end &= is_cold(method, next); });
            method.body.for_each_successor(index,
                                           [&](Index next) { is_entered[next] = is_entered[next] || is_dead_end; });
        }
        return is_entered;
    }

    [[nodiscard]] const Finding& finding_at(Spot spot, bool is_dead_end) const {
        const Code& method = code_.methods()[spot.method];
        const FlowNode begin = node_of(spot);
        if (is_passed_[method.end_of(spot.index)] ||
            (is_passed_[begin] && steps_[spot.method][spot.index] != Sure::nothing))
            return findings::deduced_covered;
        if (is_dead_end) return findings::may_have_thrown;
        if (marks_starts_ && !ways_.reaches(begin)) return findings::not_entered;
        if (is_unproven_[begin] || !ways_.reaches(begin)) return findings::line_missed;
        const LinedCode::CodeLine* line = code_.line_of(method, spot.index);
        return line != nullptr && line->is_hit() ? findings::line_entered : findings::not_counted;
    }

    [[nodiscard]] std::vector<Answer> answers_of(std::size_t position) const {
        const Code& method = code_.methods()[position];
        const std::vector<bool> is_dead_end = find_dead_ends(method);
        std::vector<Answer> answers;
        for (Index index = 0; index < method.body.size(); ++index) {
            const LinedCode::CodeLine* line = code_.line_of(method, index);
            const Answer answer{method.body[index].offset,
                                line != nullptr && line->is_hit() ? line->measured->branches : Branches::unknown,
                                &finding_at({position, index}, is_dead_end[index])};
            if (answers.empty() || answers.back().finding != answer.finding ||
                answers.back().branches != answer.branches)
                answers.push_back(answer);
        }
        return answers;
    }

    LinedCode code_;
    bool marks_starts_;
    std::vector<bool> is_passed_;    ///< By node.
    std::vector<bool> is_unproven_;  ///< At the beginning of an instruction: no probe of JaCoCo's after it fired.
    Dominators by_starts_;
    Dominators ways_;  ///< Of all runs that the report allows.
    std::vector<std::vector<Sure>> steps_;
};

EnteredFile::EnteredFile(const Measurement& measurement) { Solver(measurement).solve(*this); }

Finding EnteredFile::judge(std::span<const program::CodeLocation> copies) const {
    Finding finding = findings::class_not_in_report;
    for (const program::CodeLocation& copy : copies) {
        const auto method = answers_.find(copy.method);
        if (method == answers_.end()) return findings::method_not_in_report;
        const Answer& answer = *std::prev(std::ranges::upper_bound(method->second, copy.offset, {}, &Answer::offset));
        finding = stronger(finding, *answer.finding);
        finding.branches = answer.branches;
    }
    if (finding.rank != Rank::undecided || copies.size() == 1) return finding;
    const auto has_copy = [&](const std::vector<program::CodeLocation>& ran) {
        return std::ranges::find_first_of(ran, copies) != ran.end();
    };
    const auto settles_it = [&](const Alternatives& ways) { return std::ranges::all_of(ways, has_copy); };
    return std::ranges::any_of(alternatives_, settles_it) ? findings::deduced_covered : finding;
}

}  // namespace fika::coverage
