#ifdef __linux__

#include "supervisor_linux.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace fika::process {
namespace supervisor {
namespace {

/// Set for the one run of this executable that is to be a supervisor.
constexpr const char* role_variable = "FIKA_SUPERVISOR";
constexpr std::string_view end_of_paths = "--";

[[noreturn]] void exit_with(const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    ::_exit(126);
}

/// Root too is then bound by the modes of files, and no program that it starts gains a right.
void drop_privileges() {
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), "giving up privileges");
    std::array<std::uint32_t, 2> version_and_process{0x20080522, 0};
    const std::array<std::uint32_t, 6> no_capabilities{};
    checked(::syscall(SYS_capset, version_and_process.data(), no_capabilities.data()), "giving up capabilities");
}

/// No process can leave our group, nor join it.
bool is_supervised(pid_t id) { return id > 0 && id != ::getpid() && ::getpgid(id) == ::getpid(); }

/// Whoever started us ends the group too, but may be killed before it gets to that. Orphans are our children.
void end_supervised() {
    for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG | __WALL)) >= 0;) {
        if (ended > 0) continue;
        for (const Path& entry : list_folder("/proc")) {
            const std::string name = entry.filename();
            pid_t id = 0;
            std::from_chars(name.data(), name.data() + name.size(), id);
            if (is_supervised(id)) ::kill(id, SIGKILL);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

class Supervisor {
public:
    explicit Supervisor(Restrictions restrictions)
        : restrictions_(std::move(restrictions)), sockets_(restrictions_.scratch) {}

    /// Returns the program's status as a shell would.
    int run(std::vector<std::string> argv) {
        watch_processes();
        start(std::move(argv));
        std::array<pollfd, 2> watched{{{signals_.number(), POLLIN, 0}, {listener_.number(), POLLIN, 0}}};
        std::optional<int> status;
        while (!status) {
            if (::poll(watched.data(), watched.size(), -1) <= 0) continue;
            if (watched[0].revents != 0) status = take_signal();
            if ((watched[1].revents & POLLIN) != 0) answer_next();
            // Every process has ended, and the signal for that is on its way.
            if (watched[1].revents == POLLHUP) watched[1].fd = -1;
        }
        end_supervised();
        return *status;
    }

private:
    void watch_processes() {
        ::prctl(PR_SET_NAME, "fika-supervisor");
        if (::getpgrp() != ::getpid()) checked(::setsid(), "starting a session");
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1L), "adopting orphans");
        sigset_t signals;
        ::sigemptyset(&signals);
        ::sigaddset(&signals, SIGCHLD);
        ::sigaddset(&signals, SIGHUP);
        ::sigprocmask(SIG_BLOCK, &signals, &earlier_signals_);
        signals_ = Descriptor(static_cast<int>(checked(::signalfd(-1, &signals, SFD_CLOEXEC), "watching signals")));
        checked(::prctl(PR_SET_PDEATHSIG, long{SIGHUP}), "watching the parent");
    }

    void start(std::vector<std::string> argv) {
        const unsigned abi = usable_abi(restrictions_.highest_abi);
        const Descriptor ruleset = make_ruleset(restrictions_, abi);
        drop_privileges();
        std::vector<char*> words;
        for (std::string& word : argv) words.push_back(word.data());
        words.push_back(nullptr);

        // Under its filter, the child could not send us the listener. So until it runs the program, we wait and share
        // its descriptors, and it puts the listener in the place of this one.
        listener_ = Descriptor(static_cast<int>(checked(::fcntl(ruleset.number(), F_DUPFD_CLOEXEC, 0))));
        const long flags = CLONE_FILES | CLONE_VFORK | SIGCHLD;
        program_ = static_cast<pid_t>(checked(::syscall(SYS_clone, flags, 0L, 0L, 0L, 0L), "starting a process"));
        if (program_ != 0) return;
        try {
            enforce_ruleset(ruleset);
            checked(::dup3(install_filter(abi), listener_.number(), O_CLOEXEC));
            ::sigprocmask(SIG_SETMASK, &earlier_signals_, nullptr);
            ::execvp(words[0], words.data());
            fail_with(errno, words[0]);
        } catch (const std::exception& error) {
            exit_with(error);
        }
    }

    /// The status to end with, if it is time for that.
    [[nodiscard]] std::optional<int> take_signal() const {
        constexpr int signalled = 128;
        signalfd_siginfo signal{};
        if (::read(signals_.number(), &signal, sizeof signal) > 0 && signal.ssi_signo == SIGHUP)
            return signalled + SIGHUP;
        int status = 0;
        for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
            if (ended == program_) return WIFSIGNALED(status) ? signalled + WTERMSIG(status) : WEXITSTATUS(status);
        }
        return std::nullopt;
    }

    void answer_next() {
        std::optional<StoppedCall> call;
        try {
            answer(call.emplace(listener_.number()));
        } catch (const std::system_error& error) {
            if (call) call->fail(error.code().value());
        }
    }

    void answer(const StoppedCall& call) {
        switch (call.number()) {
            case SYS_socket: return sockets_.open(call);
            case SYS_connect: return sockets_.connect(call);
            case SYS_sendto: return sockets_.send_to(call);
            case SYS_sendmsg: return sockets_.send_messages(call, 1);
            case SYS_sendmmsg: return sockets_.send_messages(call, static_cast<unsigned>(call.argument(2)));
            case SYS_uname: return name_host(call);
            case SYS_kill:
            case SYS_tkill:
            case SYS_tgkill:
            case SYS_rt_sigqueueinfo:
            case SYS_rt_tgsigqueueinfo:
            case SYS_prlimit64:
            case SYS_sched_setaffinity:
            case SYS_sched_setattr:
            case SYS_sched_setparam:
            case SYS_sched_setscheduler: return is_supervised(call.integer(0)) ? call.let_through() : call.fail(ESRCH);
            default: return change_file(call, restrictions_.scratch);
        }
    }

    void name_host(const StoppedCall& call) const {
        utsname names{};
        ::uname(&names);
        std::snprintf(names.nodename, sizeof names.nodename, "%s", restrictions_.host_name.c_str());
        call.write(call.argument(0), &names, sizeof names);
        call.succeed(0);
    }

    Restrictions restrictions_;
    OwnSockets sockets_;
    sigset_t earlier_signals_{};
    Descriptor signals_;
    Descriptor listener_;
    pid_t program_ = 0;
};

/// Reads what `under_landlock` wrote.
int supervise_as_told() {
    std::ifstream command_line("/proc/self/cmdline");
    const auto next = [&] {
        std::string word;
        if (!std::getline(command_line, word, '\0')) fail_with(EINVAL, role_variable);
        return word;
    };
    next();
    Restrictions restrictions;
    restrictions.highest_abi = static_cast<unsigned>(std::stoul(next()));
    restrictions.host_name = next();
    restrictions.scratch = next();
    for (std::string path = next(); path != end_of_paths; path = next()) restrictions.readable.emplace_back(path);
    std::vector<std::string> argv{next()};
    for (std::string word; std::getline(command_line, word, '\0');) argv.push_back(word);
    command_line.close();
    return Supervisor(std::move(restrictions)).run(std::move(argv));
}

/// Runs before `main`, so that every executable that can ask for a supervisor can also be one.
[[gnu::constructor]] void supervise_if_asked() {
    if (std::getenv(role_variable) == nullptr) return;
    ::unsetenv(role_variable);
    try {
        ::_exit(supervise_as_told());
    } catch (const std::exception& error) {
        exit_with(error);
    }
}

}  // namespace
}  // namespace supervisor

Command under_landlock(const Command& command, const Restrictions& restrictions) {
    Command wrapped = command;
    wrapped.inherits_environment = false;
    wrapped.environment[supervisor::role_variable] = "1";
    wrapped.argv = {"/proc/self/exe", std::to_string(restrictions.highest_abi), restrictions.host_name,
                    restrictions.scratch};
    wrapped.argv.insert(wrapped.argv.end(), restrictions.readable.begin(), restrictions.readable.end());
    wrapped.argv.emplace_back(supervisor::end_of_paths);
    wrapped.argv.insert(wrapped.argv.end(), command.argv.begin(), command.argv.end());
    return wrapped;
}

}  // namespace fika::process

#endif
