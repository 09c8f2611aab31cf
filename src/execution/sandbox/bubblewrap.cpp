#include <algorithm>

#include "mechanisms.hpp"

namespace fika::sandbox {
namespace {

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

}  // namespace

process::Command with_bubblewrap(const Path& bubblewrap, const process::Command& command, const Sandbox& sandbox,
                                 bool overlay) {
    process::Command wrapped{.argv = {bubblewrap}, .environment = command.environment, .inherits_environment = false};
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
