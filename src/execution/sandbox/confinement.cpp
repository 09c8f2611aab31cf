#include "fika/execution/sandbox/confinement.hpp"

#include <charconv>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/process/temporary_folder.hpp"
#include "mechanisms.hpp"

namespace fika::sandbox {
namespace {

constexpr const char* choice_variable = "FIKA_CONFINEMENT";
constexpr const char* network_namespace = "/proc/self/ns/net";
constexpr unsigned any_abi = 1000;

/// The mechanisms to try.
struct Choice {
    bool bubblewrap = true;
    unsigned landlock_abi = any_abi;  ///< Zero for none.
};

Choice users_choice() {
    const std::string name = platform::environment_variable(choice_variable).value_or("");
    if (name.empty()) return {};
    if (name == "bubblewrap") return {true, 0};
    if (name == "landlock") return {false, any_abi};
    constexpr std::string_view capped = "landlock-";
    const char* end = name.data() + name.size();
    unsigned abi = 0;
    if (name.starts_with(capped) && std::from_chars(name.data() + capped.size(), end, abi).ptr == end && abi > 0)
        return {false, abi};
    throw InputError(choice_variable, "there is no mechanism called " + name,
                     "Unset it, or set it to bubblewrap, landlock, or landlock-N for at most version N of its ABI");
}

/// Why a mechanism cannot be used.
struct Obstacle {
    std::string cause;
    std::string remedy;
};

process::Command trial_command(std::vector<std::string> argv = {"readlink", network_namespace}) {
    return {.argv = std::move(argv), .environment = {{"PATH", "/usr/bin:/bin"}}};
}

process::Captured run_trial(const process::Command& command) {
    return process::run(command, {}, process::Clock::now() + std::chrono::seconds(60));
}

/// Nothing if it succeeded.
std::optional<std::string> failure_of(const process::Captured& trial) {
    if (trial.exit.kind == process::Exit::Kind::interrupted)
        throw InputError("confinement", "interrupted", "Run it again");
    if (trial.exit.succeeded()) return std::nullopt;
    return trim(trial.err).empty() ? "it " + trial.exit.describe() : std::string(trim(trial.err));
}

std::optional<Obstacle> try_bubblewrap(const Path& bubblewrap, const Path& scratch) {
    if (bubblewrap.empty()) return Obstacle{"bubblewrap is not installed", "Install the package bubblewrap"};
    const process::Captured trial = run_trial(with_bubblewrap(bubblewrap, trial_command(), {scratch}, false));
    const std::string remedy = "Allow unprivileged user namespaces, in the container or with sysctl";
    if (const auto failure = failure_of(trial)) return Obstacle{"bubblewrap does not work here: " + *failure, remedy};
    std::error_code ignored;
    const std::string_view inside = trim(trial.out);
    if (!inside.starts_with("net:") || inside == std::filesystem::read_symlink(network_namespace, ignored).string())
        return Obstacle{bubblewrap.native() + " runs, but confines nothing", remedy};
    return std::nullopt;
}

std::optional<Obstacle> try_landlock(unsigned highest_abi, const Path& scratch) {
    // The name comes from the supervisor, so it shows that calls are stopped and that their memory can be reached.
    const Sandbox sandbox{.scratch = scratch, .host_name = "fika-trial"};
    const process::Captured trial = run_trial(with_landlock(highest_abi, trial_command({"uname", "-n"}), sandbox));
    const std::optional<std::string> failure = failure_of(trial);
    if (!failure && trim(trial.out) == sandbox.host_name) return std::nullopt;
    return Obstacle{
        "Landlock does not work here: " + failure.value_or("system calls cannot be supervised"),
        "Use Linux 5.13 or later with landlock in its `lsm=` list, and let a container call it and seccomp"};
}

}  // namespace

void Sandbox::show_jdk(const Path& home) {
    // The `java` of a JDK 8 is in its `jre`, and its compiler is beside that.
    readable.push_back(home.filename() == "jre" ? home.parent_path() : home);
    std::error_code ignored;
    for (const char* folder : {"bin", "conf", "lib", "lib/security"}) {
        for (const Path& entry : list_folder(home / folder)) {
            if (is_symlink(entry, ignored) && exists(entry, ignored)) readable.push_back(canonical(entry, ignored));
        }
    }
}

Confinement::Confinement() {
    const Choice choice = users_choice();
    const process::TemporaryFolder scratch;
    Obstacle all;
    const auto works = [&](const std::optional<Obstacle>& obstacle) {
        if (!obstacle) return true;
        all.cause += (all.cause.empty() ? "" : "; ") + obstacle->cause;
        all.remedy += (all.remedy.empty() ? "" : ". Or: ") + obstacle->remedy;
        return false;
    };
    if (choice.bubblewrap) {
        bubblewrap_ = process::find_program("bwrap").value_or(Path());
        if (works(try_bubblewrap(bubblewrap_, scratch.path()))) return;
    }
    landlock_abi_ = choice.landlock_abi;
    if (uses_landlock() && works(try_landlock(landlock_abi_, scratch.path()))) return;
    throw InputError(
        "confinement", all.cause,
        all.remedy + ". Or add --unconfined, which lets the code that runs use your files and the network");
}

process::Command Confinement::confine(const process::Command& command, const Sandbox& sandbox) const {
    if (uses_landlock()) return with_landlock(landlock_abi_, command, sandbox);
    // Overlays need bubblewrap 0.11 and Linux 5.11, and not every file system takes one.
    const auto try_overlay = [&] {
        return run_trial(with_bubblewrap(bubblewrap_, trial_command(), sandbox, true)).exit.succeeded();
    };
    return with_bubblewrap(bubblewrap_, command, sandbox, !sandbox.overlaid.empty() && can_overlay_.get(try_overlay));
}

bool Confinement::may_have_caused(std::string_view exception, std::string_view message) const {
    if (exception == "java.net.UnknownHostException" || exception == "java.net.ConnectException" ||
        contains(message, "Network is unreachable") || contains(message, "Read-only file system"))
        return true;
    // The machine's ports are shared with other JVMs, and the attach API needs /tmp.
    return uses_landlock() &&
           (exception == "java.nio.file.AccessDeniedException" || exception == "java.net.BindException" ||
            contains(message, "Permission denied") || contains(message, "Could not self-attach"));
}

}  // namespace fika::sandbox
