#pragma once

#include "fika/model/program/class.hpp"
#include "search_types.hpp"

namespace fika::generate {

/// Something that a test adds: a probe that it hits, a comparison at its boundary, or a flag or kind of result of a
/// call.
using Feature = std::uint64_t;

/// A value that a test may assert.
struct Check {
    sequence::Variable after = 0;   ///< The action that it follows.
    sequence::Variable object = 0;  ///< The action whose result it starts from.
    /// Each takes what the one before it yields. With none, the result itself is asserted.
    std::vector<sequence::Statement> readings;
    sequence::Value value;
    bool is_asserted = true;               ///< Or it only tells whether a later one shows a change.
    std::vector<std::string> other_texts;  ///< What other runs had in place of its text.
    bool is_part = false;                  ///< The text only has to contain that of `value`.
};

/// The actions of a test case, with the readings of its checks between them.
struct Layout {
    sequence::Sequence sequence;
    std::vector<sequence::Variable> actions;  ///< Where each action is.
    std::vector<sequence::Variable> checks;   ///< Where the value of each check is.

    /// The action that the statement is, or comes after.
    [[nodiscard]] sequence::Variable action_at(sequence::Variable statement) const;
    /// The check that the statement is a reading of, if it is one.
    [[nodiscard]] std::optional<std::size_t> check_at(sequence::Variable statement) const;
};

/// A test with assertions in the making.
struct TestCase {
    sequence::Sequence actions;
    std::string thrown;         ///< Like `java.io.IOException`, if the last action throws.
    std::vector<Check> checks;  ///< In the order of `after`.
    const program::Class* home = nullptr;
    std::vector<Feature> features;  ///< Sorted.
    std::string name;
    std::size_t number = 0;  ///< For its owner to know it by, as others drop out.

    [[nodiscard]] Layout layout() const;
    [[nodiscard]] junit::Test test() const;
    /// Whether the run came to the end, ended as it should, and did no harm.
    [[nodiscard]] bool ends_alike(const Layout& layout, const SequenceRun& run) const;
};

/// The sequences of the test cases' layouts.
std::vector<sequence::Sequence> sequences_of(std::span<const TestCase> test_cases);

/// Whether an assertion of the one holds for the other.
bool asserts_alike(const sequence::Value& expected, const sequence::Value& found);

}  // namespace fika::generate
