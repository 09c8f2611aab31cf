#pragma once

#include <map>
#include <mutex>

#include "deduction.hpp"
#include "finding.hpp"
#include "listing.hpp"

namespace fika::coverage {

/// The bytecode of one source file, joined to a report's counters for its methods and lines.
class MeasuredFile final : public JoinedFile {
public:
    /// Throws Mismatch if the report cannot be about this code.
    explicit MeasuredFile(const Measurement& measurement);

    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const override;

private:
    /// Consecutive instructions that get the same answer.
    struct Stretch {
        classfile::Offset start;
        BlockId block;
        CounterId line;  ///< None if the report has no lines, or the bytecode no line for them.
        bool unreachable;
    };

    struct MethodFacts {
        CounterId counter;
        std::vector<Stretch> stretches;
        /// Groups of `finally` copies of which at least one ran.
        std::vector<std::vector<classfile::Offset>> copies_that_ran;
    };

    struct Draft;

    Draft add_method(const ListedMethod& listed, const ClassTraits& traits);
    CounterId line_counter(classfile::Line line);
    void check_lines() const;
    void finish(const Draft& draft);

    [[nodiscard]] bool is_green(CounterId counter) const;
    [[nodiscard]] Finding explain(Verdict verdict, const MethodFacts& method, const Stretch& stretch) const;

    mutable std::mutex mutex_;  ///< Asking the deduction about several blocks tries assumptions in place.
    mutable Deduction deduction_;
    std::map<classfile::Line, CounterId> lines_;
    std::map<CounterId, Branches> branches_;
    std::map<program::MethodId, MethodFacts> methods_;
};

}  // namespace fika::coverage
