#pragma once

#include <map>

#include "report.hpp"

namespace fika::coverage {

/// The bytecode of one source file, joined to lines of which a hit shows no more than that some of their code began.
///
/// Whatever every way to a line passes has ended, if that line was hit. From there execution must have gone on as far
/// as the first instruction that can throw. Code to which every way passes the start of a missed line never began.
class EnteredFile final : public JoinedFile {
public:
    /// Throws Mismatch if the report cannot be about this code.
    explicit EnteredFile(const Measurement& measurement);

    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const override;

private:
    class Solver;

    struct Answer {
        classfile::Offset offset;
        Branches branches;
        const Finding* finding;
    };

    /// For each way into a line that was hit, the instructions that must have run if it was taken.
    using Alternatives = std::vector<std::vector<program::CodeLocation>>;

    std::map<program::MethodId, std::vector<Answer>> answers_;
    std::vector<Alternatives> alternatives_;
};

}  // namespace fika::coverage
