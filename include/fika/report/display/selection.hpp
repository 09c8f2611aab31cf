#pragma once

#include <string>

#include "fika/features/select/run.hpp"

/// How the reports of `select` name things.
namespace fika::report {

/// All that they show.
struct Selected {
    const program::Program& program;
    const select::Scope& scope;
    const select::Selection& selection;
    const select::Run* run = nullptr;  ///< If the tests were run.
    std::string run_file;
};

/// Empty unless the module is one of a build.
std::string_view module_name_of(const program::Program& program, program::ModuleId module);
/// `pkg.FooTest`, `pkg.FooTest#method` or `features/pay.feature:12`.
std::string test_name(const select::Test& test);
std::string change_name(const program::Program& program, const select::Change& change);
std::string entity_name(const program::Program& program, const select::Entity& entity);
std::string doubt_text(const program::Program& program, const select::Disconnected& test);
std::string result_name(const worker::TestResult& result);
std::string result_message(const worker::TestResult& result);

std::string_view word_for(select::Via via);
std::string_view word_for(select::Doubt doubt);
std::string_view word_for(select::Role role);
std::string_view word_for(select::Change::Kind kind);
std::string_view word_for(select::Change::How how);
std::string_view word_for(vcs::FileChange::Kind kind);
std::string_view word_for(worker::TestStatus status);

}  // namespace fika::report
