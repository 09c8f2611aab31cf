#pragma once

#include "fika/synthesis/sequence/types.hpp"
#include "search_types.hpp"
#include "test_case.hpp"

namespace fika::generate {

/// Knows how a test reads the public state of an object.
class Observers {
public:
    explicit Observers(const sequence::Types& types) : types_(types) {}

    /// All that is worth trying: each result, the state of each new object, and that of each object that a call was
    /// given. `values` are from a run of the actions alone. Of checks that start alike, the most telling comes first.
    std::vector<Check> checks_for(const TestCase& test_case, std::span<const sequence::Value> values);
    /// What can be seen once the actions have run: the result of each call, and the state of every object.
    std::vector<Check> checks_after(const sequence::Sequence& actions, std::span<const sequence::Value> values,
                                    std::string_view package);

private:
    using Chain = std::vector<sequence::Statement>;

    const std::vector<Chain>& chains_for(const std::string& declared, const std::string& actual,
                                         std::string_view package);
    [[nodiscard]] std::vector<Chain> deep_chains(const std::string& type, std::string_view package,
                                                 unsigned depth) const;
    [[nodiscard]] std::vector<Chain> summaries(const std::string& type) const;
    [[nodiscard]] std::vector<sequence::Statement> properties(const program::Class& type, const program::Class& actual,
                                                              bool by_any_name = false) const;
    [[nodiscard]] bool is_in_jdk(std::string_view type) const;

    const sequence::Types& types_;
    HashMap<std::string, std::unique_ptr<std::vector<Chain>>> known_;
};

/// Leaves out what a reader gains nothing from: what another check implies, and what has not changed.
void prune_checks(TestCase& test_case);

/// The checks to try, given the values of a run of the actions alone.
using CheckSource = std::function<std::vector<Check>(const TestCase&, std::span<const sequence::Value>)>;

/// Gives each test case the checks that neither throw nor change what the test does, with the values that they have
/// when it runs first, on new static state. Removes the test cases that do not run as they did in the search.
void observe(std::vector<TestCase>& test_cases, const CheckSource& propose, Runner& runner);

}  // namespace fika::generate
