#pragma once

// Landlock decides which files a program opens, makes and removes. A seccomp filter refuses what would get around that,
// and stops each call that Landlock cannot judge until the supervisor, the program's parent, has answered it.
// Only calls that Docker's default profile allows are used. The kernel's structures and newer numbers are spelt out,
// so that none of its headers is needed.

#ifdef __linux__

#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "fika/support/process/landlock.hpp"
#include "spawn_posix.hpp"

namespace fika::process::supervisor {

/// Calls that x86-64 has beside those that end in `at`. Elsewhere, their numbers are those of no call.
#ifdef __x86_64__
enum OldCall : long {
    old_open = SYS_open,
    old_chmod = SYS_chmod,
    old_chown = SYS_chown,
    old_lchown = SYS_lchown,
    old_utime = SYS_utime,
    old_utimes = SYS_utimes,
    old_futimesat = SYS_futimesat,
    old_rename = SYS_rename,
    old_link = SYS_link,
};
#else
enum OldCall : long {
    old_open = 1L << 20,
    old_chmod,
    old_chown,
    old_lchown,
    old_utime,
    old_utimes,
    old_futimesat,
    old_rename,
    old_link,
};
#endif

/// Throws std::system_error. While a call is answered, that is the error with which it fails.
[[noreturn]] void fail_with(int error, const char* what = "");
/// The result of a system call, unless that has failed.
long checked(long result, const char* what = "");

/// The version of Landlock to use. Throws if there is none.
unsigned usable_abi(unsigned highest);
Descriptor make_ruleset(const Restrictions& restrictions, unsigned abi);
/// This and the next bind the calling process, and all that it starts, for good.
void enforce_ruleset(const Descriptor& ruleset);
/// Returns the descriptor on which the stopped calls arrive.
int install_filter(unsigned abi);

/// A system call that waits for an answer.
class StoppedCall {
public:
    /// Throws if the caller has gone meanwhile.
    explicit StoppedCall(int listener);

    [[nodiscard]] long number() const { return notification_.number; }
    [[nodiscard]] std::uint64_t argument(std::size_t at) const { return notification_.arguments.at(at); }
    [[nodiscard]] int integer(std::size_t at) const { return static_cast<int>(argument(at)); }

    /// These use the caller's memory.
    void read(std::uint64_t address, void* bytes, std::size_t size) const;
    void write(std::uint64_t address, const void* bytes, std::size_t size) const;
    template <typename Value>
    [[nodiscard]] Value value_at(std::uint64_t address) const {
        Value value{};
        read(address, &value, sizeof value);
        return value;
    }
    [[nodiscard]] std::string text_at(std::uint64_t address) const;

    /// How we name what the caller names by a descriptor, or `AT_FDCWD`, and a path from there, which may be empty.
    [[nodiscard]] std::string locate(int descriptor, const std::string& path = {}) const;
    /// Returns the number of the caller's copy.
    [[nodiscard]] long hand_over(const Descriptor& descriptor, bool closes_on_exec) const;

    /// One of these ends the wait.
    void succeed(long result) const { respond(result, 0, 0); }
    void fail(int error) const { respond(0, -error, 0); }
    void let_through() const { respond(0, 0, 1); }

private:
    [[nodiscard]] Descriptor open_memory() const;
    void respond(std::int64_t result, std::int32_t error, std::uint32_t flags) const;

    /// `struct seccomp_notif`.
    struct Notification {
        std::uint64_t id;
        std::uint32_t thread;
        std::uint32_t flags;
        std::int32_t number;
        std::uint32_t architecture;
        std::uint64_t instruction;
        std::array<std::uint64_t, 6> arguments;
    };

    int listener_;
    Notification notification_{};
};

/// A file in the scratch folder. It is held open, so no link can be put in its place after the check.
class ScratchFile {
public:
    /// Throws if there is none, and `EROFS` if it lies elsewhere.
    ScratchFile(const std::string& path, const Path& scratch, bool follows_link = true);

    [[nodiscard]] int number() const { return file_.number(); }
    [[nodiscard]] const char* name() const { return name_.c_str(); }

private:
    Descriptor file_;
    std::string name_;
};

/// Makes, for the caller, a change of a file's mode, owner, times, size or name.
void change_file(const StoppedCall& call, const Path& scratch);

/// Throws `ENETUNREACH` for an address that is not a loopback one.
std::uint16_t loopback_port_of(const sockaddr_storage& storage);

/// Makes the program's Internet sockets, and lets it address no sockets but its own.
class OwnSockets {
public:
    explicit OwnSockets(Path scratch) : scratch_(std::move(scratch)) {}

    void open(const StoppedCall& call);
    void connect(const StoppedCall& call) const;
    void send_to(const StoppedCall& call) const;
    void send_messages(const StoppedCall& call, unsigned count) const;

private:
    enum class Peer : std::uint8_t { own, other_stream, other_datagram };

    /// Throws if the address is of no loopback port and of no socket in the scratch folder.
    [[nodiscard]] Peer peer_at(const StoppedCall& call, std::uint64_t address, std::uint32_t size) const;
    [[nodiscard]] bool owns_port(std::uint16_t port, bool is_stream) const;

    Path scratch_;
    std::unordered_map<std::uint64_t, bool> is_stream_;  ///< By inode.
};

}  // namespace fika::process::supervisor

#endif
