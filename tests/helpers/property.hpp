#pragma once

#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace fika::test {

/// Checks a RapidCheck property on the same `cases` inputs in every run, unless RC_PARAMS names another seed.
template <typename Property>
testing::AssertionResult holds(int cases, Property property) {
    ::setenv("RC_PARAMS", "seed=1", 0);
    rc::detail::TestParams settings = rc::detail::configuration().testParams;
    settings.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata(), settings);
    if (result.template is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    return testing::AssertionFailure() << message.str();
}

/// Inside a property: a number below `end`, drawn evenly however small the current case is.
inline std::size_t any_below(std::size_t end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

/// Inside a property: one of `originals` with a few bytes changed, and sometimes cut off.
inline std::string damaged(const std::vector<std::string>& originals) {
    std::string bytes = originals[any_below(originals.size())];
    for (std::size_t changes = 1 + any_below(3); changes > 0; --changes) {
        const std::size_t extreme = any_below(2) * 0xFF;
        bytes[any_below(bytes.size())] = static_cast<char>(any_below(2) == 0 ? extreme : any_below(256));
    }
    if (any_below(8) == 0) bytes.resize(any_below(bytes.size()));
    return bytes;
}

}  // namespace fika::test
