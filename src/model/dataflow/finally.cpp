// A `finally` block is compiled once into a handler, and once more for each way out of the `try`.

#include <algorithm>
#include <map>

#include "fika/input/classfile/line_table.hpp"
#include "twins.hpp"

namespace fika::dataflow {
namespace {

using classfile::Opcode;

/// Compilers shorten chains of jumps differently in each copy.
Index past_jumps(const Body& body, Index index) {
    for (Index steps = 0; steps < body.size(); ++steps) {
        if (body.is(index, Opcode::goto_)) {
            index = body.index_of(body[index].target());
        } else if (body.is(index, Opcode::nop)) {
            ++index;
        } else {
            break;
        }
    }
    return index;
}

/// Each copy has its own slots, jump targets and, from ecj, lambdas. Kotlin folds a local that is null in one copy.
bool are_alike(const classfile::Instruction& original, const classfile::Instruction& copy) {
    const Opcode opcode = original.opcode;
    if (opcode != copy.opcode) return opcode == Opcode::aload && copy.opcode == Opcode::aconst_null;
    return original.operand == copy.operand || is_load(opcode) || is_store(opcode) || is_jump(opcode) ||
           is_switch(opcode) || opcode == Opcode::iinc || opcode == Opcode::ret || opcode == Opcode::invokedynamic;
}

/// Walks a handler and the code at an exit side by side, along every path.
class Lockstep {
public:
    Lockstep(const Body& body, Index handler) : body_(body), handler_(handler) {
        for (const TryRange& range : body.try_ranges()) {
            if (range.covers(handler)) enclosing_.push_back(range.handler);
        }
    }

    /// Nothing unless the code at `exit` is a copy of the whole block.
    std::vector<Twins> match(Index exit) const {
        std::map<Index, Index> copy_of;
        bool rethrows = false;
        for (std::vector<Twins> pending{{handler_ + 1, exit}}; !pending.empty();) {
            const Index original = past_jumps(body_, pending.back().one);
            const Index copy = past_jumps(body_, pending.back().other);
            pending.pop_back();
            rethrows |= is_rethrow(original);
            // Where both leave by `break` or `continue`, they meet.
            if (is_rethrow(original) || original == copy) continue;
            if (std::max(original, copy) >= body_.size() || !are_alike(body_[original], body_[copy])) return {};
            const auto [known, is_new] = copy_of.emplace(original, copy);
            if (known->second != copy || (is_new && !follow(original, copy, pending))) return {};
        }
        std::vector<Twins> twins;
        twins.reserve(copy_of.size());
        for (const auto& [original, copy] : copy_of) twins.push_back({original, copy});
        // Without the rethrow this could be a catch-all, as Scala writes it, that ends like the code after it.
        if (!rethrows && !calls_share_lines(twins)) return {};
        return twins;
    }

private:
    [[nodiscard]] bool is_rethrow(Index index) const {
        return body_.is(handler_, Opcode::astore) && body_.is(index, Opcode::aload) &&
               body_[index].operand == body_[handler_].operand && body_.is(index + 1, Opcode::athrow);
    }

    bool follow(Index original, Index copy, std::vector<Twins>& pending) const {
        const auto add = [&](const std::vector<Index>& ones, const std::vector<Index>& others) {
            if (ones.size() != others.size()) return false;
            for (std::size_t at = 0; at < ones.size(); ++at) pending.push_back({ones[at], others[at]});
            return true;
        };
        add(inner_handlers(original), inner_handlers(copy));
        return add(successors(original), successors(copy));
    }

    [[nodiscard]] std::vector<Index> successors(Index index) const {
        std::vector<Index> all;
        const classfile::Instruction& instruction = body_[index];
        if (is_switch(instruction.opcode)) {
            // By key, since cases that share a target in one copy need not in another.
            for (const classfile::Offset target : jump_targets(body_.method().code.bytecode, instruction))
                all.push_back(body_.index_of(target));
        } else {
            body_.for_each_successor(index, [&](Index next) { all.push_back(next); });
        }
        return all;
    }

    /// Those of `try` statements within the block.
    [[nodiscard]] std::vector<Index> inner_handlers(Index index) const {
        std::vector<Index> handlers;
        for (const TryRange& range : body_.try_ranges()) {
            if (range.covers(index) && std::ranges::find(enclosing_, range.handler) == enclosing_.end()) {
                handlers.push_back(range.handler);
            }
        }
        return handlers;
    }

    [[nodiscard]] bool calls_share_lines(const std::vector<Twins>& twins) const {
        const classfile::LineTable lines(body_.file(), body_.method());
        return std::ranges::all_of(twins, [&](const Twins& pair) {
            return !is_method_call(body_[pair.one].opcode) ||
                   lines.line_at(body_[pair.one].offset) == lines.line_at(body_[pair.other].offset);
        });
    }

    const Body& body_;
    Index handler_;
    std::vector<Index> enclosing_;
};

}  // namespace

void add_finally_twins(const Body& body, const Region& region, std::vector<Twins>& twins) {
    const bool takes_exception = body.is(region.handler, Opcode::astore) || body.is(region.handler, Opcode::pop);
    if (!region.catches_any || !takes_exception) return;
    const Lockstep lockstep(body, region.handler);
    for (const Index exit : region.exits) {
        const std::vector<Twins> found = lockstep.match(exit);
        twins.insert(twins.end(), found.begin(), found.end());
    }
}

}  // namespace fika::dataflow
