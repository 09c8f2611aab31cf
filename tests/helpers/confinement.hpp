#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include "fika/support/platform/environment.hpp"

namespace fika::test {

/// While it exists, confinement is by the mechanism of this name.
class ChosenMechanism {
public:
    explicit ChosenMechanism(const std::string& name) { ::setenv(variable, name.c_str(), 1); }
    ~ChosenMechanism() { ::setenv(variable, earlier_.c_str(), 1); }
    ChosenMechanism(const ChosenMechanism&) = delete;
    ChosenMechanism& operator=(const ChosenMechanism&) = delete;

private:
    static constexpr const char* variable = "FIKA_CONFINEMENT";

    std::string earlier_ = platform::environment_variable(variable).value_or("");
};

inline std::string name_of_mechanism(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

/// A socket of the test's own, which says whether anything has reached it.
class Listener {
public:
    template <typename Address>
    Listener(int family, Address& address, int type = SOCK_STREAM, socklen_t size = sizeof(Address))
        : socket_(::socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), is_stream_(type == SOCK_STREAM) {
        auto* general = reinterpret_cast<sockaddr*>(&address);
        if (::bind(socket_, general, size) != 0 || (is_stream_ && ::listen(socket_, 8) != 0) ||
            ::getsockname(socket_, general, &size) != 0)
            throw std::runtime_error("the test cannot listen");
    }
    ~Listener() { ::close(socket_); }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    [[nodiscard]] bool was_reached() const {
        char byte = 0;
        if (!is_stream_) return ::recv(socket_, &byte, 1, 0) >= 0;
        const int connection = ::accept(socket_, nullptr, nullptr);
        if (connection >= 0) ::close(connection);
        return connection >= 0;
    }

private:
    int socket_;
    bool is_stream_;
};

}  // namespace fika::test
