#pragma once

#include <cstdint>
#include <string_view>

namespace fika::coverage {

enum class Verdict : std::uint8_t {
    covered,    ///< The data proves that it ran.
    uncovered,  ///< The data records no run.
    unknown,    ///< The data cannot tell.
};

/// A verdict, and the stable word for why: `line-missed`.
struct Judgement {
    Verdict verdict = Verdict::unknown;
    std::string_view reason = "no-data";
};

}  // namespace fika::coverage
