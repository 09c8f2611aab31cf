#include "spawn_posix.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/process/interrupt.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace fika::process {
namespace {

[[noreturn]] void throw_no_pipe() {
    throw InputError("pipe", system_message(errno), "Lower --jobs, or allow more open files with ulimit -n");
}

Descriptor moved_up(const Descriptor& low) {
    constexpr int lowest = 10;
    Descriptor high(::fcntl(low.number(), F_DUPFD_CLOEXEC, lowest));
    if (high.number() < 0) throw_no_pipe();
    return high;
}

std::vector<std::string> environment_of(const Command& command) {
    std::vector<std::string> variables;
    for (char** entry = environ; command.inherits_environment && *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (!command.environment.contains(std::string(variable.substr(0, variable.find('=')))))
            variables.emplace_back(variable);
    }
    for (const auto& [name, value] : command.environment) {
        if (value) variables.push_back(name + "=" + *value);
    }
    return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

class SpawnPlan {
public:
    SpawnPlan(const Path& folder, std::span<const int> descriptors, Session session) {
        ::posix_spawn_file_actions_init(&actions_);
        int target = 0;
        for (const int source : descriptors) {
            if (source < 0) ::posix_spawn_file_actions_addopen(&actions_, target, "/dev/null", O_RDWR, 0);
            if (source >= 0) ::posix_spawn_file_actions_adddup2(&actions_, source, target);
            ++target;
        }
#ifdef __APPLE__
        constexpr short closing = POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
        constexpr short closing = 0;
        ::posix_spawn_file_actions_addclosefrom_np(&actions_, target);
#endif
        if (!folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());

        ::posix_spawnattr_init(&attributes_);
        sigset_t signals;
        sigemptyset(&signals);
        ::posix_spawnattr_setsigmask(&attributes_, &signals);
        sigfillset(&signals);
        ::posix_spawnattr_setsigdefault(&attributes_, &signals);
        // A new session has no terminal, so Ctrl-C comes to us alone, and the child cannot type into it.
        constexpr short resets = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | closing;
        ::posix_spawnattr_setflags(&attributes_, session == Session::own ? short{POSIX_SPAWN_SETSID | resets} : resets);
    }
    ~SpawnPlan() {
        ::posix_spawn_file_actions_destroy(&actions_);
        ::posix_spawnattr_destroy(&attributes_);
    }
    SpawnPlan(const SpawnPlan&) = delete;
    SpawnPlan& operator=(const SpawnPlan&) = delete;

    pid_t start(const Path& program, std::vector<std::string> argv, std::vector<std::string> environment) {
        pid_t id = 0;
        const int error = ::posix_spawn(&id, program.c_str(), &actions_, &attributes_, pointers_to(argv).data(),
                                        pointers_to(environment).data());
        if (error != 0)
            throw InputError(program, "it cannot be started: " + system_message(error), "Check that it is a program");
        return id;
    }

private:
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
};

}  // namespace

Pipe Pipe::open() {
    std::array<int, 2> numbers{};
#ifdef __APPLE__
    if (::pipe(numbers.data()) != 0) throw_no_pipe();
#else
    if (::pipe2(numbers.data(), O_CLOEXEC) != 0) throw_no_pipe();
#endif
    const Pipe low{Descriptor(numbers[0]), Descriptor(numbers[1])};
    return {moved_up(low.read_end), moved_up(low.write_end)};
}

pid_t spawn(const Command& command, std::span<const int> descriptors, Session session) {
    const std::string& name = command.argv.at(0);
    const std::optional<Path> program = name.find('/') == std::string::npos ? find_program(name) : Path(name);
    if (!program) throw InputError(name, "there is no such program on the PATH", "Install it");
    if (!command.folder.empty() && !is_folder(command.folder))
        throw InputError(command.folder, "there is no such folder to run " + name + " in", "Correct the path");
    return SpawnPlan(command.folder, descriptors, session).start(*program, command.argv, environment_of(command));
}

Exit run_attached(const Command& command, bool keeps_stdout_free) {
    const std::array descriptors{STDIN_FILENO, keeps_stdout_free ? STDERR_FILENO : STDOUT_FILENO, STDERR_FILENO};
    const pid_t id = spawn(command, descriptors, Session::ours);
    int status = 0;
    for (bool was_told = false; ::waitpid(id, &status, WNOHANG) == 0;) {
        if (interrupted() && !std::exchange(was_told, true)) ::kill(id, SIGTERM);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return WIFSIGNALED(status) ? Exit{Exit::Kind::signalled, WTERMSIG(status)}
                               : Exit{Exit::Kind::exited, WEXITSTATUS(status)};
}

std::optional<Path> find_program(std::string_view name) {
    const std::string path = platform::environment_variable("PATH").value_or("/usr/bin:/bin");
    for (const std::string_view folder : split(path, ':')) {
        std::error_code error;
        Path file = std::filesystem::absolute(Path(folder) / name, error);
        if (!folder.empty() && is_file(file) && ::access(file.c_str(), X_OK) == 0) return file;
    }
    return std::nullopt;
}

}  // namespace fika::process
