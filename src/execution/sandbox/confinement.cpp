#include "fika/execution/sandbox/confinement.hpp"

#include <algorithm>
#include <array>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/process/temporary_folder.hpp"

namespace fika::sandbox {
namespace {

/// Programs and their settings. /run, /var, /home and the rest, where sockets and secrets lie, are simply absent.
constexpr std::array system_folders{"/usr",   "/etc",   "/bin",       "/sbin",     "/lib",
                                    "/lib32", "/lib64", "/nix/store", "/gnu/store"};
constexpr std::chrono::seconds trial_time{60};
constexpr const char* network_namespace = "/proc/self/ns/net";

[[noreturn]] void throw_unavailable(const std::string& cause, const std::string& remedy) {
    throw InputError("confinement", cause,
                     remedy + ". Or add --unconfined, which lets the code that runs use your files and the network");
}

/// Each mount slows the start, so none is made for what another already shows.
std::vector<Path> outermost(std::vector<Path> paths) {
    std::ranges::sort(paths);
    std::vector<Path> kept;
    for (Path& path : paths) {
        const auto holds = [&](const Path& folder) { return lies_in(path, folder); };
        if (std::ranges::none_of(system_folders, holds) && (kept.empty() || !holds(kept.back())))
            kept.push_back(std::move(path));
    }
    return kept;
}

process::Command trial_command() {
    return {.argv = {"readlink", network_namespace}, .environment = {{"PATH", "/usr/bin:/bin"}}};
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
    const std::optional<Path> found = process::find_program("bwrap");
    if (!found) throw_unavailable("bubblewrap is not installed", "Install the package bubblewrap");
    bubblewrap_ = *found;

    const process::TemporaryFolder scratch;
    const process::Captured trial =
        process::run(wrap(trial_command(), {scratch.path()}, false), {}, process::Clock::now() + trial_time);
    if (trial.exit.kind == process::Exit::Kind::interrupted)
        throw InputError("confinement", "interrupted", "Run it again");
    const std::string remedy = "Allow unprivileged user namespaces, in the container or with sysctl";
    if (!trial.exit.succeeded()) {
        const std::string said(trim(trial.err));
        throw_unavailable("bubblewrap does not work here: " + (said.empty() ? "it " + trial.exit.describe() : said),
                          remedy);
    }
    std::error_code ignored;
    const std::string_view inside = trim(trial.out);
    if (!inside.starts_with("net:") || inside == std::filesystem::read_symlink(network_namespace, ignored).native())
        throw_unavailable(bubblewrap_.native() + " runs, but confines nothing", remedy);
}

process::Command Confinement::confine(const process::Command& command, const Sandbox& sandbox) const {
    // Overlays need bubblewrap 0.11 and Linux 5.11, and not every file system takes one.
    const auto try_overlay = [&] {
        return process::run(wrap(trial_command(), sandbox, true), {}, process::Clock::now() + trial_time)
            .exit.succeeded();
    };
    return wrap(command, sandbox, !sandbox.overlaid.empty() && can_overlay_.get(try_overlay));
}

process::Command Confinement::wrap(const process::Command& command, const Sandbox& sandbox, bool overlay) const {
    process::Command wrapped{.argv = {bubblewrap_}, .environment = command.environment, .inherits_environment = false};
    const auto add = [&](std::initializer_list<std::string> words) { wrapped.argv.insert(wrapped.argv.end(), words); };
    // Without --cap-drop, root could mount the folders again, writable.
    add({"--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--hostname", sandbox.host_name});
    add({"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"});
    for (const char* folder : system_folders) add({"--ro-bind-try", folder, folder});

    std::vector<Path> readable = sandbox.readable;
    if (!sandbox.overlaid.empty()) readable.push_back(sandbox.overlaid);
    for (const Path& path : outermost(std::move(readable))) add({"--ro-bind-try", path, path});
    if (overlay) add({"--overlay-src", sandbox.overlaid, "--tmp-overlay", sandbox.overlaid});
    add({"--bind", sandbox.scratch, sandbox.scratch, "--remount-ro", "/"});

    add({"--chdir", command.folder.empty() ? sandbox.scratch : command.folder, "--"});
    wrapped.argv.insert(wrapped.argv.end(), command.argv.begin(), command.argv.end());
    return wrapped;
}

}  // namespace fika::sandbox
