#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fika::select {

/// The pattern of a step definition. It errs towards matching: what it cannot follow, such as a look-ahead or a custom
/// parameter type, matches anything. Time is polynomial, whatever the pattern.
class StepPattern {
public:
    /// A regular expression if it has an anchor or is between slashes, else a Cucumber expression.
    static StepPattern of(std::string_view text);
    /// In Java's syntax. An end without an anchor is open.
    static StepPattern regular(std::string_view text);

    [[nodiscard]] bool matches(std::string_view step) const;

    struct Term {
        enum class Kind : std::uint8_t { character, sequence, choice, repeat };

        Kind kind = Kind::sequence;
        std::bitset<129> characters;  ///< The last stands for all beyond ASCII.
        std::string literal;          ///< The one beyond ASCII that it stands for, if there is only one.
        std::vector<Term> terms;
        unsigned least = 0;
        unsigned most = UINT32_MAX;
    };

private:
    Term root_;
    std::string required_;  ///< Text that every match has, which rules out most steps at once.
};

/// The regular expression that a Cucumber expression stands for.
std::string regular_form(std::string_view expression);

}  // namespace fika::select
