#include "fika/evidence/coverage/unseen.hpp"

#include <algorithm>

#include "probes.hpp"

namespace fika::coverage {
namespace {

using classfile::Opcode;
using dataflow::Index;

/// Where execution can have gone on with no probe having fired since: at the entry, past an instruction that ran, and
/// in a handler of code that can have thrown.
class UnseenFinder {
public:
    UnseenFinder(const dataflow::Body& body, const MethodTrace& trace) : body_(body), trace_(trace) {
        found_.start.assign(body.size(), UnseenCode::none);
        found_.previous = found_.start;
    }

    UnseenCode find() && {
        if (body_.size() == 0 || !trace_.may_be_entered || has_subroutines(body_)) return std::move(found_);
        forest_ = place_probes(body_);
        spread_from(0);
        for (Index index = 0; index < body_.size(); ++index) {
            if (at(index) == Trace::begun) enter(index);
            if (may_have_run(index)) go_on_from(index);
        }
        for (const dataflow::TryRange& range : body_.try_ranges()) {
            for (Index index = range.start; index < range.end; ++index) {
                if (has_begun(index) && can_throw(body_, index)) spread_from(range.handler);
            }
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] Trace at(Index index) const { return trace_[body_[index].offset]; }
    [[nodiscard]] bool may_have_run(Index index) const {
        return at(index) == Trace::proven || at(index) == Trace::unknown;
    }
    [[nodiscard]] bool has_begun(Index index) const {
        return may_have_run(index) || found_.start[index] != UnseenCode::none;
    }

    void enter(Index start) {
        spread_from(start);
        found_.entered.push_back(start);
    }

    void go_on_from(Index index) {
        bool is_dead_end = at(index) == Trace::proven && !trace_.shows_probes;
        body_.for_each_successor(index, [&](Index next) { is_dead_end = is_dead_end && !may_have_run(next); });
        body_.for_each_successor(index, [&](Index next) {
            if (is_dead_end) enter(next);
            if (!trace_.shows_probes || forest_.parent[next] == index) spread_from(next);
        });
    }

    void spread_from(Index start) {
        if (has_begun(start)) return;
        found_.start[start] = start;
        for (std::vector<Index> pending{start}; !pending.empty();) {
            const Index index = pending.back();
            pending.pop_back();
            body_.for_each_successor(index, [&](Index next) {
                if (forest_.parent[next] != index || has_begun(next)) return;
                found_.start[next] = start;
                found_.previous[next] = index;
                pending.push_back(next);
            });
        }
    }

    const dataflow::Body& body_;
    const MethodTrace& trace_;
    ProbeForest forest_;
    UnseenCode found_;
};

/// Whether the instruction before a `getfield` loads `this`, which is never null.
bool follows_this(const dataflow::Body& body, Index index) {
    return !body.method().access.is_static() && body.is(index - 1, Opcode::aload) && body[index - 1].operand == 0;
}

}  // namespace

bool can_throw(const dataflow::Body& body, Index index) {
    const Opcode opcode = body[index].opcode;
    switch (opcode) {
        case Opcode::idiv:
        case Opcode::ldiv:
        case Opcode::irem:
        case Opcode::lrem: return true;
        case Opcode::getfield: return !follows_this(body, index);
        case Opcode::getstatic:
        case Opcode::putstatic: return body.member(index).owner != body.file().name;
        case Opcode::invokespecial: return body.member(index).owner != "java/lang/Object";
        case Opcode:: instanceof: return false;
        default:
            return is_between(opcode, Opcode::iaload, Opcode::saload) ||
                   is_between(opcode, Opcode::iastore, Opcode::sastore) ||
                   is_between(opcode, Opcode::putfield, Opcode::monitorenter) || opcode == Opcode::multianewarray;
    }
}

UnseenCode find_unseen_code(const dataflow::Body& body, const MethodTrace& trace) {
    return UnseenFinder(body, trace).find();
}

bool may_have_begun_unseen(const dataflow::Body& body, Index instruction, const MethodTrace& trace) {
    if (has_subroutines(body)) return true;
    const UnseenCode unseen = find_unseen_code(body, trace);
    if (unseen.start[instruction] == UnseenCode::none) return false;
    for (Index last = 0; last < body.size(); ++last) {
        // A probe stands before each `athrow`.
        if (unseen.start[last] != unseen.start[instruction] || body.is(last, Opcode::athrow) || !can_throw(body, last))
            continue;
        for (Index index = last; index != UnseenCode::none; index = unseen.previous[index]) {
            if (index == instruction) return true;
        }
    }
    return false;
}

}  // namespace fika::coverage
