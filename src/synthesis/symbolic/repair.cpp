#include "repair.hpp"

#include <algorithm>
#include <cmath>

namespace fika::symbolic {
namespace {

/// Lists single changes to the model that might give a term a wanted value.
class Inverter {
public:
    explicit Inverter(const Evaluator& now) : now_(now) {}

    std::vector<Assignment> changes;

    void aim(Term term, Term wanted) {
        const Node* node = term.node();
        if (node == nullptr || effort_ == 0 || changes.size() >= 8 || now_(term) == wanted) return;
        if (!is_float(node->sort) && !range_of(wanted).within(node->range)) return;
        --effort_;
        const auto& [a, b, c] = node->operands;
        switch (node->op) {
            case Op::variable:
            case Op::element: return changes.push_back({now_.cell_of(*node), wanted});
            case Op::not_: return aim(a, !wanted);
            case Op::and_:
                aim(a, wanted);
                if (wanted.is(0) || now_(a).is(1)) aim(b, wanted);
                return;
            case Op::choose:
                aim(now_(a).is(1) ? b : c, wanted);
                if (const Term other = now_(a).is(1) ? c : b; !other.is_constant() || other == wanted) aim(a, !now_(a));
                return;
            case Op::equal:
            case Op::less:
            case Op::at_most:
                aim_comparison(node->op, wanted.is(1), a, now_(b), -1);
                return aim_comparison(node->op, wanted.is(1), b, now_(a), 1);
            default: return aim_arithmetic(*node, wanted);
        }
    }

private:
    /// `lower` is the way in which `side` has to leave `other` to make a strict order true.
    void aim_comparison(Op op, bool holds, Term side, Term other, int lower) {
        const Term step = number(other.sort(), lower);
        if (holds == (op != Op::less)) aim(side, other);
        if (op == Op::equal && !holds) aim(side, other - step);
        if (op == Op::equal ? !holds : holds) aim(side, other + step);
        if (op != Op::equal && !holds) aim(side, other - step);
        if (!holds && is_float(other.sort())) aim(side, real_number(other.sort(), std::nan("")));
    }

    void aim_arithmetic(const Node& node, Term wanted) {
        const Term a = node.operands[0];
        const Term b = node.operands[1];
        const Term x = now_(a);
        const Term y = now_(b);
        const auto aim_both = [&](Op inverse) {
            aim(a, binary(inverse, wanted, y));
            aim(b, binary(inverse, wanted, x));
        };
        switch (node.op) {
            case Op::add: return aim_both(Op::subtract);
            case Op::bit_xor: return aim_both(Op::bit_xor);
            case Op::multiply: aim_both(Op::divide); return aim(a, number(a.sort(), 1));
            case Op::subtract: aim(a, wanted + y); return aim(b, x - wanted);
            case Op::divide: return aim(a, binary(Op::multiply, wanted, y));
            case Op::shift_left: return aim(a, binary(Op::shift_right, wanted, y));
            case Op::shift_right:
            case Op::shift_unsigned: return aim(a, binary(Op::shift_left, wanted, y));
            case Op::negate: return aim(a, unary(Op::negate, wanted));
            case Op::to_bits: return aim(a, unary(Op::from_bits, a.sort(), wanted));
            case Op::convert: return aim(a, convert(wanted, a.sort()));
            case Op::from_bits:
            case Op::twice: return;
            default:
                // The others leave some values as they are.
                aim(a, wanted);
                if (node.op == Op::bit_and && a.sort() == Sort::int32) aim(a, unary(Op::to_byte, wanted));
                if (b.is_set()) aim(b, wanted);
        }
    }

    const Evaluator& now_;
    unsigned effort_ = 64;
};

class Repair {
public:
    Repair(Terms& terms, std::span<const Term> conditions, Model& model)
        : terms_(terms), conditions_(conditions), model_(model) {}

    bool run() {
        const Evaluator now(terms_, model_);
        const auto broken =
            std::find_if(conditions_.rbegin(), conditions_.rend(), [&](Term each) { return now(each).is(0); });
        if (broken == conditions_.rend()) return true;
        Inverter inverter(now);
        inverter.aim(*broken, truth(true));
        return std::ranges::any_of(inverter.changes, [&](const Assignment& change) { return run_with(change); });
    }

private:
    bool run_with(const Assignment& change) {
        if (attempts_ == 0 || std::ranges::count(changed_, change.cell) > 1) return false;
        --attempts_;
        const Term before = model_[change.cell];
        model_.set(change.cell, change.value);
        changed_.push_back(change.cell);
        if (run()) return true;
        changed_.pop_back();
        model_.set(change.cell, before);
        return false;
    }

    Terms& terms_;
    std::span<const Term> conditions_;
    Model& model_;
    std::vector<Cell> changed_;
    unsigned attempts_ = 40;
};

/// The simplest value comes first.
std::vector<Term> simple_values(const Unknown& unknown, Term value) {
    const Sort sort = value.sort();
    std::vector<Term> values;
    if (unknown.type == 'C') {
        for (const char16_t letter : std::u16string_view(u"abcA01 -x\u00e9\u4e00")) values.push_back(int32(letter));
        return values;
    }
    for (const int small : {0, 1, -1, 2, 3}) {
        if (Range{small, small}.within(Range::of_type(unknown.type))) values.push_back(number(sort, small));
    }
    if (is_float(sort)) {
        const double real = value.real();
        for (const double near : {0.5, -0.5, 10.0, -10.0, 1000.0, std::round(real), std::round(real * 1000) / 1000}) {
            values.push_back(real_number(sort, near));
        }
    }
    return values;
}

}  // namespace

bool repair(Terms& terms, std::span<const Term> conditions, Model& model) {
    return Repair(terms, conditions, model).run();
}

bool sweep(Terms& terms, std::span<const Term> conditions, const Node& leaf, Range values, Model& model) {
    const Cell cell = Evaluator(terms, model).cell_of(leaf);
    const Term before = model[cell];
    for (std::int64_t offset = 0; offset <= values.high - values.low; ++offset) {
        model.set(cell, number(leaf.sort, values.low + offset));
        if (Evaluator(terms, model).satisfies(conditions)) return true;
    }
    model.set(cell, before);
    return false;
}

void shrink(Terms& terms, std::span<const Term> conditions, Model& model) {
    for (const Node* leaf : leaves_of(conditions)) {
        const Cell cell = Evaluator(terms, model).cell_of(*leaf);
        const auto accepts = [&](Term value) {
            const Term before = model[cell];
            if (value == before) return true;
            model.set(cell, value);
            if (Evaluator(terms, model).satisfies(conditions)) return true;
            model.set(cell, before);
            return false;
        };
        if (cell.unknown->start.is_set() && accepts(cell.unknown->start)) continue;
        if (std::ranges::any_of(simple_values(*cell.unknown, model[cell]), accepts) || is_float(leaf->sort)) continue;
        // Bisect, as if all values between this one and the default that fail lay together.
        for (std::int64_t failing = cell.unknown->type == 'C' ? 'a' : 0;;) {
            const std::int64_t middle = failing + (model[cell].integer() - failing) / 2;
            if (middle == failing) break;
            if (!accepts(number(leaf->sort, middle))) failing = middle;
        }
    }
}

}  // namespace fika::symbolic
