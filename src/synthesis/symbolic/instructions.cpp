
#include <algorithm>

#include "calls.hpp"
#include "heap.hpp"
#include "inputs.hpp"
#include "strings.hpp"

namespace fika::symbolic {
namespace {

int distance(Opcode first, Opcode opcode) { return static_cast<int>(opcode) - static_cast<int>(first); }

/// Most groups of opcodes go through int, long, float and double in turn.
Sort nth_sort(int position) { return static_cast<Sort>(static_cast<int>(Sort::int32) + position); }
Op nth_op(Op first, int position) { return static_cast<Op>(static_cast<int>(first) + position); }

void load_constant(Machine& m, const Step& step) {
    if (step.constant.is_set()) return m.push(step.constant);
    if (step.member.owner.empty()) return m.push(int32(interned(m, step.member.name)));
    m.push(int32(mirror(m, m.resolver.kind(step))));
}

/// The values that fill `slots` slots, the lowest first.
std::vector<Term> pop_slots(Machine& m, int slots) {
    std::vector<Term> values;
    for (; slots > 0; slots -= is_wide(values.front().sort()) ? 2 : 1) values.insert(values.begin(), m.pop());
    return values;
}

void duplicate(Machine& m, int position) {
    const std::vector<Term> copied = pop_slots(m, 1 + position / 3);
    const std::vector<Term> skipped = pop_slots(m, position % 3);
    for (const std::vector<Term>* values : {&copied, &skipped, &copied}) {
        for (const Term value : *values) m.push(value);
    }
}

void arithmetic(Machine& m, Op op, Sort sort) {
    Term b = m.pop(sort);
    Term a = m.pop(sort);
    if (!is_float(sort) && (op == Op::divide || op == Op::remainder) && m.decide(equal(b, number(sort, 0)))) {
        raise(m, "java/lang/ArithmeticException");
    }
    if (is_float(sort) && op == Op::remainder && !(a.is_constant() && b.is_constant()) &&
        !m.decide(has_small_quotient(a, b))) {
        m.pin(std::array{a, b}, "one value stood for all in a remainder of floats");
        a = m.value(a);
        b = m.value(b);
    }
    m.push(binary(op, a, b));
}

void shift(Machine& m, Op op, Sort sort) {
    const Term by = m.pop(Sort::int32);
    const Term value = m.pop(sort);
    // The JDK's strings turn every index into one of a byte in this way.
    const bool doubles = op == Op::shift_left && by.is(1) && sort == Sort::int32 && !m.frame().routine->in_project() &&
                         m.state.path.range(value).within({0, most_chars});
    m.push(doubles ? unary(Op::twice, value) : binary(op, value, by));
}

void convert_top(Machine& m, int position) {
    const int source = position / 3;
    const int target = position % 3 + (position % 3 >= source ? 1 : 0);
    m.push(convert(m.pop(nth_sort(source)), nth_sort(target)));
}

void compare(Machine& m, Sort sort, bool nan_is_less) {
    const Term b = m.pop(sort);
    const Term a = m.pop(sort);
    const Term order = nan_is_less ? choose(less(b, a), int32(1), int32(-1)) : choose(less(a, b), int32(-1), int32(1));
    m.push(choose(equal(a, b), int32(0), order));
}

void jump(Machine& m, const Step& step, std::uint32_t branch, std::uint32_t target) {
    Frame& frame = m.frame();
    frame.pc = target;
    if (!frame.routine->in_project() || frame.phase != Phase::test) return;
    branch += frame.routine->first_branch + step.first_branch;
    if (branch >= m.state.branches.size()) m.state.branches.resize(branch + 1);
    m.state.branches[branch] = true;
    if (m.goal_distance.is_hopeless(m.state)) throw Pruned{};
}

void jump_if(Machine& m, const Step& step, bool jumps) {
    jump(m, step, jumps ? 1 : 0, jumps ? step.operand : m.frame().pc + 1);
}

/// In the order of the opcodes: equal, not equal, less, at least, greater, at most.
void compare_and_jump(Machine& m, const Step& step, int relation, Term b) {
    const Term a = m.pop(Sort::int32);
    const Term condition = relation < 2 ? equal(a, b) : relation < 4 ? less(a, b) : less(b, a);
    jump_if(m, step, m.decide(condition) == (relation % 2 == 0));
}

void choose_case(Machine& m, const Step& step) {
    const Term key = m.pop(Sort::int32);
    for (std::uint32_t at = 0; at < step.cases.size(); ++at) {
        if (m.decide(equal(key, int32(step.cases[at].key)))) return jump(m, step, at + 1, step.cases[at].target);
    }
    jump(m, step, 0, step.operand);
}

void make_array(Machine& m, const Step& step) {
    std::vector<Term> lengths(std::max<std::int16_t>(step.extra, 1));
    for (std::size_t at = lengths.size(); at-- > 0;) lengths[at] = m.pop(Sort::int32);
    for (const Term length : lengths) {
        if (m.decide(less(length, int32(0)))) raise(m, "java/lang/NegativeArraySizeException");
    }
    m.push(int32(new_arrays(m, m.resolver.kind(step), lengths)));
}

void make_object(Machine& m, const Step& step) {
    const Kind& kind = m.resolver.kind(step);
    if (!kind.in_jdk()) initialise(m, kind);
    const Ref made = new_object(m, kind);
    if (step.extra == Step::stand_in) edit(m, made).role = Object::Role::stand_in;
    if (step.extra == Step::raised_by_jvm) edit(m, made).role = Object::Role::raised;
    m.push(int32(made));
}

Term pop_reference(Machine& m) {
    const Term reference = m.pop(Sort::int32);
    if (!reference.is_constant()) unsupported("a number is used as a reference");
    return reference;
}

Ref pop_object(Machine& m) { return require(m, pop_reference(m)); }

void use_field(Machine& m, const Step& step) {
    const Field& field = m.resolver.field(step);
    if (step.opcode == Opcode::getstatic) return m.push(get_static(m, field));
    if (step.opcode == Opcode::getfield) return m.push(get_field(m, pop_object(m), field));
    const Term value = m.pop(sort_of(field.letter()));
    if (step.opcode == Opcode::putstatic) return put_static(m, field, value);
    put_field(m, pop_object(m), field, value);
}

/// Executes an instruction that always goes on to the next one.
void compute_step(Machine& m, const Step& step) {
    const Opcode opcode = step.opcode;
    const auto from = [&](Opcode first) { return distance(first, opcode); };
    if (opcode == Opcode::nop) {
        if (step.operand < 0) unsupported("a constant is a method handle, or is computed");
    } else if (opcode == Opcode::ldc) {
        load_constant(m, step);
    } else if (is_load(opcode)) {
        m.push(m.local(step.operand));
    } else if (is_store(opcode)) {
        m.local(step.operand) = m.pop();
    } else if (opcode <= Opcode::saload) {
        const Term index = m.pop(Sort::int32);
        m.push(get_element(m, pop_object(m), index));
    } else if (opcode <= Opcode::sastore) {
        const Term value = m.pop();
        const Term index = m.pop(Sort::int32);
        put_element(m, pop_object(m), index, value);
    } else if (opcode <= Opcode::pop2) {
        pop_slots(m, 1 + from(Opcode::pop));
    } else if (opcode == Opcode::dup) {
        const Term value = m.pop();
        m.push(value);
        m.push(value);
    } else if (opcode <= Opcode::dup2_x2) {
        duplicate(m, from(Opcode::dup));
    } else if (opcode == Opcode::swap) {
        for (const Term value : {m.pop(), m.pop()}) m.push(value);
    } else if (opcode <= Opcode::drem) {
        arithmetic(m, nth_op(Op::add, from(Opcode::iadd) / 4), nth_sort(from(Opcode::iadd) % 4));
    } else if (opcode <= Opcode::dneg) {
        m.push(unary(Op::negate, m.pop(nth_sort(from(Opcode::ineg)))));
    } else if (opcode <= Opcode::lushr) {
        shift(m, nth_op(Op::shift_left, from(Opcode::ishl) / 2), nth_sort(from(Opcode::ishl) % 2));
    } else if (opcode <= Opcode::lxor) {
        arithmetic(m, nth_op(Op::bit_and, from(Opcode::iand) / 2), nth_sort(from(Opcode::iand) % 2));
    } else if (opcode == Opcode::iinc) {
        m.push(m.local(step.operand));
        m.local(step.operand) = m.pop(Sort::int32) + int32(step.extra);
    } else if (opcode <= Opcode::d2f) {
        convert_top(m, from(Opcode::i2l));
    } else if (opcode <= Opcode::i2s) {
        m.push(unary(nth_op(Op::to_byte, from(Opcode::i2b)), m.pop(Sort::int32)));
    } else if (opcode <= Opcode::dcmpg) {
        compare(m, nth_sort(1 + (from(Opcode::lcmp) + 1) / 2), from(Opcode::lcmp) % 2 == 1);
    } else if (is_field_access(opcode)) {
        use_field(m, step);
    } else if (opcode == Opcode::new_) {
        make_object(m, step);
    } else if (opcode == Opcode::multianewarray) {
        make_array(m, step);
    } else if (opcode == Opcode::arraylength) {
        m.push(m.settled(object(m, pop_object(m)).length));
    } else if (opcode == Opcode::checkcast) {
        const Term reference = pop_reference(m);
        if (!reference.is(0)) check_cast(m, reference, m.resolver.kind(step));
        m.push(reference);
    } else if (opcode == Opcode:: instanceof) {
        const Term reference = pop_reference(m);
        m.push(int32(!is_null(m, reference) && is_instance(m, reference, m.resolver.kind(step)) ? 1 : 0));
    } else if (is_null(m, pop_reference(m))) {
        // With one thread, that is all that entering or leaving a monitor can do.
        raise(m, "java/lang/NullPointerException");
    }
}

}  // namespace

void execute(Machine& m, const Step& step) {
    const Opcode opcode = step.opcode;
    step.has_run = true;
    if (step.is_goal && m.frame().phase != Phase::set_up) reach_goal(m, step);
    if (is_between(opcode, Opcode::ifeq, Opcode::ifle)) {
        compare_and_jump(m, step, distance(Opcode::ifeq, opcode), int32(0));
    } else if (is_between(opcode, Opcode::if_icmpeq, Opcode::if_icmple)) {
        compare_and_jump(m, step, distance(Opcode::if_icmpeq, opcode), m.pop(Sort::int32));
    } else if (opcode == Opcode::if_acmpeq || opcode == Opcode::if_acmpne) {
        const Term b = pop_reference(m);
        jump_if(m, step, m.decide(identical(m, pop_reference(m), b)) == (opcode == Opcode::if_acmpeq));
    } else if (opcode == Opcode::ifnull || opcode == Opcode::ifnonnull) {
        jump_if(m, step, is_null(m, pop_reference(m)) == (opcode == Opcode::ifnull));
    } else if (opcode == Opcode::goto_ || opcode == Opcode::jsr) {
        if (opcode == Opcode::jsr) m.push(int32(m.frame().pc + 1));
        m.frame().pc = step.operand;
    } else if (opcode == Opcode::ret) {
        if (m.local(step.operand).bits() >= m.frame().routine->steps.size())
            unsupported("a subroutine returns nowhere");
        m.frame().pc = m.local(step.operand).bits();
    } else if (is_switch(opcode)) {
        choose_case(m, step);
    } else if (is_return(opcode)) {
        leave(m, opcode == Opcode::return_ ? Term() : m.pop());
    } else if (is_method_call(opcode)) {
        invoke(m, step);
    } else if (opcode == Opcode::invokedynamic) {
        invoke_dynamic(m, step);
    } else if (opcode == Opcode::athrow) {
        unwind(m, pop_object(m));
    } else {
        compute_step(m, step);
        ++m.frame().pc;
    }
}

}  // namespace fika::symbolic
