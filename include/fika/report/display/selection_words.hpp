#pragma once

#include "fika/report/display/selection.hpp"

/// How the text and the JSON of `select` name things.
namespace fika::report {

/// `pkg.FooTest`, `pkg.FooTest#method` or `features/pay.feature:12`.
std::string test_name(const select::Test& test);
std::string change_name(const program::Program& program, const select::Change& change);
std::string thing_name(const program::Program& program, const select::Thing& thing);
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

/// A class counts if any of its tests does.
struct SelectionCounts {
    explicit SelectionCounts(const select::Selection& selection);

    std::size_t classes = 0;
    std::size_t methods = 0;
    std::size_t scenarios = 0;
    std::size_t all_methods = 0;
};

}  // namespace fika::report
