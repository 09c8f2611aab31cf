#include "measured_file.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "blocks.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::coverage {
namespace {

using classfile::Line;

constexpr Tally absent_line{Bounds::exactly(0), Bounds::exactly(0)};

/// The line that JaCoCo counts an instruction on. 0 if it has none.
struct Placement {
    Line line = 0;
    bool sure = true;  ///< Only some versions count code of line 0 with the line before it.
};

std::vector<Placement> place_on_lines(const dataflow::Body& body) {
    const classfile::LineTable table(body.file(), body.method());
    std::vector<Placement> placements(body.size());
    auto entry = table.entries().begin();
    Placement current;
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        for (; entry != table.entries().end() && entry->start <= body[index].offset; ++entry) {
            current = entry->line != 0 ? Placement{entry->line} : Placement{current.line, false};
        }
        placements[index] = current;
    }
    return placements;
}

/// With subroutines nothing is known of the probes: any instruction may have its own.
ProbeForest forest_of(const dataflow::Body& body) {
    if (!has_subroutines(body)) return place_probes(body);
    ProbeForest forest{std::vector(body.size(), ProbeForest::root), std::vector<dataflow::Index>(body.size())};
    std::iota(forest.probes.begin(), forest.probes.end(), 0);
    return forest;
}

/// JaCoCo replaces the counts of a Kotlin inline function, and of the objects in one, by one for each line, which is
/// green if any part of the line ran in any place that it was inlined into.
bool is_counted_by_line(const ListedMethod& listed, const ClassTraits& traits) {
    if (!traits.kotlin) return false;
    const std::string_view name = listed.method->name();
    return std::ranges::binary_search(traits.inline_functions, name.substr(0, name.find('$', 1))) ||
           listed.tally.total().most <= listed.method->line_table().entries().size();
}

bool is_of_kotlin(const Measurement& measurement) {
    return !measurement.classes.empty() && measurement.classes.front().type->file().source_file.ends_with(".kt");
}

bool names_regenerated_class(std::string_view name) { return contains(name, "$inlined$"); }

/// The lambda that such an object holds is counted by line, and may share a line with the code that makes it.
bool makes_regenerated_object(const dataflow::Body& body) {
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        if (names_regenerated_class(body.member(index).owner)) return true;
    }
    return false;
}

/// The first line in a report is the lowest on which anything is counted.
bool first_line_fits(Line reported, const std::vector<Placement>& placements, const std::vector<Counting>& counting) {
    bool found = false;
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const Line line = placements[index].line;
        if (line != 0 && line < reported && counting[index] == Counting::counted) return false;
        found |= line == reported;
    }
    return found;
}

}  // namespace

/// What is needed of a method again once the deduction is solved.
struct MeasuredFile::Draft {
    program::MethodId id;
    dataflow::Body body;
    ProbeForest forest;
    MethodCounting counting;
    CounterId counter;
    std::vector<BlockId> blocks;
    std::vector<CounterId> lines;
};

MeasuredFile::MeasuredFile(const Measurement& measurement) {
    for (const MeasuredLine& line : measurement.lines) {
        if (line.number == 0) continue;
        lines_[line.number] = deduction_.add_counter(line.tally);
        if (line.branches != Branches::unknown) branches_[lines_[line.number]] = line.branches;
    }
    std::vector<Draft> drafts;
    for (const MeasuredClass& measured : measurement.classes) {
        const ClassTraits traits(measured.type->file());
        for (const ListedMethod& listed : match_methods(measured, traits)) drafts.push_back(add_method(listed, traits));
    }
    if (is_of_kotlin(measurement)) {
        // A line whose code was inlined elsewhere counts as one instruction. And regenerated classes name the file of
        // an inline function, so they get its lines from a report of several modules.
        std::set<CounterId> with_code;
        for (const Draft& draft : drafts) with_code.insert(draft.lines.begin(), draft.lines.end());
        const bool is_borrowed = std::ranges::all_of(
            measurement.classes, [](const MeasuredClass& one) { return names_regenerated_class(one.type->name()); });
        for (const auto& [line, counter] : lines_) {
            if (is_borrowed || (!with_code.contains(counter) && deduction_.tally(counter).total().least <= 1))
                deduction_.leave_open(counter);
        }
    }
    check_lines();
    if (!deduction_.solve()) throw Mismatch("no run of this code gives the report's counts");
    for (const Draft& draft : drafts) finish(draft);
}

CounterId MeasuredFile::line_counter(Line line) {
    if (lines_.empty() || line == 0) return {};
    const auto [entry, is_new] = lines_.try_emplace(line);
    if (is_new) entry->second = deduction_.add_counter(absent_line);
    return entry->second;
}

MeasuredFile::Draft MeasuredFile::add_method(const ListedMethod& listed, const ClassTraits& traits) {
    const program::Method& method = *listed.method;
    Draft draft{method.id, dataflow::Body(method.owner->file(), *method.info)};
    draft.forest = forest_of(draft.body);
    draft.counting = classify_instructions(traits, draft.body);
    draft.counter = deduction_.add_counter(listed.tally);
    draft.blocks = add_blocks(draft.body, draft.forest, deduction_);
    draft.lines.resize(draft.body.size());

    const bool by_line = is_counted_by_line(listed, traits);
    const bool hands_lambda = traits.kotlin && makes_regenerated_object(draft.body);
    const bool open = by_line || has_subroutines(draft.body);
    const std::vector<Placement> placements = place_on_lines(draft.body);
    if (open || traits.kotlin) deduction_.leave_open(draft.counter);
    for (dataflow::Index index = 0; index < draft.body.size(); ++index) {
        const bool same_line = index > 0 && placements[index].line == placements[index - 1].line;
        const CounterId line = same_line ? draft.lines[index - 1] : line_counter(placements[index].line);
        draft.lines[index] = line;

        // Kotlin numbers inlined code past the end of the file, and JaCoCo leaves those lines out.
        const bool line_missing = line ? deduction_.tally(line) == absent_line : traits.kotlin;
        Counting& counting = draft.counting.instructions[index];
        const Bounds on_line = line ? deduction_.tally(line).total() : Bounds::exactly(0);
        const bool may_be_replaced = traits.kotlin && (on_line.most == 1 || (hands_lambda && on_line.least == 1));
        if (by_line || may_be_replaced || !listed.surely_listed ||
            (line_missing && (traits.kotlin || counting == Counting::merged))) {
            counting = std::max(counting, Counting::doubtful);
        }
        if (!placements[index].sure) counting = Counting::loose;
        deduction_.add_instruction(draft.blocks[index], draft.counter, counting);
        if (line) deduction_.add_instruction(draft.blocks[index], line, counting);
        if (line && (open || may_be_replaced)) deduction_.leave_open(line);
    }

    if (!deduction_.fits(draft.counter)) {
        throw Mismatch(fmt::format("the method {} has another number of instructions", method.name()));
    }
    const Line first_line = listed.first_line.value_or(0);
    if (first_line != 0 && !first_line_fits(first_line, placements, draft.counting.instructions)) {
        throw Mismatch(fmt::format("the method {} does not start on line {}", method.name(), first_line));
    }
    return draft;
}

void MeasuredFile::check_lines() const {
    for (const auto& [line, counter] : lines_) {
        if (!deduction_.fits(counter)) throw Mismatch(fmt::format("line {} has another number of instructions", line));
    }
}

void MeasuredFile::finish(const Draft& draft) {
    const dataflow::Body& body = draft.body;
    std::vector<bool> reachable(body.size(), true);
    const auto is = [&](Verdict verdict) {
        return [=, this](BlockId id) { return deduction_.verdict(id) == verdict; };
    };
    if (std::ranges::any_of(draft.blocks, is(Verdict::unknown))) {
        std::vector<bool> missed(body.size());
        std::transform(draft.blocks.begin(), draft.blocks.end(), missed.begin(), is(Verdict::uncovered));
        reachable = find_reachable(body, draft.forest, missed);
    }

    MethodFacts facts{draft.counter};
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        if (index == 0 || draft.blocks[index] != draft.blocks[index - 1] ||
            draft.lines[index] != draft.lines[index - 1]) {
            facts.stretches.push_back({body[index].offset, draft.blocks[index], draft.lines[index], !reachable[index]});
        }
    }
    const auto merged_and_green = [&](dataflow::Index index) {
        return draft.counting.instructions[index] == Counting::merged &&
               (is_green(draft.lines[index]) || is_green(draft.counter));
    };
    for (const std::vector<dataflow::Index>& group : draft.counting.finally_copies) {
        if (!std::ranges::all_of(group, merged_and_green)) continue;
        std::vector<classfile::Offset>& offsets = facts.copies_that_ran.emplace_back();
        for (const dataflow::Index index : group) offsets.push_back(body[index].offset);
    }
    methods_.emplace(draft.id, std::move(facts));
}

bool MeasuredFile::is_green(CounterId counter) const {
    return counter && deduction_.tally(counter).missed.most == 0 && deduction_.tally(counter).covered.most > 0;
}

Finding MeasuredFile::judge(std::span<const program::CodeLocation> copies) const {
    const std::lock_guard lock(mutex_);
    Finding finding = findings::class_not_in_report;
    std::vector<BlockId> blocks;
    for (const program::CodeLocation& copy : copies) {
        const auto found = methods_.find(copy.method);
        if (found == methods_.end()) {
            finding = stronger(finding, findings::method_not_in_report);
            continue;
        }
        const MethodFacts& method = found->second;
        const Stretch& stretch =
            *std::prev(std::ranges::upper_bound(method.stretches, copy.offset, {}, &Stretch::start));
        const auto is_asked = [&](classfile::Offset offset) {
            return std::ranges::find(copies, program::CodeLocation{copy.method, offset}) != copies.end();
        };
        const auto settles_it = [&](const std::vector<classfile::Offset>& group) {
            return group.front() == copy.offset && std::ranges::all_of(group, is_asked);
        };
        Verdict verdict = deduction_.verdict(stretch.block);
        if (verdict == Verdict::unknown &&
            (stretch.unreachable || deduction_.tally(method.counter).covered.most == 0)) {
            verdict = Verdict::uncovered;
        }
        if (std::ranges::any_of(method.copies_that_ran, settles_it)) verdict = Verdict::covered;
        finding = stronger(finding, explain(verdict, method, stretch));
        if (const Branches* branches = lookup(branches_, stretch.line)) finding.branches = *branches;
        blocks.push_back(stretch.block);
    }
    if (finding.rank == Rank::undecided && blocks.size() > 1 && deduction_.any_ran(blocks)) {
        return findings::deduced_covered;
    }
    return finding;
}

Finding MeasuredFile::explain(Verdict verdict, const MethodFacts& method, const Stretch& stretch) const {
    if (verdict == Verdict::covered) {
        if (is_green(stretch.line)) return findings::line_covered;
        return is_green(method.counter) ? findings::method_covered : findings::deduced_covered;
    }
    const Tally line = stretch.line ? deduction_.tally(stretch.line) : absent_line;
    if (verdict == Verdict::uncovered) {
        if (line.covered.most == 0 && line.missed.most > 0) return findings::line_missed;
        return deduction_.tally(method.counter).covered.most == 0 ? findings::method_missed : findings::deduced_missed;
    }
    if (!stretch.line) return is_green(method.counter) ? findings::not_counted : findings::method_partial;
    return line.covered.most > 0 && line.missed.most > 0 ? findings::line_partial : findings::not_counted;
}

}  // namespace fika::coverage
