#pragma once

#include "fika/evidence/findings/findings.hpp"

namespace fika::findings {

/// What a test of an untested call would gain, the most first.
enum class Gain : std::uint8_t {
    untested_library,  ///< No call into its dependency is tested.
    mocked_effect,     ///< Only a mock had it, and it is made for its effect, as a write is: its result is not used.
    mocked,
    uncovered,
    unknown,
    minor,  ///< It logs, or it is in a `main` method.
};

/// A method with untested calls.
struct Priority {
    program::MethodId method;
    program::MethodId entry_point;     ///< The nearest, which may be the method itself. None without a path.
    Gain gain = Gain::minor;           ///< That of its first site.
    std::vector<reach::SiteId> sites;  ///< By gain, then by line.
    std::size_t calls_behind = 0;      ///< The untested calls of all methods that have this nearest entry point.
};

/// By gain, which for an entry point is the best behind it; then those with a path; then by `calls_behind`.
/// `is_untested` says for each dependency whether it is certain that no call into it is tested.
std::vector<Priority> prioritise(const Findings& findings, const std::vector<bool>& is_untested);

}  // namespace fika::findings
