// Interval arithmetic. It settles most bounds checks and casts without a query.

#include <algorithm>
#include <limits>

#include "term.hpp"

namespace fika::symbolic {
namespace {

__extension__ using Exact = __int128;

template <typename Integer>
constexpr Range range_of_type{std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max()};

/// The span of the values, or everything if one of them overflows.
Range span_of(Sort sort, std::initializer_list<Exact> values) {
    const Range all = Range::of(sort);
    const auto [low, high] = std::minmax(values);
    if (low < all.low || high > all.high) return all;
    return {static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
}

Range verdict(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Range clipped(Range value, Range type) { return value.within(type) ? value : type; }

Range range_of_shift(const Node& node, Range a, Range b) {
    const Range all = Range::of(node.sort);
    if (b.low != b.high) return node.op != Op::shift_left && a.low >= 0 ? Range{0, a.high} : all;
    const auto distance = static_cast<unsigned>(b.low & (is_wide(node.sort) ? 63 : 31));
    if (node.op == Op::shift_left) {
        const Exact factor = Exact{1} << distance;
        return span_of(node.sort, {a.low * factor, a.high * factor});
    }
    if (node.op == Op::shift_right || a.low >= 0 || distance == 0) return {a.low >> distance, a.high >> distance};
    return {0, all.high >> (distance - 1)};
}

Range range_of_bits(const Node& node, Range a, Range b) {
    if (node.op == Op::bit_and && (a.low >= 0 || b.low >= 0)) {
        return {0, a.low < 0 ? b.high : b.low < 0 ? a.high : std::min(a.high, b.high)};
    }
    if (a.low < 0 || b.low < 0) return Range::of(node.sort);
    const auto width = std::bit_width(static_cast<std::uint64_t>(a.high | b.high));
    return {0, static_cast<std::int64_t>((std::uint64_t{1} << width) - 1)};
}

}  // namespace

Range Range::of(Sort sort) {
    if (sort == Sort::boolean) return {0, 1};
    return sort == Sort::int32 ? range_of_type<std::int32_t> : range_of_type<std::int64_t>;
}

Range Range::of_type(char type) {
    switch (type) {
        case 'Z': return {0, 1};
        case 'B': return {-128, 127};
        case 'C': return range_of_type<std::uint16_t>;
        case 'S': return range_of_type<std::int16_t>;
        case Unknown::length: return {0, range_of_type<std::int32_t>.high};
        default: return of(sort_of(type));
    }
}

Range range_of(const Node& node, const std::array<Range, 3>& operands) {
    const auto [a, b, c] = operands;
    const Sort sort = node.sort;
    if (node.unknown != nullptr) return Range::of_type(node.unknown->type);
    if (is_float(sort) || is_float(node.operands[0].sort())) return Range::of(sort);
    switch (node.op) {
        case Op::add: return span_of(sort, {Exact{a.low} + b.low, Exact{a.high} + b.high});
        case Op::subtract: return span_of(sort, {Exact{a.low} - b.high, Exact{a.high} - b.low});
        case Op::negate: return span_of(sort, {-Exact{a.low}, -Exact{a.high}});
        case Op::multiply:
            return span_of(
                sort, {Exact{a.low} * b.low, Exact{a.low} * b.high, Exact{a.high} * b.low, Exact{a.high} * b.high});
        case Op::divide:
            if (b.low <= 0) return Range::of(sort);
            return span_of(sort, {a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
        case Op::remainder:
            if (b.low <= 0) return Range::of(sort);
            return {a.low >= 0 ? 0 : 1 - b.high, a.high <= 0 ? 0 : std::min(a.high, b.high - 1)};
        case Op::shift_left:
        case Op::shift_right:
        case Op::shift_unsigned: return range_of_shift(node, a, b);
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor: return range_of_bits(node, a, b);
        case Op::twice: return span_of(sort, {Exact{a.low} * 2, Exact{a.high} * 2});
        case Op::convert: return clipped(a, Range::of(sort));
        case Op::to_byte: return clipped(a, Range::of_type('B'));
        case Op::to_char: return clipped(a, Range::of_type('C'));
        case Op::to_short: return clipped(a, Range::of_type('S'));
        case Op::equal: return verdict(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);
        case Op::less: return verdict(a.high < b.low, a.low >= b.high);
        case Op::not_: return {1 - a.high, 1 - a.low};
        case Op::and_: return {a.low & b.low, a.high & b.high};
        case Op::choose:
            if (a.low == a.high) return a.low == 1 ? b : c;
            return {std::min(b.low, c.low), std::max(b.high, c.high)};
        default: return Range::of(sort);
    }
}

}  // namespace fika::symbolic
