#ifdef __linux__

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

#include "fika/support/base/strings.hpp"
#include "supervisor_linux.hpp"

namespace fika::process::supervisor {
namespace {

template <typename Address>
Address address_as(const sockaddr_storage& storage) {
    Address address{};
    std::memcpy(&address, &storage, sizeof address);
    return address;
}

/// As a destination, the address of no interface stands for the loopback one.
bool is_loopback(in_addr_t address) { return address == INADDR_ANY || ntohl(address) >> 24U == IN_LOOPBACKNET; }

/// The inodes of the sockets that take what is sent to a port, by one of the tables in /proc/net.
std::vector<std::uint64_t> receivers_at(std::uint16_t port, const std::string& table, bool is_stream) {
    std::vector<std::uint64_t> inodes;
    std::ifstream file(table);
    std::string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        std::istringstream row(line);
        std::array<std::string, 9> columns;
        for (std::string& column : columns) row >> column;
        // The listeners come first, and a busy machine has many connections.
        constexpr std::string_view listening = "0A";
        if (is_stream && columns[3] != listening) break;
        const std::string_view digits = after_last(columns[1], ':');
        std::uint16_t bound = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), bound, 16);
        if (bound == port) row >> inodes.emplace_back();
    }
    return inodes;
}

}  // namespace

std::uint16_t loopback_port_of(const sockaddr_storage& storage) {
    if (storage.ss_family == AF_INET) {
        const auto address = address_as<sockaddr_in>(storage);
        if (is_loopback(address.sin_addr.s_addr)) return ntohs(address.sin_port);
    } else if (storage.ss_family == AF_INET6) {
        const auto address = address_as<sockaddr_in6>(storage);
        std::array<in_addr_t, 4> words{};
        std::memcpy(words.data(), &address.sin6_addr, sizeof words);
        const bool is_local = words[2] == htonl(0xFFFF) ? is_loopback(words[3]) : words[2] == 0 && ntohl(words[3]) <= 1;
        if (words[0] == 0 && words[1] == 0 && is_local) return ntohs(address.sin6_port);
    }
    fail_with(ENETUNREACH);
}

void OwnSockets::open(const StoppedCall& call) {
    const int type = call.integer(1) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
    const bool is_stream = type == SOCK_STREAM;
    if (!is_stream && type != SOCK_DGRAM) fail_with(EACCES);
    if (call.integer(2) != 0 && call.integer(2) != (is_stream ? IPPROTO_TCP : IPPROTO_UDP)) fail_with(EPROTONOSUPPORT);

    const Descriptor socket(static_cast<int>(checked(::socket(call.integer(0), call.integer(1), 0))));
    // It takes a privilege to undo this. A server on every address is then still out of the network's reach.
    checked(::setsockopt(socket.number(), SOL_SOCKET, SO_BINDTODEVICE, "lo", sizeof "lo"));
    struct stat status {};
    checked(::fstat(socket.number(), &status));
    is_stream_[status.st_ino] = is_stream;
    call.succeed(call.hand_over(socket, (call.integer(1) & SOCK_CLOEXEC) != 0));
}

void OwnSockets::connect(const StoppedCall& call) const {
    const bool disconnects = call.value_at<sa_family_t>(call.argument(1)) == AF_UNSPEC;
    if (!disconnects && peer_at(call, call.argument(1), static_cast<std::uint32_t>(call.argument(2))) != Peer::own)
        fail_with(ECONNREFUSED);
    call.let_through();
}

void OwnSockets::send_to(const StoppedCall& call) const {
    const Peer peer = peer_at(call, call.argument(4), static_cast<std::uint32_t>(call.argument(5)));
    if (peer == Peer::other_stream) fail_with(ECONNREFUSED);
    // A datagram that nobody takes is lost without an error.
    peer == Peer::own ? call.let_through() : call.succeed(call.integer(2));
}

void OwnSockets::send_messages(const StoppedCall& call, unsigned count) const {
    constexpr unsigned most_sent = 1024;
    for (unsigned at = 0; at < std::min(count, most_sent); ++at) {
        const auto message = call.value_at<msghdr>(call.argument(1) + at * sizeof(mmsghdr));
        if (peer_at(call, reinterpret_cast<std::uintptr_t>(message.msg_name), message.msg_namelen) != Peer::own)
            fail_with(ECONNREFUSED);
    }
    call.let_through();
}

OwnSockets::Peer OwnSockets::peer_at(const StoppedCall& call, std::uint64_t address, std::uint32_t size) const {
    // Without an address, it is the one that was checked on connecting.
    if (address == 0 || size == 0) return Peer::own;
    sockaddr_storage storage{};
    call.read(address, &storage, std::min<std::size_t>(size, sizeof storage));
    if (storage.ss_family == AF_UNIX) {
        const auto named = address_as<sockaddr_un>(storage);
        const std::string path(named.sun_path, ::strnlen(named.sun_path, sizeof named.sun_path));
        // An abstract name tells nothing of who has it.
        if (path.empty()) fail_with(ECONNREFUSED);
        std::error_code error;
        if (!lies_in(std::filesystem::canonical(call.locate(AT_FDCWD, path), error), scratch_)) fail_with(ENOENT);
        return Peer::own;
    }

    const std::uint16_t port = loopback_port_of(storage);
    struct stat status {};
    checked(::stat(call.locate(call.integer(0)).c_str(), &status));
    // One that we did not make came from `accept`.
    const auto made = is_stream_.find(status.st_ino);
    const bool is_stream = made == is_stream_.end() || made->second;
    if (owns_port(port, is_stream)) return Peer::own;
    return is_stream ? Peer::other_stream : Peer::other_datagram;
}

bool OwnSockets::owns_port(std::uint16_t port, bool is_stream) const {
    const std::string table = is_stream ? "/proc/net/tcp" : "/proc/net/udp";
    std::vector<std::uint64_t> inodes = receivers_at(port, table, is_stream);
    for (const std::uint64_t inode : receivers_at(port, table + '6', is_stream)) inodes.push_back(inode);
    return !inodes.empty() &&
           std::ranges::all_of(inodes, [&](std::uint64_t inode) { return is_stream_.contains(inode); });
}

}  // namespace fika::process::supervisor

#endif
