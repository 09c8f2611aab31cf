#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "term.hpp"

namespace fika::symbolic {

/// The contents of an array or string, as a function from any index to a term. A read is resolved against the writes
/// before it, so the solver sees only reads of input arrays, and concrete arrays never reach it.
class Elements {
public:
    using Source = std::function<Term(Term index)>;

    Elements() = default;
    /// All of them `blank`, but for the first few.
    explicit Elements(Term blank, std::vector<Term> first = {}) : first_(std::move(first)), blank_(blank) {}
    /// `cost` is the sum of the costs of the elements that `source` reads. Throws Cutoff if that is out of hand.
    Elements(Source source, std::size_t cost);
    static Elements input(Terms& terms, const Unknown& array);

    [[nodiscard]] Term operator[](Term index) const;
    [[nodiscard]] Term operator[](std::int64_t index) const { return (*this)[int32(index)]; }
    void store(Term index, Term value);
    /// `from` may be these elements themselves.
    void copy(Term to, const Elements& from, Term start, Term count);
    [[nodiscard]] Elements from(Term start, Term count) const;

    /// How many cases a read at an unknown index has to tell apart.
    [[nodiscard]] std::size_t cases() const;
    [[nodiscard]] std::size_t cost() const { return cost_ + writes_.size(); }

    /// The memory that it has to itself.
    [[nodiscard]] std::size_t bytes() const { return first_.size() * sizeof(Term) + writes_.size() * sizeof(Write); }

    /// Chars as the JDK's strings keep them, two bytes each, and back.
    [[nodiscard]] Elements as_bytes() const;
    [[nodiscard]] Elements as_chars() const;

private:
    struct Write {
        Term index;
        Term value;
    };

    [[nodiscard]] Term before_writes(Term index) const;

    std::vector<Write> writes_;  ///< The latest last.
    std::vector<Term> first_;
    std::shared_ptr<const Source> source_;
    Term blank_ = int32(0);
    std::size_t cost_ = 1;
};

}  // namespace fika::symbolic
