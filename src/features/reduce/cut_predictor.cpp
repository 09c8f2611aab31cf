#include "cut_predictor.hpp"

#include <algorithm>

#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {

using source::Arm;
using source::Lines;
using source::Part;
using source::PartId;

CutPredictor::CutPredictor(const Search& search, std::size_t file, const source::Structure& structure,
                           const Facts& facts)
    : search_(search), file_(file), parts_(structure.parts), facts_(facts), declarations_(parts_.size()) {
    HashMap<std::string_view, std::vector<PartId>> members;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
        const Part& part = parts_[PartId(at)];
        if (part.kind == Part::Kind::variable) continue;
        for (const std::string_view name : part.names) members[name].emplace_back(at);
    }
    for (const Declaration& declaration : facts.declarations) {
        const std::vector<PartId>* namesakes = lookup(members, std::string_view(declaration.name));
        if (namesakes == nullptr) continue;
        for (const PartId id : *namesakes) {
            const Part& part = parts_[id];
            if (part.kind != declaration.kind || (declaration.line != 0 && !part.lines.holds(declaration.line)))
                continue;
            declarations_[id].push_back(&declaration);
            // Not so a method, since a call may come to mean another, or one that the compiler supplies.
            if (part.kind == Part::Kind::field && declaration.need == Declaration::Need::certain &&
                namesakes->size() == 1 && part.lines.first == part.lines.last && !facts.is_ambient(declaration.name)) {
                needed_elsewhere_.push_back(part.lines.first);
            }
        }
    }
    if (std::ranges::count(facts.declarations, Declaration::Need::certain, &Declaration::need) > 0) {
        needed_elsewhere_.push_back(structure.package);
    }
    sort_unique(needed_elsewhere_);
}

bool CutPredictor::is_needed_elsewhere(Line line) const { return std::ranges::binary_search(needed_elsewhere_, line); }

Prediction CutPredictor::of(const Cut& cut, const Kept& kept) const {
    const auto takes_from = [&](const std::vector<Line>& lines) {
        return std::ranges::any_of(cut.spans, [&](Lines span) { return count_within(lines, span) > 0; });
    };
    const bool moves_the_trace = cut.spans.front().first <= facts_.numbered;
    if (!takes_from(kept) || takes_from(facts_.trace) || moves_the_trace) return Prediction::poor;

    switch (cut.kind) {
        case Cut::Kind::part: return of_part(cut.part, kept);
        case Cut::Kind::unwrap: return of_unwrap(cut, kept);
        case Cut::Kind::hollow: return of_hollow(cut, kept);
        case Cut::Kind::clause:
            if (!std::ranges::binary_search(kept, cut.arm->clause.first)) return Prediction::poor;
            // A handler that never ran may still be there for a checked exception.
            return cut.arm->kind != Arm::Kind::handler && !may_have_run(cut.arm->inner) ? Prediction::good
                                                                                        : Prediction::open;
        case Cut::Kind::line: break;
    }
    return Prediction::open;
}

Prediction CutPredictor::of_part(PartId id, const Kept& kept) const {
    const Part& part = parts_[id];
    const auto good_if = [](bool condition) { return condition ? Prediction::good : Prediction::open; };
    const auto is_empty = [&](const Arm& arm) { return count_within(kept, arm.inner) == 0; };
    switch (part.kind) {
        case Part::Kind::import: return good_if(part.names.front() != "*");
        case Part::Kind::hint: return Prediction::good;
        case Part::Kind::type:
        case Part::Kind::method:
        case Part::Kind::field: return of_member(id, kept);
        case Part::Kind::variable: return good_if(!part.has_effects || is_dead(id));
        case Part::Kind::constructor_call: return Prediction::open;
        case Part::Kind::selection: {
            const bool is_one_line = part.lines.first == part.lines.last;
            return good_if(is_dead(id) || (!is_one_line && std::ranges::all_of(part.arms, is_empty)));
        }
        case Part::Kind::exit:
        case Part::Kind::element:
        case Part::Kind::other: break;
    }
    return good_if(is_dead(id));
}

Prediction CutPredictor::of_member(PartId id, const Kept& kept) const {
    const Part& part = parts_[id];
    const bool is_idle = part.kind == Part::Kind::field || !may_have_run(part.lines);
    bool is_doubtful = false;
    bool lost_its_callers = false;
    for (const Declaration* declaration : declarations_[id]) {
        const bool used = is_used(*declaration, part.lines, kept);
        if (declaration->need == Declaration::Need::doubtful) {
            is_doubtful = true;
        } else if (declaration->need != Declaration::Need::none || (used && !declaration->overrides)) {
            return Prediction::poor;
        }
        lost_its_callers |= !declaration->uses.empty() && !used && !declaration->overrides;
    }
    return !is_doubtful && (is_idle || lost_its_callers) ? Prediction::good : Prediction::open;
}

Prediction CutPredictor::of_hollow(const Cut& cut, const Kept& kept) const {
    if (cut.exit != 0 && !std::ranges::binary_search(kept, cut.exit)) return Prediction::poor;
    if (is_dead(cut.part)) return Prediction::good;
    const bool unwraps_an_exit = cut.is_guarded && may_have_run({cut.exit, cut.exit});
    return cut.is_fallback || unwraps_an_exit ? Prediction::poor : Prediction::open;
}

Prediction CutPredictor::of_unwrap(const Cut& cut, const Kept& kept) const {
    const Part& part = parts_[cut.part];
    if (count_within(kept, cut.arm->inner) == 0 || !may_have_run(cut.arm->inner)) return Prediction::poor;
    // The condition that sent the run to an exit, or to its failure, is often the fault. Without it the failure would
    // remain, but not its explanation.
    const bool is_conditional = cut.arm->kind != Arm::Kind::body && cut.arm->kind != Arm::Kind::handler;
    if (is_conditional && (cut.arm->ends_in_exit || count_within(facts_.trace, cut.arm->inner) > 0)) {
        return Prediction::poor;
    }
    const bool always_takes_an_arm = part.arms.back().kind == Arm::Kind::otherwise;
    const auto arms_taken = std::ranges::count_if(part.arms, [&](const Arm& arm) { return may_have_run(arm.inner); });
    return always_takes_an_arm && arms_taken == 1 ? Prediction::good : Prediction::open;
}

bool CutPredictor::is_used(const Declaration& declaration, Lines own, const Kept& kept) const {
    return std::ranges::any_of(declaration.uses, [&](const Declaration::Use& use) {
        if (use.file == file_) return !own.holds(use.line) && std::ranges::binary_search(kept, use.line);
        const Kept& other = search_.best()[use.file];
        if (use.line != 0) return std::ranges::binary_search(other, use.line);
        return std::ranges::any_of(
            other, [&](Line line) { return contains(search_.files()[use.file].text(line), declaration.name); });
    });
}

bool CutPredictor::may_have_run(Lines lines) const {
    return facts_.code.empty() || count_within(facts_.ran, lines) > 0;
}

bool CutPredictor::is_dead(PartId id) const {
    // A part without instructions of its own shares the fate of the one around it.
    while (id && count_within(facts_.code, parts_[id].lines) == 0) id = parts_[id].parent;
    return id && !may_have_run(parts_[id].lines);
}

}  // namespace fika::reduce
