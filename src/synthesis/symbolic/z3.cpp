#include "z3.hpp"

#include <algorithm>

#include "z3_watchdog.hpp"

namespace fika::symbolic {
namespace {

unsigned width_of(Sort sort) { return is_wide(sort) ? 64 : 32; }

/// How many bits an input really has.
unsigned width_of(const Unknown& unknown) {
    const Range range = Range::of_type(unknown.type);
    if (is_float(sort_of(unknown.type))) return width_of(sort_of(unknown.type));
    return std::bit_width(static_cast<std::uint64_t>(range.high)) + (range.low < 0 ? 1 : 0);
}

/// Java's operations in the theories of bit-vectors, floats and arrays. constants.cpp says the same for constants.
class Encoder {
public:
    explicit Encoder(Z3_context context) : z_(context) {}

    Z3_ast operator()(Term term) {
        const Node* node = term.node();
        if (node == nullptr) return constant(term);
        if (encoded_.size() <= node->id) encoded_.resize(node->id + 1);
        if (encoded_[node->id] == nullptr) {
            Z3_ast result = node->unknown != nullptr ? widened(*node) : operation(*node);
            encoded_[node->id] = result;
        }
        return encoded_[node->id];
    }

    /// Every input is a bit-vector of its own width, a float too.
    Z3_ast bits_of_input(const Node& leaf) {
        Z3_symbol name = z3().mk_int_symbol(z_, static_cast<int>(leaf.unknown->id));
        Z3_sort bits = z3().mk_bv_sort(z_, width_of(*leaf.unknown));
        if (leaf.op == Op::variable) return z3().mk_const(z_, name, bits);
        Z3_ast array = z3().mk_const(z_, name, z3().mk_array_sort(z_, z3().mk_bv_sort(z_, 32), bits));
        return z3().mk_select(z_, array, (*this)(leaf.operands[0]));
    }

private:
    Z3_sort float_sort(Sort sort) { return is_wide(sort) ? z3().mk_fpa_sort_64(z_) : z3().mk_fpa_sort_32(z_); }
    Z3_ast bits(std::uint64_t value, unsigned width) {
        return z3().mk_unsigned_int64(z_, value << (64 - width) >> (64 - width), z3().mk_bv_sort(z_, width));
    }
    Z3_ast ite(Z3_ast condition, Z3_ast then, Z3_ast otherwise) { return z3().mk_ite(z_, condition, then, otherwise); }

    Z3_ast constant(Term term) {
        if (term.sort() == Sort::boolean) return term.is(1) ? z3().mk_true(z_) : z3().mk_false(z_);
        Z3_ast value = bits(term.bits(), width_of(term.sort()));
        return is_float(term.sort()) ? z3().mk_fpa_to_fp_bv(z_, value, float_sort(term.sort())) : value;
    }

    Z3_ast widened(const Node& leaf) {
        Z3_ast value = bits_of_input(leaf);
        if (leaf.sort == Sort::boolean) return z3().mk_eq(z_, value, bits(1, 1));
        if (is_float(leaf.sort)) return z3().mk_fpa_to_fp_bv(z_, value, float_sort(leaf.sort));
        const unsigned missing = width_of(leaf.sort) - width_of(*leaf.unknown);
        if (missing == 0) return value;
        return leaf.range.low < 0 ? z3().mk_sign_ext(z_, missing, value) : z3().mk_zero_ext(z_, missing, value);
    }

    Z3_ast operation(const Node& node) {
        const Sort from = node.operands[0].sort();
        Z3_ast a = (*this)(node.operands[0]);
        Z3_ast b = node.operands[1].is_set() ? (*this)(node.operands[1]) : nullptr;
        switch (node.op) {
            case Op::not_: return z3().mk_not(z_, a);
            case Op::and_: return z3().mk_and(z_, 2, std::array{a, b}.data());
            case Op::choose: return ite(a, b, (*this)(node.operands[2]));
            case Op::convert: return converted(a, from, node.sort);
            case Op::from_bits: return z3().mk_fpa_to_fp_bv(z_, a, float_sort(node.sort));
            default: return is_float(from) ? on_floats(node.op, from, a, b) : on_integers(node, a, b);
        }
    }

    Z3_ast on_integers(const Node& node, Z3_ast a, Z3_ast b) {
        const auto distance = [&] {
            const unsigned kept = is_wide(node.sort) ? 6 : 5;
            return z3().mk_zero_ext(z_, width_of(node.sort) - kept, z3().mk_extract(z_, kept - 1, 0, b));
        };
        switch (node.op) {
            case Op::add: return z3().mk_bvadd(z_, a, b);
            case Op::subtract: return z3().mk_bvsub(z_, a, b);
            case Op::multiply: return z3().mk_bvmul(z_, a, b);
            case Op::divide: return z3().mk_bvsdiv(z_, a, b);
            case Op::remainder: return z3().mk_bvsrem(z_, a, b);
            case Op::shift_left: return z3().mk_bvshl(z_, a, distance());
            case Op::shift_right: return z3().mk_bvashr(z_, a, distance());
            case Op::shift_unsigned: return z3().mk_bvlshr(z_, a, distance());
            case Op::bit_and: return z3().mk_bvand(z_, a, b);
            case Op::bit_or: return z3().mk_bvor(z_, a, b);
            case Op::bit_xor: return z3().mk_bvxor(z_, a, b);
            case Op::negate: return z3().mk_bvneg(z_, a);
            case Op::to_byte: return z3().mk_sign_ext(z_, 24, z3().mk_extract(z_, 7, 0, a));
            case Op::to_char: return z3().mk_zero_ext(z_, 16, z3().mk_extract(z_, 15, 0, a));
            case Op::to_short: return z3().mk_sign_ext(z_, 16, z3().mk_extract(z_, 15, 0, a));
            case Op::twice: return z3().mk_bvshl(z_, a, bits(1, 32));
            case Op::equal: return z3().mk_eq(z_, a, b);
            default: return z3().mk_bvslt(z_, a, b);
        }
    }

    Z3_ast on_floats(Op op, Sort sort, Z3_ast a, Z3_ast b) {
        Z3_ast nearest = z3().mk_fpa_rne(z_);
        switch (op) {
            case Op::add: return z3().mk_fpa_add(z_, nearest, a, b);
            case Op::subtract: return z3().mk_fpa_sub(z_, nearest, a, b);
            case Op::multiply: return z3().mk_fpa_mul(z_, nearest, a, b);
            case Op::divide: return z3().mk_fpa_div(z_, nearest, a, b);
            case Op::remainder: return float_remainder(sort, a, b);
            case Op::negate: return z3().mk_fpa_neg(z_, a);
            case Op::absolute: return z3().mk_fpa_abs(z_, a);
            case Op::square_root: return z3().mk_fpa_sqrt(z_, nearest, a);
            case Op::floor: return z3().mk_fpa_round_to_integral(z_, z3().mk_fpa_rtn(z_), a);
            case Op::ceiling: return z3().mk_fpa_round_to_integral(z_, z3().mk_fpa_rtp(z_), a);
            case Op::nearest: return z3().mk_fpa_round_to_integral(z_, nearest, a);
            case Op::to_bits:
                return ite(z3().mk_fpa_is_nan(z_, a), bits(real_number(sort, __builtin_nan("")).bits(), width_of(sort)),
                           z3().mk_fpa_to_ieee_bv(z_, a));
            case Op::equal: return z3().mk_fpa_eq(z_, a, b);
            case Op::less: return z3().mk_fpa_lt(z_, a, b);
            default: return z3().mk_fpa_leq(z_, a, b);
        }
    }

    /// Java truncates the quotient, where IEEE's remainder rounds it. While the quotient's whole part fits the
    /// significand, it is exact, and so is the rest in a format of twice the precision.
    Z3_ast float_remainder(Sort sort, Z3_ast a, Z3_ast b) {
        Z3_ast down = z3().mk_fpa_rtz(z_);
        const auto wide = [&](Z3_ast value) {
            Z3_sort larger = is_wide(sort) ? z3().mk_fpa_sort_128(z_) : z3().mk_fpa_sort_64(z_);
            return z3().mk_fpa_to_fp_float(z_, down, value, larger);
        };
        Z3_ast quotient = z3().mk_fpa_round_to_integral(z_, down, z3().mk_fpa_div(z_, down, a, b));
        Z3_ast rest = z3().mk_fpa_sub(z_, down, wide(a), z3().mk_fpa_mul(z_, down, wide(quotient), wide(b)));
        Z3_ast size = z3().mk_fpa_abs(z_, z3().mk_fpa_to_fp_float(z_, down, rest, float_sort(sort)));
        return ite(z3().mk_fpa_lt(z_, z3().mk_fpa_abs(z_, a), z3().mk_fpa_abs(z_, b)), a,
                   ite(z3().mk_fpa_is_negative(z_, a), z3().mk_fpa_neg(z_, size), size));
    }

    Z3_ast converted(Z3_ast a, Sort from, Sort to) {
        if (is_float(to)) {
            const auto make = is_float(from) ? z3().mk_fpa_to_fp_float : z3().mk_fpa_to_fp_signed;
            return make(z_, z3().mk_fpa_rne(z_), a, float_sort(to));
        }
        if (!is_float(from)) return is_wide(to) ? z3().mk_sign_ext(z_, 32, a) : z3().mk_extract(z_, 31, 0, a);
        // Java saturates, where the theory leaves the result open.
        const Range range = Range::of(to);
        Z3_ast result = z3().mk_fpa_to_sbv(z_, z3().mk_fpa_rtz(z_), a, width_of(to));
        result =
            ite(z3().mk_fpa_leq(z_, a, constant(number(from, range.low))), constant(number(to, range.low)), result);
        result =
            ite(z3().mk_fpa_geq(z_, a, constant(number(from, range.high))), constant(number(to, range.high)), result);
        return ite(z3().mk_fpa_is_nan(z_, a), constant(number(to, 0)), result);
    }

    Z3_context z_;
    std::vector<Z3_ast> encoded_;
};

Z3_context new_context() {
    Z3_config config = z3().mk_config();
    Z3_context context = z3().mk_context(config);
    z3().del_config(config);
    // Without a handler, a query that Z3 gives up on is `unknown`, and does not end the process.
    z3().set_error_handler(context, nullptr);
    return context;
}

}  // namespace

class Z3::Session {
public:
    Session() = default;
    ~Session() {  // NOLINT(bugprone-exception-escape): the constructor has loaded the library.
        forget();
        z3().del_context(z_);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    Satisfiable check(std::span<const Term> conditions, unsigned work, Clock::time_point end,
                      std::vector<Assignment>& values) {
        // Preprocessing takes milliseconds and cannot be incremental, but hard arithmetic is lost without it.
        const bool is_hard = std::ranges::any_of(conditions, [](Term each) { return each.node()->is_hard; });
        if (!is_hard) {
            const Satisfiable answer = ask(incremental(conditions), conditions, work / 8 + 1, end, values);
            if (answer != Satisfiable::unknown) return answer;
            forget();
        }
        Z3_solver solver = watchdog_.adopt(z3().mk_solver(z_));
        for (const Term condition : conditions) z3().solver_assert(z_, solver, encode_(condition));
        const Satisfiable answer = ask(solver, conditions, work, end, values);
        z3().solver_dec_ref(z_, solver);
        return answer;
    }

private:
    void forget() {
        if (incremental_ != nullptr) z3().solver_dec_ref(z_, incremental_);
        incremental_ = nullptr;
        asserted_.clear();
    }

    Z3_solver incremental(std::span<const Term> conditions) {
        if (incremental_ == nullptr) incremental_ = watchdog_.adopt(z3().mk_simple_solver(z_));
        const auto shared =
            static_cast<std::size_t>(std::ranges::mismatch(asserted_, conditions).in1 - asserted_.begin());
        z3().solver_pop(z_, incremental_, static_cast<unsigned>(asserted_.size() - shared));
        for (const Term condition : conditions.subspan(shared)) {
            z3().solver_push(z_, incremental_);
            z3().solver_assert(z_, incremental_, encode_(condition));
        }
        asserted_.assign(conditions.begin(), conditions.end());
        return incremental_;
    }

    Satisfiable ask(Z3_solver solver, std::span<const Term> conditions, unsigned work, Clock::time_point end,
                    std::vector<Assignment>& values) {
        // On the context, since a change to a solver's own parameters costs more than most queries.
        z3().update_param_value(z_, "rlimit", std::to_string(work).c_str());
        const Z3_lbool answer = watchdog_.check(solver, end);
        if (answer != Z3_L_TRUE) return answer == Z3_L_FALSE ? Satisfiable::no : Satisfiable::unknown;
        Z3_model model = z3().solver_get_model(z_, solver);
        if (model == nullptr) return Satisfiable::unknown;
        z3().model_inc_ref(z_, model);
        for (const Node* leaf : leaves_of(conditions)) {
            const std::uint64_t index = leaf->op == Op::element ? value_in(model, encode_(leaf->operands[0])) : 0;
            const Term value = Term::constant(leaf->sort, value_in(model, encode_.bits_of_input(*leaf)));
            values.push_back({{leaf->unknown, static_cast<std::int32_t>(index)}, narrowed(value, leaf->unknown->type)});
        }
        z3().model_dec_ref(z_, model);
        return Satisfiable::yes;
    }

    std::uint64_t value_in(Z3_model model, Z3_ast bits) {
        Z3_ast value = nullptr;
        std::uint64_t result = 0;
        if (z3().model_eval(z_, model, bits, true, &value)) z3().get_numeral_uint64(z_, value, &result);
        return result;
    }

    Z3_context z_ = new_context();
    Encoder encode_{z_};
    Watchdog watchdog_{z_};
    Z3_solver incremental_ = nullptr;
    std::vector<Term> asserted_;
};

Z3::Z3() = default;
Z3::~Z3() = default;

Satisfiable Z3::check(std::span<const Term> conditions, unsigned work, Clock::time_point end,
                      std::vector<Assignment>& values) {
    if (!session_) session_ = std::make_unique<Session>();
    return session_->check(conditions, work, end, values);
}

}  // namespace fika::symbolic
