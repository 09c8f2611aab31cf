#ifdef __linux__

#include <fcntl.h>

#include <cerrno>
#include <climits>
#include <system_error>

#include "supervisor_linux.hpp"

namespace fika::process::supervisor {
namespace {

/// The `SECCOMP_IOCTL_NOTIF_` requests. Each holds the size of its structure.
enum class ListenerRequest : std::uint32_t {
    receive = 0xC0502100,
    respond = 0xC0182101,
    still_waits = 0x40082102,
    add_descriptor = 0x40182103,
};

long ask(int listener, ListenerRequest request, const void* argument) {
    return ::syscall(SYS_ioctl, listener, static_cast<unsigned long>(request), argument);
}

}  // namespace

void fail_with(int error, const char* what) { throw std::system_error(error, std::generic_category(), what); }

long checked(long result, const char* what) {
    if (result < 0) fail_with(errno, what);
    return result;
}

StoppedCall::StoppedCall(int listener) : listener_(listener) {
    checked(ask(listener_, ListenerRequest::receive, &notification_));
}

Descriptor StoppedCall::open_memory() const {
    const std::string file = "/proc/" + std::to_string(notification_.thread) + "/mem";
    Descriptor memory(static_cast<int>(checked(::open(file.c_str(), O_RDWR | O_CLOEXEC))));
    // Otherwise the number may be another process's by now.
    checked(ask(listener_, ListenerRequest::still_waits, &notification_.id));
    return memory;
}

void StoppedCall::read(std::uint64_t address, void* bytes, std::size_t size) const {
    if (::pread(open_memory().number(), bytes, size, static_cast<off_t>(address)) != static_cast<ssize_t>(size))
        fail_with(EFAULT);
}

void StoppedCall::write(std::uint64_t address, const void* bytes, std::size_t size) const {
    if (::pwrite(open_memory().number(), bytes, size, static_cast<off_t>(address)) != static_cast<ssize_t>(size))
        fail_with(EFAULT);
}

std::string StoppedCall::text_at(std::uint64_t address) const {
    std::string text(PATH_MAX, ' ');
    if (::pread(open_memory().number(), text.data(), text.size(), static_cast<off_t>(address)) <= 0) fail_with(EFAULT);
    const std::size_t end = text.find('\0');
    if (end == std::string::npos) fail_with(ENAMETOOLONG);
    text.resize(end);
    return text;
}

std::string StoppedCall::locate(int descriptor, const std::string& path) const {
    const std::string caller = "/proc/" + std::to_string(notification_.thread) + '/';
    constexpr std::string_view self = "/proc/self/";
    if (path.starts_with(self)) return caller + path.substr(self.size());
    if (path.starts_with('/')) return path;
    const std::string start = caller + (descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor));
    return path.empty() ? start : start + '/' + path;
}

long StoppedCall::hand_over(const Descriptor& descriptor, bool closes_on_exec) const {
    const struct {
        std::uint64_t id;
        std::uint32_t flags;
        std::int32_t source;
        std::uint32_t target;
        std::int32_t target_flags;
    } addition{notification_.id, 0, descriptor.number(), 0, closes_on_exec ? O_CLOEXEC : 0};
    return checked(ask(listener_, ListenerRequest::add_descriptor, &addition));
}

void StoppedCall::respond(std::int64_t result, std::int32_t error, std::uint32_t flags) const {
    const struct {
        std::uint64_t id;
        std::int64_t result;
        std::int32_t error;
        std::uint32_t flags;
    } response{notification_.id, result, error, flags};
    // This fails only if the caller has gone.
    ask(listener_, ListenerRequest::respond, &response);
}

}  // namespace fika::process::supervisor

#endif
