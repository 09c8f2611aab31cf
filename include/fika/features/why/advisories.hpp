#pragma once

#include <chrono>
#include <map>

#include "fika/evidence/findings/vex.hpp"
#include "fika/features/why/answers.hpp"
#include "fika/support/base/files.hpp"

namespace fika::why {

/// Reads lines of the form `ID PATTERN`. Throws InputError.
std::vector<Query> read_advisories(const Path& file, const Context& context);

/// What all the patterns of one advisory come to.
struct Statement {
    std::string advisory;
    findings::VexVerdict verdict{};
    const Result* decisive = nullptr;       ///< The match that the verdict rests on.
    std::vector<const Result*> components;  ///< The matches that the verdict holds for, and that may ship.
    std::string namesake;
};

/// In the order of their ids. They point into `answers`.
std::vector<Statement> statements_of(const Answers& answers);

/// The modules that a statement is about, each with the components that it may ship. Without components, those that
/// reach the advisory's code, or else all.
std::map<program::ModuleId, std::vector<const Result*>> products_of(const Statement& statement,
                                                                    const program::Program& program);

/// The same inputs must give the same bytes, so the clock has no say. It is SOURCE_DATE_EPOCH, or else when the
/// advisories or the project's classes last changed. Throws InputError.
std::chrono::sys_seconds time_of_issue(std::span<const std::string> advisory_files, const program::Program& program);

}  // namespace fika::why
