#include "elements.hpp"

#include <algorithm>
#include <span>

namespace fika::symbolic {
namespace {

constexpr std::size_t dearest_read = 2000;
/// Up to here, elements at constant indexes are kept one by one.
constexpr std::int64_t most_listed = 1 << 17;

struct Run {
    std::int64_t start;
    Term value;
};

Term search_runs(std::span<const Run> runs, Term index) {
    if (runs.size() == 1) return runs[0].value;
    const std::size_t half = runs.size() / 2;
    const Term lower = search_runs(runs.first(half), index);
    return choose(less(index, int32(runs[half].start)), lower, search_runs(runs.subspan(half), index));
}

}  // namespace

Elements::Elements(Source source, std::size_t cost)
    : source_(std::make_shared<const Source>(std::move(source))), cost_(cost + 1) {
    if (cost > dearest_read) throw Cutoff{{Gap::Kind::memory, "an array was copied together from too many others"}};
}

Elements Elements::input(Terms& terms, const Unknown& array) {
    return {[&terms, &array](Term index) { return terms.element(array, index); }, 0};
}

Term Elements::before_writes(Term index) const {
    const auto size = static_cast<std::int64_t>(first_.size());
    const Range range = range_of(index);
    const auto beyond = [&] { return source_ ? (*source_)(index) : blank_; };
    if (range.low >= size || range.high < 0 || size == 0) return beyond();
    if (index.is_constant()) return first_[index.bits()];
    std::vector<Run> runs;
    for (std::int64_t at = std::max<std::int64_t>(range.low, 0); at < size && at <= range.high; ++at) {
        if (runs.empty() || runs.back().value != first_[at]) runs.push_back({at, first_[at]});
    }
    if (range.high >= size) runs.push_back({size, beyond()});
    return search_runs(runs, index);
}

Term Elements::operator[](Term index) const {
    std::size_t unsure = writes_.size();
    while (unsure > 0 && writes_[unsure - 1].index != index) --unsure;
    Term value = unsure > 0 ? writes_[unsure - 1].value : before_writes(index);
    for (const Write& write : std::span(writes_).subspan(unsure)) {
        value = choose(equal(index, write.index), write.value, value);
    }
    return value;
}

void Elements::store(Term index, Term value) {
    const std::int64_t reach = source_ ? static_cast<std::int64_t>(first_.size()) : most_listed;
    if (writes_.empty() && index.is_constant() && index.integer() <= reach) {
        if (index.bits() >= first_.size()) first_.resize(index.bits() + 1, blank_);
        first_[index.bits()] = value;
        return;
    }
    std::erase_if(writes_, [&](const Write& write) { return write.index == index; });
    if (writes_.size() > dearest_read) throw Cutoff{{Gap::Kind::memory, "an array was written too often"}};
    writes_.push_back({index, value});
}

void Elements::copy(Term to, const Elements& from, Term start, Term count) {
    const bool is_listed = to.is_constant() && start.is_constant() && writes_.empty() && !source_;
    if (count.is_constant() && count.integer() <= (is_listed ? most_listed : 16)) {
        std::vector<Term> values;
        for (std::int64_t at = 0; at < count.integer(); ++at) values.push_back(from[start + int32(at)]);
        for (std::int64_t at = 0; at < count.integer(); ++at) store(to + int32(at), values[at]);
        return;
    }
    auto source = [to, from, start, count, before = *this](Term index) {
        const Term offset = index - to;
        const Term inside = both(to.is(0) ? truth(true) : at_most(to, index), less(offset, count));
        if (inside.is_constant()) return inside.is(1) ? from[start + offset] : before[index];
        const Term copied = from[start + offset];
        return choose(inside, copied, before[index]);
    };
    *this = Elements(std::move(source), cost() + from.cost());
}

Elements Elements::from(Term start, Term count) const {
    if (start.is(0)) return *this;
    if (!start.is_constant() || !count.is_constant() || source_) {
        return {[whole = *this, start](Term index) { return whole[start + index]; }, cost()};
    }
    Elements part(blank_);
    part.copy(int32(0), *this, start, count);
    return part;
}

std::size_t Elements::cases() const {
    std::size_t count = cost();
    for (std::size_t at = 1; at < first_.size(); ++at) count += first_[at] != first_[at - 1] ? 1 : 0;
    return count;
}

Elements Elements::as_bytes() const {
    return {[chars = *this](Term index) {
                const Term letter = chars[binary(Op::shift_right, index, int32(1))];
                const Term is_low = equal(binary(Op::bit_and, index, int32(1)), int32(0));
                return narrowed(choose(is_low, letter, binary(Op::shift_right, letter, int32(8))), 'B');
            },
            cost()};
}

Elements Elements::as_chars() const {
    if (first_.empty() && writes_.empty() && !source_) return *this;
    return {[bytes = *this](Term index) {
                const Term low = binary(Op::bit_and, bytes[index + index], int32(0xFF));
                const Term high = binary(Op::bit_and, bytes[index + index + int32(1)], int32(0xFF));
                return binary(Op::bit_or, binary(Op::shift_left, high, int32(8)), low);
            },
            2 * cost()};
}

}  // namespace fika::symbolic
