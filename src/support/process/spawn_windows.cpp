#include "spawn_windows.hpp"

#include <algorithm>
#include <memory>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "windows_line.hpp"

namespace fika::process {
namespace {

using platform::to_wide;

constexpr std::array<std::string_view, 4> program_endings{".com", ".exe", ".bat", ".cmd"};

/// `mvn` is a script for another shell, and lies beside the `mvn.cmd` that is meant.
std::optional<Path> program_at(const Path& place) {
    const std::string ending = lower_case(place.extension().native());
    if (std::ranges::count(program_endings, ending) > 0) return is_file(place) ? std::optional(place) : std::nullopt;
    for (const std::string_view each : program_endings) {
        if (Path file = place.native() + std::string(each); is_file(file)) return file;
    }
    return std::nullopt;
}

/// Only a command that the user typed is looked for in the working folder: a checkout's `git.exe` must not run.
Path program_of(const Command& command, bool is_typed) {
    const std::string& name = command.argv.at(0);
    const bool is_bare = name.find_first_of("/\\") == std::string::npos;
    std::optional<Path> program = is_bare ? find_program(name) : std::nullopt;
    if (std::error_code ignored; !program && (!is_bare || is_typed))
        program = program_at(absolute(command.folder / name, ignored));
    if (program) return *program;
    throw InputError(name, is_bare ? "there is no such program on the PATH" : "it is no .exe, .cmd or .bat file",
                     is_bare ? "Install it" : "Check the path");
}

struct NameOrder {
    bool operator()(const std::wstring& one, const std::wstring& other) const {
        return ::CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    }
};

std::wstring environment_block(const Command& command) {
    std::map<std::wstring, std::wstring, NameOrder> variables;
    const std::unique_ptr<wchar_t, decltype(&::FreeEnvironmentStringsW)> ours(::GetEnvironmentStringsW(),
                                                                              ::FreeEnvironmentStringsW);
    for (std::wstring_view entry = ours.get(); !entry.empty(); entry = entry.data() + entry.size() + 1) {
        // The working folder of each drive has a name that starts with `=`.
        const std::size_t equals = entry.find(L'=', 1);
        if (equals != std::wstring_view::npos) variables.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
    if (!command.inherits_environment) {
        // The system's own libraries need it.
        std::wstring system_root = std::move(variables[L"SystemRoot"]);
        variables = {{L"SystemRoot", std::move(system_root)}};
    }
    for (const auto& [name, value] : command.environment) {
        variables.erase(to_wide(name));
        if (value) variables.emplace(to_wide(name), to_wide(*value));
    }
    std::wstring block;
    for (const auto& [name, value] : variables) block.append(name + L'=' + value).push_back(L'\0');
    return block + L'\0';
}

/// The executable, and the line that it gets.
std::pair<std::wstring, std::wstring> invocation_of(const Path& program, std::vector<std::string> words) {
    words.front() = replaced(program.native(), '/', '\\');
    const std::string ending = lower_case(program.extension().native());
    if (ending != ".bat" && ending != ".cmd") return {to_wide(words.front()), to_wide(program_line(words))};
    const std::optional<std::string> line = batch_line(words);
    if (!line) throw InputError(program, "a batch file cannot take an argument with a line break", "Leave that out");
    const std::wstring system = platform::text_from(::GetSystemDirectoryW);
    return {system + L"\\cmd.exe", to_wide(*line)};
}

OwnedHandle inheritable(HANDLE stream) {
    HANDLE self = ::GetCurrentProcess();
    HANDLE copy = nullptr;
    if (stream != nullptr && stream != INVALID_HANDLE_VALUE &&
        ::DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
        return OwnedHandle(copy);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return OwnedHandle(::CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, platform::share_all, &inherited,
                                     OPEN_EXISTING, 0, nullptr));
}

/// What a child inherits, and the job that holds it from its first instruction.
class StartUp {
public:
    StartUp(const std::array<HANDLE, 3>& streams, HANDLE job) : job_(job) {
        for (std::size_t at = 0; at < streams.size(); ++at) {
            copies_[at] = inheritable(streams[at]);
            inherited_[at] = copies_[at].get();
        }
        info_.StartupInfo = {.cb = sizeof info_,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = inherited_[0],
                             .hStdOutput = inherited_[1],
                             .hStdError = inherited_[2]};
        SIZE_T size = 0;
        ::InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
        list_.resize(size);
        info_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list_.data());
        ::InitializeProcThreadAttributeList(info_.lpAttributeList, 2, 0, &size);
        add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited_.data(), sizeof inherited_);
        if (job_ != nullptr) add(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job_, sizeof job_);
    }
    ~StartUp() { ::DeleteProcThreadAttributeList(info_.lpAttributeList); }
    StartUp(const StartUp&) = delete;
    StartUp& operator=(const StartUp&) = delete;

    STARTUPINFOW* info() { return &info_.StartupInfo; }

private:
    void add(DWORD_PTR attribute, void* value, SIZE_T size) {
        if (!::UpdateProcThreadAttribute(info_.lpAttributeList, 0, attribute, value, size, nullptr, nullptr))
            throw InputError("Windows", "it cannot tie a program to this one", "Use Windows 10 or later");
    }

    HANDLE job_;
    std::array<OwnedHandle, 3> copies_;
    std::array<HANDLE, 3> inherited_{};
    std::vector<std::byte> list_;
    STARTUPINFOEXW info_{};
};

}  // namespace

OwnedHandle spawn(const Command& command, const std::array<HANDLE, 3>& streams, HANDLE job) {
    const Path program = program_of(command, job == nullptr);
    if (!command.folder.empty() && !is_folder(command.folder))
        throw InputError(command.folder, "there is no such folder to run " + command.argv[0] + " in",
                         "Correct the path");
    auto [executable, line] = invocation_of(program, command.argv);
    std::wstring environment = environment_block(command);
    const std::wstring folder = to_wide(replaced(command.folder.native(), '/', '\\'));
    const DWORD flags = CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                        (job != nullptr ? CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW : 0);
    StartUp start_up(streams, job);
    PROCESS_INFORMATION started{};
    if (!::CreateProcessW(executable.c_str(), line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                          folder.empty() ? nullptr : folder.c_str(), start_up.info(), &started)) {
        const std::error_code error(static_cast<int>(::GetLastError()), std::system_category());
        throw InputError(program, "it cannot be started: " + system_message(error), "Check that it is a program");
    }
    ::CloseHandle(started.hThread);
    return OwnedHandle(started.hProcess);
}

Exit exit_of(const OwnedHandle& process) {
    DWORD status = 1;
    ::WaitForSingleObject(process.get(), INFINITE);
    ::GetExitCodeProcess(process.get(), &status);
    return {Exit::Kind::exited, static_cast<int>(status)};
}

/// The console itself passes an interrupt on.
Exit run_attached(const Command& command, bool keeps_stdout_free) {
    HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
    HANDLE output = keeps_stdout_free ? errors : ::GetStdHandle(STD_OUTPUT_HANDLE);
    return exit_of(spawn(command, {::GetStdHandle(STD_INPUT_HANDLE), output, errors}, nullptr));
}

std::optional<Path> find_program(std::string_view name) {
    std::string path = platform::environment_variable("PATH").value_or("");
    std::erase(path, '"');
    for (const std::string_view folder : split(path, ';')) {
        std::error_code ignored;
        if (folder.empty()) continue;
        if (std::optional<Path> file = program_at(absolute(Path(folder) / name, ignored))) return file;
    }
    return std::nullopt;
}

}  // namespace fika::process
