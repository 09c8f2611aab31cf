#ifdef __linux__

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <stdexcept>

#include "supervisor_linux.hpp"

namespace fika::process::supervisor {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t own_architecture = 0xC000003E;
#elif defined(__aarch64__)
constexpr std::uint32_t own_architecture = 0xC00000B7;
#else
constexpr std::uint32_t own_architecture = 0;
#endif

/// `fchmodat2`. From it on, calls are missing as on an older kernel, so that no new one gets around the rules.
constexpr std::uint32_t first_unknown_call = 452;
constexpr long pidfd_send_signal_call = 424;
constexpr long io_uring_setup_call = 425;
constexpr long openat2_call = 437;

constexpr std::uint32_t allowed = 0x7FFF0000;
constexpr std::uint32_t supervised = 0x7FC00000;
constexpr std::uint32_t refused(int error) { return 0x00050000U | static_cast<std::uint32_t>(error); }
constexpr std::uint32_t pretended = refused(0);

/// On the lower half of an argument, which is all that the kernel reads of those that are tested.
struct ArgumentTest {
    std::uint32_t argument;
    std::uint32_t value;
    std::uint32_t mask = ~0U;
};

/// A program in classic BPF. The first rule that fits a call decides.
class CallFilter {
public:
    CallFilter() {
        constexpr std::uint32_t architecture_offset = 4;
        code_ = {{load, 0, 0, architecture_offset},
                 {jump_if_equal, 1, 0, own_architecture},
                 {give, 0, 0, refused(ENOSYS)},
                 {load, 0, 0, 0},
                 {jump_if_at_least, 0, 1, first_unknown_call},
                 {give, 0, 0, refused(ENOSYS)}};
    }

    void add(std::uint32_t action, std::initializer_list<long> calls, std::initializer_list<ArgumentTest> tests = {}) {
        constexpr std::uint32_t arguments_offset = 16;
        for (const long call : calls) {
            auto rest = static_cast<std::uint8_t>(3 * tests.size() + 1);
            code_.push_back({load, 0, 0, 0});
            code_.push_back({jump_if_equal, 0, rest, static_cast<std::uint32_t>(call)});
            for (const ArgumentTest& test : tests) {
                rest -= 3;
                code_.push_back({load, 0, 0, arguments_offset + 8 * test.argument});
                code_.push_back({keep_bits, 0, 0, test.mask});
                code_.push_back({jump_if_equal, 0, rest, test.value});
            }
            code_.push_back({give, 0, 0, action});
        }
    }

    int install() {
        code_.push_back({give, 0, 0, allowed});
        const struct {
            std::uint16_t size;
            const Instruction* code;
        } program{static_cast<std::uint16_t>(code_.size()), code_.data()};
        constexpr long set_filter = 1;
        constexpr long with_listener = 1L << 3;
        // From Linux 5.19 on, no signal can make a caller repeat what the supervisor has already done for it.
        constexpr long waits_despite_signals = 1L << 5;
        long listener = ::syscall(SYS_seccomp, set_filter, with_listener | waits_despite_signals, &program);
        if (listener < 0 && errno == EINVAL) listener = ::syscall(SYS_seccomp, set_filter, with_listener, &program);
        if (listener < 0 && errno == EBUSY) throw std::runtime_error("another program already supervises system calls");
        return static_cast<int>(checked(listener, "installing a seccomp filter"));
    }

private:
    enum Operation : std::uint16_t {
        give = 0x06,
        jump_if_equal = 0x15,
        load = 0x20,
        jump_if_at_least = 0x35,
        keep_bits = 0x54,
    };
    struct Instruction {
        Operation operation;
        std::uint8_t skipped_if_true;
        std::uint8_t skipped_if_false;
        std::uint32_t operand;
    };

    std::vector<Instruction> code_;
};

void add_file_rules(CallFilter& filter, unsigned abi) {
    filter.add(supervised, {old_chmod, SYS_fchmod, SYS_fchmodat, old_chown, old_lchown, SYS_fchown, SYS_fchownat});
    filter.add(supervised, {old_utime, old_utimes, old_futimesat, SYS_utimensat, SYS_truncate});
    // The first Landlock lets no file change its folder.
    if (abi < 2) filter.add(supervised, {old_rename, SYS_renameat, SYS_renameat2, old_link, SYS_linkat});
    filter.add(refused(EOPNOTSUPP),
               {SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr});

    // Before ABI 3, opening a file to read it can empty it. To open one for neither reading nor writing takes no right.
    constexpr std::uint32_t mode = O_WRONLY | O_RDWR;
    for (const auto& [call, flags] : {std::pair<long, std::uint32_t>{old_open, 1}, {SYS_openat, 2}}) {
        filter.add(refused(EACCES), {call}, {{flags, O_RDONLY | O_TRUNC, mode | O_TRUNC}});
        filter.add(refused(EACCES), {call}, {{flags, mode, mode}});
    }
    // A filter cannot see what these are asked to do.
    filter.add(refused(ENOSYS), {openat2_call, io_uring_setup_call});
}

void add_socket_rules(CallFilter& filter) {
    filter.add(allowed, {SYS_socket, SYS_socketpair}, {{0, AF_UNIX}});
    filter.add(supervised, {SYS_socket}, {{0, AF_INET}});
    filter.add(supervised, {SYS_socket}, {{0, AF_INET6}});
    filter.add(refused(EAFNOSUPPORT), {SYS_socket, SYS_socketpair});
    filter.add(allowed, {SYS_sendto}, {{5, 0}});
    filter.add(supervised, {SYS_connect, SYS_sendto, SYS_sendmsg, SYS_sendmmsg});

    // Joining a multicast group is announced on the network.
    for (const std::uint32_t join : {IP_ADD_MEMBERSHIP, IP_ADD_SOURCE_MEMBERSHIP})
        filter.add(refused(ENODEV), {SYS_setsockopt}, {{1, IPPROTO_IP}, {2, join}});
    for (const std::uint32_t join : {IPV6_JOIN_GROUP, IPV6_JOIN_ANYCAST})
        filter.add(refused(ENODEV), {SYS_setsockopt}, {{1, IPPROTO_IPV6}, {2, join}});
    for (const std::uint32_t join : {MCAST_JOIN_GROUP, MCAST_JOIN_SOURCE_GROUP}) {
        filter.add(refused(ENODEV), {SYS_setsockopt}, {{1, IPPROTO_IP}, {2, join}});
        filter.add(refused(ENODEV), {SYS_setsockopt}, {{1, IPPROTO_IPV6}, {2, join}});
    }
}

void add_process_rules(CallFilter& filter) {
    // The end of the process group is then the end of all, whatever becomes of the supervisor.
    filter.add(pretended, {SYS_setsid, SYS_setpgid});
    filter.add(supervised, {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_uname});
    filter.add(refused(ENOSYS), {pidfd_send_signal_call});
    for (const long call :
         {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setattr, SYS_sched_setparam, SYS_sched_setscheduler}) {
        filter.add(allowed, {call}, {{0, 0}});
        filter.add(supervised, {call});
    }
    filter.add(allowed, {SYS_setpriority}, {{0, 0}, {1, 0}});
    filter.add(allowed, {SYS_ioprio_set}, {{0, 1}, {1, 0}});
    filter.add(refused(EPERM), {SYS_setpriority, SYS_ioprio_set, SYS_unshare, SYS_setns});
    // The owner of a descriptor is sent signals.
    for (const std::uint32_t set_owner : {F_SETOWN, F_SETOWN_EX})
        filter.add(refused(EPERM), {SYS_fcntl}, {{1, set_owner}});

    // What these reach is shared with the user's other programs, and outlasts a process.
    filter.add(refused(ENOSYS), {SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
                                 SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink});
    filter.add(refused(ENOSYS), {SYS_keyctl, SYS_add_key, SYS_request_key, SYS_bpf, SYS_perf_event_open, SYS_syslog});
}

/// The requests of file systems can change a file that is only open for reading.
void add_ioctl_rules(CallFilter& filter) {
    constexpr std::uint32_t of_terminals_and_pipes = 0x5400;
    constexpr std::uint32_t of_sockets = 0x8900;
    for (const std::uint32_t set_owner : {of_sockets + 1, of_sockets + 2})
        filter.add(refused(EPERM), {SYS_ioctl}, {{1, set_owner}});
    for (const std::uint32_t kind : {of_terminals_and_pipes, of_sockets})
        filter.add(allowed, {SYS_ioctl}, {{1, kind, 0xFFFFFF00}});
    filter.add(refused(ENOTTY), {SYS_ioctl});
}

}  // namespace

int install_filter(unsigned abi) {
    if (own_architecture == 0) throw std::runtime_error("there is no seccomp filter for this kind of processor");
    CallFilter filter;
    add_file_rules(filter, abi);
    add_socket_rules(filter);
    add_process_rules(filter);
    add_ioctl_rules(filter);
    return filter.install();
}

}  // namespace fika::process::supervisor

#endif
