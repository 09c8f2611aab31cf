#pragma once

#include <map>

#include "fika/support/process/interrupt.hpp"
#include "search_types.hpp"
#include "test_case.hpp"

namespace fika::generate {

/// An interrupt cuts short the work that is under way, but not what starts after it. Checking must not be cut short.
template <typename Work>
auto despite_interrupt(const Work& work) {
    const process::InterruptWatch watch;
    auto result = work();
    if (watch.fired()) result = work();
    return result;
}

/// The worker's words for what does no harm, but makes a value unreliable.
inline constexpr std::string_view asks_about_machine = "asks about the machine";
inline constexpr std::string_view draws_random_number = "draws a random number";

/// A new JVM in the surroundings of that number, from 0, with the project's classes as they were built.
struct VariedJvm {
    VariedJvm(const Subject& subject, unsigned number);

    worker::Environment environment;
    worker::Worker worker{environment};
};

/// One after another, with new copies of the classes for the first.
std::vector<SequenceRun> run_as_suite(worker::Worker& worker, std::span<const sequence::Sequence> sequences,
                                      worker::Fresh fresh = worker::Fresh::everything);

/// Repeats the test cases, and learns which of their values hold.
class FlakinessFilter {
public:
    /// Scenarios share their libraries, and may assert the part of a text that holds.
    enum class For : std::uint8_t { suite, scenarios };

    FlakinessFilter(const Subject& subject, std::vector<TestCase> test_cases, std::uint64_t seed, For use = For::suite);

    /// Runs `first` to `end`, each in a JVM of its own: in a new order, and then in the reverse of that.
    void run(unsigned first, unsigned end);
    /// Gives up all but the first `count`.
    void keep(std::size_t count);
    [[nodiscard]] std::size_t size() const { return records_.size(); }

    struct Outcome {
        std::vector<TestCase> test_cases;  ///< Those that always ended alike, with the checks that always held.
        std::size_t unstable_values = 0;
        /// For the `number` of each other one: its side effect, or nothing if it ended otherwise.
        std::map<std::size_t, std::string> objections;
    };
    Outcome finish() &&;

private:
    struct Record {
        TestCase test_case;
        Layout layout;
        bool ends_alike = true;
        std::string side_effect;
        std::vector<bool> holds;  ///< For each check.
    };

    [[nodiscard]] std::vector<std::size_t> order_for(unsigned number) const;

    const Subject& subject_;
    std::vector<Record> records_;
    std::uint64_t seed_;
    For use_;
};

}  // namespace fika::generate
