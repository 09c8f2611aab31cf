#include <optional>
#include <utility>

#include "term.hpp"

namespace fika::symbolic {
namespace {

Term built(Op op, Sort sort, const Operands& operands) {
    for (const Term operand : operands) {
        if (!operand.is_constant()) return operand.node()->owner->make(op, sort, operands);
    }
    return compute(op, sort, operands);
}

/// An integer as `base + offset`.
struct Sum {
    Term base;
    Term offset;

    explicit Sum(Term term) : base(term), offset(number(term.sort(), 0)) {
        if (const Node* sum = term.as(Op::add); sum != nullptr && sum->operands[1].is_constant()) {
            base = sum->operands[0];
            offset = sum->operands[1];
        }
    }

    [[nodiscard]] bool cannot_overflow() const {
        const Range all = Range::of(base.sort());
        const std::int64_t by = offset.integer();
        return by >= 0 ? range_of(base).high <= all.high - by : range_of(base).low >= all.low - by;
    }
};

std::optional<Term> simpler_sum(Term a, Term b) {
    const Sum left(a);
    if (b.is_constant() && !left.offset.is(0)) return left.base + (left.offset + b);
    if (const Node* minus = a.as(Op::subtract); minus != nullptr && minus->operands[1] == b) return minus->operands[0];
    if (const Node* minus = b.as(Op::subtract); minus != nullptr && minus->operands[1] == a) return minus->operands[0];
    return std::nullopt;
}

std::optional<Term> simpler_difference(Term a, Term b) {
    if (b.is_constant()) return a + unary(Op::negate, b);
    if (Sum(a).base == Sum(b).base) return Sum(a).offset - Sum(b).offset;
    if (const Node* sum = a.as(Op::add)) {
        if (sum->operands[0] == b) return sum->operands[1];
        if (sum->operands[1] == b) return sum->operands[0];
    }
    if (const Node* minus = b.as(Op::subtract); minus != nullptr && minus->operands[0] == a) return minus->operands[1];
    return std::nullopt;
}

/// For `a` and `b` that are each 0 or 1.
Term logical(Op op, Term a, Term b) {
    const Term x = !equal(a, int32(0));
    const Term y = !equal(b, int32(0));
    return flag(op == Op::bit_and ? both(x, y) : op == Op::bit_or ? either(x, y) : choose(x, !y, y));
}

std::optional<Term> simpler_integer(Op op, Term a, Term b) {
    if (b.is(0)) return op == Op::multiply || op == Op::bit_and ? b : a;
    if (b.is(1) && (op == Op::multiply || op == Op::divide)) return a;
    if (op == Op::add) return simpler_sum(a, b);
    if (op == Op::subtract) return simpler_difference(a, b);
    if (op == Op::shift_right && b.is(1) && a.as(Op::twice) != nullptr) return a.node()->operands[0];
    if (op == Op::bit_and && b.is_constant() && std::has_single_bit(b.bits() + 1) &&
        range_of(a).within({0, b.integer()})) {
        return a;
    }
    if (op >= Op::bit_and && a.as(Op::choose) != nullptr && a.sort() == Sort::int32 && range_of(a).within({0, 1}) &&
        range_of(b).within({0, 1})) {
        return logical(op, a, b);
    }
    return std::nullopt;
}

/// A flag, or the result of `lcmp`: comparing it with a constant gives back the conditions inside.
bool is_short_choice(Term term, unsigned levels = 2) {
    if (term.is_constant()) return true;
    const Node* choice = term.as(Op::choose);
    return choice != nullptr && levels > 0 && choice->operands[1].is_constant() &&
           is_short_choice(choice->operands[2], levels - 1);
}

Term compared(Op op, Term a, Term b) {
    if (a.is_constant() != b.is_constant() && is_short_choice(a) && is_short_choice(b)) {
        const Operands& arms = (a.is_constant() ? b : a).node()->operands;
        const auto with = [&](Term arm) { return a.is_constant() ? compared(op, a, arm) : compared(op, arm, b); };
        return choose(arms[0], with(arms[1]), with(arms[2]));
    }
    return built(op, Sort::boolean, {a, b});
}

/// `a != b && a < b` and `a != b && !(a < b)`, which is how the JVM's three-way comparisons come apart.
std::optional<Term> simpler_order(Term first, Term second) {
    const Node* same = first.as(Op::not_) != nullptr ? (!first).as(Op::equal) : nullptr;
    const bool negated = second.as(Op::not_) != nullptr;
    const Node* order = (negated ? !second : second).as(Op::less);
    if (same == nullptr || order == nullptr) return std::nullopt;
    const Term a = order->operands[0];
    const Term b = order->operands[1];
    if (same->operands != Operands{a, b} && same->operands != Operands{b, a}) return std::nullopt;
    return negated ? !at_most(a, b) : second;
}

}  // namespace

Term binary(Op op, Term a, Term b) {
    if (a.is_constant() && b.is_constant()) return compute(op, a.sort(), {a, b});
    if (!is_float(a.sort())) {
        if (a.is_constant() && (op == Op::add || op == Op::multiply || op >= Op::bit_and)) std::swap(a, b);
        if (const std::optional<Term> simpler = simpler_integer(op, a, b)) return *simpler;
    }
    return built(op, a.sort(), {a, b});
}

Term unary(Op op, Sort sort, Term a) {
    if (op == Op::convert && a.sort() == sort) return a;
    if (op >= Op::to_byte && op <= Op::to_short &&
        range_of(a).within(Range::of_type(op == Op::to_byte   ? 'B'
                                          : op == Op::to_char ? 'C'
                                                              : 'S'))) {
        return a;
    }
    if (const Node* inner = a.as(Op::convert); inner != nullptr && op == Op::convert) {
        // This conversion undoes the one before it.
        const Term original = inner->operands[0];
        const bool is_exact = a.sort() == Sort::float64 ? !is_wide(sort) : a.sort() == Sort::int64 && !is_float(sort);
        if (original.sort() == sort && is_exact) return original;
    }
    return built(op, sort, {a});
}

Term narrowed(Term value, char letter) {
    switch (letter) {
        case 'Z': return binary(Op::bit_and, value, int32(1));
        case 'B': return unary(Op::to_byte, value);
        case 'C': return unary(Op::to_char, value);
        case 'S': return unary(Op::to_short, value);
        default: return value;
    }
}

Term equal(Term a, Term b) {
    if (a.is_constant()) std::swap(a, b);
    if (!a.is_constant() && !is_float(a.sort())) {
        const Sum left(a);
        if (left.base == Sum(b).base) return truth(left.offset == Sum(b).offset);
        if (b.is_constant() && !left.offset.is(0) && left.cannot_overflow()) return equal(left.base, b - left.offset);
    }
    return compared(Op::equal, a, b);
}

Term less(Term a, Term b) {
    if (a == b) return truth(false);
    if (a.sort() == Sort::int32 && a.is_constant() != b.is_constant()) {
        const Sum sum(a.is_constant() ? b : a);
        const std::int64_t bound = (a.is_constant() ? a : b).integer() - sum.offset.integer();
        if (!sum.offset.is(0) && sum.cannot_overflow() && int32(bound).integer() == bound) {
            return a.is_constant() ? less(int32(bound), sum.base) : less(sum.base, int32(bound));
        }
    }
    return compared(Op::less, a, b);
}

Term at_most(Term a, Term b) { return is_float(a.sort()) ? compared(Op::at_most, a, b) : !less(b, a); }

Term operator!(Term condition) {
    if (const Node* opposite = condition.as(Op::not_)) return opposite->operands[0];
    return built(Op::not_, Sort::boolean, {condition});
}

Term both(Term a, Term b) {
    if (a.is(0) || b.is(1) || a == b) return a;
    if (b.is(0) || a.is(1)) return b;
    if (const std::optional<Term> simpler = simpler_order(a, b)) return *simpler;
    return built(Op::and_, Sort::boolean, {a, b});
}

Term choose(Term condition, Term then, Term otherwise) {
    if (condition.is(1) || then == otherwise) return then;
    if (condition.is(0)) return otherwise;
    if (then.sort() == Sort::boolean) {
        if (then.is_constant()) return then.is(1) ? either(condition, otherwise) : both(!condition, otherwise);
        if (otherwise.is_constant()) return otherwise.is(1) ? either(!condition, then) : both(condition, then);
    }
    return built(Op::choose, then.sort(), {condition, then, otherwise});
}

Term has_small_quotient(Term a, Term b) {
    const Sort sort = a.sort();
    const Term limit = number(sort, std::int64_t{1} << (is_wide(sort) ? 53U : 24U));
    const Term is_large = at_most(binary(Op::multiply, unary(Op::absolute, b), limit), unary(Op::absolute, a));
    const Term is_infinite = equal(unary(Op::absolute, a), real_number(sort, __builtin_inf()));
    return either(!is_large, either(is_infinite, equal(b, number(sort, 0))));
}

}  // namespace fika::symbolic
