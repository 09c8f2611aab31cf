#include "cuts.hpp"

#include <algorithm>
#include <tuple>

namespace fika::reduce {
namespace {

using source::Arm;
using source::Lines;
using source::Part;
using source::PartId;

class CutLister {
public:
    explicit CutLister(const source::Structure& structure) : parts_(structure.parts), children_(parts_.size()) {
        std::vector<PartId> outermost;
        for (std::size_t at = 0; at < parts_.size(); ++at) {
            const PartId parent = parts_[PartId(at)].parent;
            (parent ? children_[parent] : outermost).emplace_back(at);
        }
        add_all(outermost);
    }

    std::vector<Cut> take() && { return std::move(cuts_); }

private:
    /// Methods come in the file's order, which tends to put callers first. All else comes from the last up.
    void add_all(const std::vector<PartId>& siblings) {
        for (const PartId id : siblings) {
            if (parts_[id].kind == Part::Kind::method) add(id);
        }
        std::for_each(siblings.rbegin(), siblings.rend(), [&](PartId id) {
            if (parts_[id].kind != Part::Kind::method) add(id);
        });
    }

    void add(PartId id) {
        const Part& part = parts_[id];
        if (part.owns_lines) cuts_.push_back({Cut::Kind::part, id, {part.lines}});
        const bool is_method = part.kind == Part::Kind::method;
        if (is_method && !part.arms.empty()) add_hollows(id, part.arms[0].inner);
        add_all(children_[id]);
        if (is_method || !part.owns_lines) return;
        for (const Arm& arm : part.arms) {
            Cut unwrap{Cut::Kind::unwrap, id, around(arm.inner, part.lines), &arm};
            // What follows an exit would be unreachable.
            if (arm.ends_in_exit) unwrap.spans.push_back(part.rest);
            if (arm.inner.first <= arm.inner.last) cuts_.push_back(std::move(unwrap));
        }
        for (const Arm& arm : part.arms) {
            if (arm.clause.first != 0) cuts_.push_back({Cut::Kind::clause, id, {arm.clause}, &arm});
        }
    }

    void add_hollows(PartId method, Lines body) {
        if (!parts_[method].returns_value) {
            for (const PartId child : children_[method]) {
                if (parts_[child].kind == Part::Kind::constructor_call) body = parts_[child].rest;
            }
            cuts_.push_back({Cut::Kind::hollow, method, {body}});
            return;
        }
        std::vector<const Part*> exits;
        collect_exits(method, exits);
        std::ranges::stable_sort(exits, {}, [](const Part* exit) {
            return std::tuple(exit->lines.last - exit->lines.first, exit->names_used);
        });
        for (const Part* exit : exits) {
            cuts_.push_back({.kind = Cut::Kind::hollow,
                             .part = method,
                             .spans = around(exit->lines, body),
                             .exit = exit->lines.first,
                             .is_fallback = exit != exits.front() && exit->lines.last != body.last,
                             .is_guarded = exit->parent != method});
        }
    }

    /// Those below a declaration, an exit or a statement without arms belong to a lambda or to another class.
    void collect_exits(PartId id, std::vector<const Part*>& exits) const {
        for (const PartId child : children_[id]) {
            const Part& part = parts_[child];
            const bool is_case = parts_[id].kind == Part::Kind::selection && !parts_[id].arms.empty() &&
                                 parts_[id].arms[0].kind == Arm::Kind::switch_case;
            if (part.kind == Part::Kind::exit && part.owns_lines) exits.push_back(&part);
            if (part.kind != Part::Kind::method && (!part.arms.empty() || is_case)) collect_exits(child, exits);
        }
    }

    static std::vector<Lines> around(Lines inner, Lines outer) {
        return {{outer.first, inner.first - 1}, {inner.last + 1, outer.last}};
    }

    const IdVector<PartId, Part>& parts_;
    IdVector<PartId, std::vector<PartId>> children_;
    std::vector<Cut> cuts_;
};

}  // namespace

bool Cut::holds(Line line) const {
    return std::ranges::any_of(spans, [&](Lines span) { return span.holds(line); });
}

Kept Cut::applied_to(Kept kept) const {
    for (const Lines span : spans) {
        if (span.first > span.last) continue;
        kept.erase(std::ranges::lower_bound(kept, span.first), std::ranges::upper_bound(kept, span.last));
    }
    return kept;
}

std::vector<Cut> cuts_of_parts(const source::Structure& structure) { return CutLister(structure).take(); }

std::vector<Cut> cuts_of_lines(const source::Structure& structure, Line line_count) {
    std::vector<bool> is_covered(line_count + 2);
    for (const Line line : structure.filler) is_covered[line] = true;
    for (const Part& part : structure.parts) {
        if (part.owns_lines && part.lines.first == part.lines.last) is_covered[part.lines.first] = true;
    }
    std::vector<Cut> cuts;
    for (Line line = line_count; line > 0; --line) {
        if (!is_covered[line] && line != structure.package) cuts.push_back({.spans = {{line, line}}});
    }
    return cuts;
}

std::size_t count_within(const std::vector<Line>& lines, Lines span) {
    if (span.first > span.last) return 0;
    return static_cast<std::size_t>(std::ranges::upper_bound(lines, span.last) -
                                    std::ranges::lower_bound(lines, span.first));
}

}  // namespace fika::reduce
