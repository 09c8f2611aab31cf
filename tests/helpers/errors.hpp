#pragma once

#include <string>

#include "fika/support/base/error.hpp"

namespace fika::test {

/// The message of the `Error` that `action` throws, with its remedy if it has one.
template <typename Error = InputError, typename Action>
std::string error_of(const Action& action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        if constexpr (requires { error.remedy(); }) return error.what() + (". " + error.remedy());
        return error.what();
    }
    return "no error";
}

}  // namespace fika::test
