#pragma once

#include <z3.h>

// clang-format off
#define FIKA_Z3_FUNCTIONS(X) \
    X(del_config) X(del_context) X(get_numeral_uint64) X(mk_and) X(mk_array_sort) X(mk_bv_sort) X(mk_bvadd) \
    X(mk_bvand) X(mk_bvashr) X(mk_bvlshr) X(mk_bvmul) X(mk_bvneg) X(mk_bvor) X(mk_bvsdiv) X(mk_bvshl) \
    X(mk_bvslt) X(mk_bvsrem) X(mk_bvsub) X(mk_bvxor) X(mk_config) X(mk_const) X(mk_context) X(mk_eq) \
    X(mk_extract) X(mk_false) X(mk_fpa_abs) X(mk_fpa_add) X(mk_fpa_div) X(mk_fpa_eq) X(mk_fpa_geq) \
    X(mk_fpa_is_nan) X(mk_fpa_is_negative) X(mk_fpa_leq) X(mk_fpa_lt) X(mk_fpa_mul) X(mk_fpa_neg) X(mk_fpa_rne) \
    X(mk_fpa_round_to_integral) X(mk_fpa_rtn) X(mk_fpa_rtp) X(mk_fpa_rtz) X(mk_fpa_sort_128) X(mk_fpa_sort_32) \
    X(mk_fpa_sort_64) X(mk_fpa_sqrt) X(mk_fpa_sub) X(mk_fpa_to_fp_bv) X(mk_fpa_to_fp_float) \
    X(mk_fpa_to_fp_signed) X(mk_fpa_to_ieee_bv) X(mk_fpa_to_sbv) X(mk_int_symbol) X(mk_ite) X(mk_not) \
    X(mk_select) X(mk_sign_ext) X(mk_simple_solver) X(mk_solver) X(mk_true) X(mk_unsigned_int64) X(mk_zero_ext) \
    X(model_dec_ref) X(model_eval) X(model_inc_ref) X(set_error_handler) X(solver_assert) X(solver_check) \
    X(solver_dec_ref) X(solver_get_model) X(solver_inc_ref) X(solver_pop) X(solver_push) X(update_param_value) \
    X(mk_params) X(mk_string_symbol) X(params_dec_ref) X(params_inc_ref) X(params_set_bool) X(solver_interrupt) \
    X(solver_set_params)
// clang-format on

namespace fika::symbolic {

/// The part of Z3's C interface that is used.
struct Z3Api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define FIKA_Z3_MEMBER(name) decltype(&Z3_##name) name;
    FIKA_Z3_FUNCTIONS(FIKA_Z3_MEMBER)
#undef FIKA_Z3_MEMBER
};

/// Links libz3 when it is first needed. Linked at start-up, it and the shared C++ library that it brings would slow
/// down every command, and none would start without it. A static executable has it built in.
/// Throws InputError.
const Z3Api& z3();

}  // namespace fika::symbolic
