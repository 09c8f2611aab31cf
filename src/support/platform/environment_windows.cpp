#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/windows.hpp"

// These need windows.h first.
#include <psapi.h>
#include <shellapi.h>

namespace fika::platform {
namespace {

// It belongs to the console, which outlives us. Zero without one.
const UINT earlier_code_page = ::GetConsoleOutputCP();

void restore_console() { ::SetConsoleOutputCP(earlier_code_page); }

}  // namespace

std::vector<std::string> begin_process(int /*count*/, char** /*arguments*/) {
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_console);
    // Output is the same bytes on every system.
    for (std::FILE* stream : {stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
    // The arguments of `main` may have lost the letters that the system's code page lacks.
    int count = 0;
    wchar_t** wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int at = 1; at < count; ++at) arguments.push_back(to_utf8(wide[at]));
    ::LocalFree(wide);
    return arguments;
}

void end_process(int status) {
    std::fflush(stderr);
    restore_console();
    std::_Exit(status);
}

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring value = text_from(
        [&](wchar_t* out, DWORD size) { return ::GetEnvironmentVariableW(to_wide(name).c_str(), out, size); });
    if (value.empty()) return std::nullopt;
    return to_utf8(value);
}

std::optional<Path> home_folder() { return environment_variable("USERPROFILE"); }

std::optional<Path> cache_folder() {
    const auto named = environment_variable("XDG_CACHE_HOME");
    return named ? named : environment_variable("LOCALAPPDATA");
}

Path temporary_place() {
    if (const auto named = environment_variable("TMPDIR")) return *named;
    return to_utf8(text_from([](wchar_t* out, DWORD size) { return ::GetTempPathW(size, out); }));
}

Path own_executable() {
    std::error_code ignored;
    const Path name = to_utf8(text_from([](wchar_t* out, DWORD size) { return ::GetModuleFileNameW({}, out, size); }));
    return canonical(name, ignored);
}

bool is_terminal(std::FILE* stream) {
    const auto console = reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stream)));
    DWORD mode = 0;
    return ::GetConsoleMode(console, &mode) && ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned usable_processors() { return std::max(1U, std::thread::hardware_concurrency()); }

std::chrono::microseconds processor_time() {
    FILETIME created{}, ended{}, kernel{}, user{};
    ::GetProcessTimes(::GetCurrentProcess(), &created, &ended, &kernel, &user);
    return std::chrono::microseconds((ticks_of(kernel) + ticks_of(user)) / 10);
}

std::size_t peak_memory() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::K32GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

}  // namespace fika::platform
