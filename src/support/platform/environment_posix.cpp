#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::platform {

std::vector<std::string> begin_process(int count, char** arguments) {
    // A write past `ulimit -f` then fails like one to a full disk, where it would otherwise kill the process.
    std::signal(SIGXFSZ, SIG_IGN);
    return {arguments + 1, arguments + count};
}

void end_process(int status) { std::_Exit(status); }

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::optional<Path> home_folder() { return environment_variable("HOME"); }

std::optional<Path> cache_folder() {
    if (const auto named = environment_variable("XDG_CACHE_HOME")) return *named;
    if (const auto home = home_folder()) return *home / (on_linux ? ".cache" : "Library/Caches");
    return std::nullopt;
}

Path temporary_place() { return environment_variable("TMPDIR").value_or("/tmp"); }

Path own_executable() {
    std::error_code ignored;
#ifdef __APPLE__
    std::uint32_t size = PATH_MAX;
    std::string name(size, '\0');
    return ::_NSGetExecutablePath(name.data(), &size) == 0 ? canonical(Path(name.c_str()), ignored) : Path();
#else
    return canonical(Path("/proc/self/exe"), ignored);
#endif
}

bool is_terminal(std::FILE* stream) { return ::isatty(fileno(stream)) == 1; }

unsigned usable_processors() {
#ifdef __linux__
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::chrono::microseconds processor_time() {
    static_assert(CLOCKS_PER_SEC == std::micro::den);
    return std::chrono::microseconds(std::clock());
}

std::size_t peak_memory() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * (on_linux ? 1024 : 1);
}

}  // namespace fika::platform
