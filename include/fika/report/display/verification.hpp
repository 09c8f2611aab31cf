#pragma once

#include <algorithm>
#include <array>

#include "fika/features/verify/verification.hpp"

namespace fika::report {

struct ResultNames {
    verify::Result result;
    std::string_view word;
    std::string_view key;
};

inline constexpr std::array<ResultNames, 5> result_names{{
    {verify::Result::proven, "proven", "proven"},
    {verify::Result::not_reached, "not reached", "notReached"},
    {verify::Result::does_not_compile, "does not compile", "doesNotCompile"},
    {verify::Result::timed_out, "timed out", "timedOut"},
    {verify::Result::not_run, "not run", "notRun"},
}};

inline std::string_view word_for_result(verify::Result result) {
    return std::ranges::find(result_names, result, &ResultNames::result)->word;
}

}  // namespace fika::report
