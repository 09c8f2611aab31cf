// Three accounts of Java's arithmetic must agree: the constants, which the differential test checks against the JVM,
// the simplifier with its ranges, and the formulas for Z3. A path is called infeasible on the word of the last two.

#include "solver.hpp"

#include <cmath>
#include <random>
#include <thread>

#include <gtest/gtest.h>

#include "fika/support/process/interrupt.hpp"
#include "java_text.hpp"

namespace fika::symbolic {
namespace {

/// A term, and its value as computed from constants alone.
struct Sample {
    Term term;
    Term value;
};

Term same_bits(Term a, Term b) {
    const Sort bits = is_wide(a.sort()) ? Sort::int64 : Sort::int32;
    return is_float(a.sort()) ? equal(unary(Op::to_bits, bits, a), unary(Op::to_bits, bits, b)) : equal(a, b);
}

class Sampler {
public:
    explicit Sampler(std::uint64_t seed) : random_(seed) {}

    Sample number_of(Sort sort, unsigned levels) {
        if (levels == 0) return leaf(sort);
        const Sample a = number_of(sort, levels - 1);
        switch (below(6)) {
            case 0: {
                const Sample other = number_of(any_sort(), levels - 1);
                return {convert(other.term, sort), convert(other.value, sort)};
            }
            case 1: {
                const Sample test = condition(levels - 1);
                const Sample b = number_of(sort, below(levels));
                return {choose(test.term, a.term, b.term), test.value.is(1) ? a.value : b.value};
            }
            case 2: {
                const Op op =
                    is_float(sort)
                        ? one_of({Op::negate, Op::absolute, Op::square_root, Op::floor, Op::ceiling, Op::nearest})
                    : sort == Sort::int32 ? one_of({Op::negate, Op::to_byte, Op::to_char, Op::to_short})
                                          : Op::negate;
                return {unary(op, a.term), unary(op, a.value)};
            }
            default: {
                const Sample b = number_of(sort, below(levels));
                const auto op = static_cast<Op>(static_cast<unsigned>(Op::add) + below(is_float(sort) ? 5 : 11));
                const bool divides = op == Op::divide || op == Op::remainder;
                if (is_float(sort) ? op == Op::remainder && has_small_quotient(a.value, b.value).is(0)
                                   : divides && b.value.is(0))
                    return a;
                return {binary(op, a.term, b.term), binary(op, a.value, b.value)};
            }
        }
    }

    Sample condition(unsigned levels) {
        const Sort sort = any_sort();
        const Sample a = number_of(sort, levels);
        const Sample b = number_of(sort, below(levels + 1));
        const auto relation = one_of({equal, less, at_most});
        const Sample test{relation(a.term, b.term), relation(a.value, b.value)};
        if (levels == 0 || below(2) == 0) return test;
        const Sample other = condition(levels - 1);
        return {both(!test.term, other.term), both(!test.value, other.value)};
    }

    Terms terms;
    Model model;

private:
    unsigned below(unsigned end) { return random_() % end; }
    template <typename Choice>
    Choice one_of(std::initializer_list<Choice> choices) {
        return choices.begin()[below(choices.size())];
    }
    Sort any_sort() {
        return one_of({Sort::int32, Sort::int32, Sort::int32, Sort::int64, Sort::float32, Sort::float64});
    }

    Sample leaf(Sort sort) {
        const auto whole = one_of<std::int64_t>(
            {0, 1, -1, 2, 7, 31, 33, -128, 255, 65536, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX});
        Term value = number(sort, whole);
        if (is_float(sort) && below(2) == 0)
            value = real_number(sort, one_of<double>({-0.0, 0.5, -2.5, 1e-320, 1e30, INFINITY, NAN}));
        if (below(3) == 0) return {value, value};
        if (!seen_.empty() && below(2) == 0) {
            if (const Sample& again = seen_[below(seen_.size())]; again.term.sort() == sort) return again;
        }
        const char type =
            sort == Sort::int32 ? one_of({'I', 'I', 'B', 'C', 'S', 'Z'}) : "  IJFD"[static_cast<int>(sort)];
        value = narrowed(value, type);
        const Term input = terms.variable({"x", type}, std::ssize(seen_));
        model.set({input.node()->unknown}, value);
        return seen_.emplace_back(Sample{input, value});
    }

    std::mt19937_64 random_;
    std::vector<Sample> seen_;
};

TEST(Terms, SimplifyingKeepsTheValueAndRangesHoldIt) {
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        Sampler sampler(seed);
        PathCondition path;
        std::vector<Sample> samples;
        for (int round = 0; round < 6; ++round) {
            samples.push_back(sampler.number_of(round % 3 == 0 ? Sort::int64 : Sort::int32, round % 4));
            const Sample test = samples.emplace_back(sampler.condition(round % 3));
            path.add(test.value.is(1) ? test.term : !test.term);
        }
        for (const Sample& sample : samples) {
            ASSERT_EQ(Evaluator(sampler.terms, sampler.model)(sample.term), sample.value)
                << seed << ": " << java_text(sample.term);
            ASSERT_TRUE(range_of(sample.value).within(path.range(sample.term)))
                << seed << ": " << java_text(sample.term);
        }
    }
}

TEST(Z3, AllowsNoOtherValueThanJavaComputes) {
    constexpr unsigned rounds = 240;
    unsigned refuted = 0;
    Sampler sampler(1);
    Z3 z3;
    for (unsigned round = 0; round < rounds; ++round) {
        const Sample sample = sampler.number_of(static_cast<Sort>(2 + round % 4), 1 + round / 4 % 2);
        if (sample.term.is_constant()) continue;
        std::vector<Term> conditions;
        for (const Node* leaf : leaves_of({&sample.term, 1})) {
            const Term value = sampler.model[{leaf->unknown}];
            conditions.push_back(same_bits(Term(*leaf), value));
        }
        conditions.push_back(!same_bits(sample.term, sample.value));
        if (conditions.back().is_constant()) continue;
        std::vector<Assignment> values;
        const Satisfiable answer = z3.check(conditions, 30'000, Clock::time_point::max(), values);
        ASSERT_NE(answer, Satisfiable::yes) << java_text(sample.term);
        refuted += answer == Satisfiable::no ? 1 : 0;
    }
    EXPECT_GT(refuted, rounds / 2);
}

/// Factors a product of two large primes, with no bound on the work.
Satisfiable ask_what_takes_ages(Clock::time_point end) {
    Terms terms;
    const Term x = terms.variable({"x", 'J'}, 0);
    const Term y = terms.variable({"y", 'J'}, 0);
    const Term product = number(Sort::int64, std::int64_t{2'147'483'629} * 1'610'612'741);
    const std::array conditions{between(x, 2, INT32_MAX), between(y, 2, INT32_MAX),
                                equal(binary(Op::multiply, x, y), product)};
    std::vector<Assignment> values;
    return Z3().check(conditions, UINT32_MAX, end, values);
}

TEST(Z3, GivesUpAtItsDeadline) { EXPECT_EQ(ask_what_takes_ages(Clock::now()), Satisfiable::unknown); }

TEST(Z3, LeavesAnInterruptToTheProcess) {
    const process::InterruptScope scope;
    // The delay only makes it likely that the signal finds a query running. The test holds without it.
    const std::jthread user([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        std::raise(SIGINT);
    });
    EXPECT_EQ(ask_what_takes_ages(Clock::time_point::max()), Satisfiable::unknown);
    EXPECT_TRUE(process::interrupted());
}

TEST(Solver, AsksZ3OnlyWhereGuessingFailsAndOnlyOnce) {
    Terms terms;
    Solver solver(terms, Bounds().query, Clock::time_point::max());
    const Term x = terms.variable({"x"}, 0);
    const Term y = terms.variable({"y"}, 0);
    PathCondition path;
    ASSERT_EQ(solver.extend(path, less(x, y)), Satisfiable::yes);
    EXPECT_EQ(solver.queries(), 0);
    for (const char* other : {"a", "b"}) {
        PathCondition longer = path;
        ASSERT_EQ(solver.extend(longer, equal(terms.variable({other}, 0), int32(5))), Satisfiable::yes);
        EXPECT_EQ(solver.extend(longer, less(y, x)), Satisfiable::no);
        EXPECT_EQ(solver.queries(), 1);
    }
}

}  // namespace
}  // namespace fika::symbolic
