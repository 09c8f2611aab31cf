#ifdef __linux__

#include "supervisor_linux.hpp"

#include <arpa/inet.h>

#include <cstring>
#include <system_error>

#include <gmock/gmock.h>

namespace fika::process::supervisor {
namespace {

sockaddr_storage port_80_of(const char* host) {
    sockaddr_in four{.sin_family = AF_INET, .sin_port = htons(80)};
    sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_port = htons(80)};
    sockaddr_storage storage{};
    if (::inet_pton(AF_INET, host, &four.sin_addr) == 1) std::memcpy(&storage, &four, sizeof four);
    if (::inet_pton(AF_INET6, host, &six.sin6_addr) == 1) std::memcpy(&storage, &six, sizeof six);
    return storage;
}

// Nothing is sent to these.
TEST(Supervisor, TellsLoopbackAddressesFromOthers) {
    for (const char* host : {"127.0.0.1", "127.9.9.9", "0.0.0.0", "::1", "::", "::ffff:127.0.0.1", "::ffff:0.0.0.0"})
        EXPECT_EQ(loopback_port_of(port_80_of(host)), 80) << host;
    for (const char* host : {"192.0.2.127", "::2", "::1:0:1", "::ffff:192.0.2.1", "2001:db8::1", "::192.0.2.1", "none"})
        EXPECT_THROW(loopback_port_of(port_80_of(host)), std::system_error) << host;
}

}  // namespace
}  // namespace fika::process::supervisor

#endif
