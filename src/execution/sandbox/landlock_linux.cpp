#ifdef __linux__

#include "fika/input/archive/container.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/process/landlock.hpp"
#include "mechanisms.hpp"

namespace fika::sandbox {
namespace {

namespace fs = std::filesystem;

/// An entry of a working folder, and whether a link to it takes its place in a copy.
struct FolderEntry {
    fs::directory_entry entry;
    bool is_linked = false;
};

/// Nothing if copying it for each JVM would take too long. Half a copy would show tests other files than they have.
std::optional<std::vector<FolderEntry>> entries_to_copy(const Path& folder) {
    constexpr std::size_t most_entries = 4000;
    constexpr std::uintmax_t largest_file = 1U << 20U;
    std::uintmax_t room = 64 * largest_file;
    std::vector<FolderEntry> entries;
    for (auto at = fs::recursive_directory_iterator(folder); at != fs::recursive_directory_iterator(); ++at) {
        const Path name = at->path().filename();
        const std::uintmax_t size = is_regular_file(at->symlink_status()) ? at->file_size() : 0;
        const bool is_linked = size > largest_file || name == ".git" || name == ".gradle" || name == "node_modules";
        if (entries.size() == most_entries || (!is_linked && size > room)) return std::nullopt;
        if (is_linked) at.disable_recursion_pending();
        if (!is_linked) room -= size;
        entries.push_back({*at, is_linked});
    }
    return entries;
}

/// False if there is no whole copy.
bool copy_folder(const Path& folder, const Path& copy) try {
    const std::optional<std::vector<FolderEntry>> entries = entries_to_copy(folder);
    if (!entries) return false;
    fs::create_directories(copy);
    for (const auto& [entry, is_linked] : *entries) {
        const Path target = copy / entry.path().lexically_relative(folder);
        if (is_linked || entry.is_symlink()) {
            const Path original = is_linked ? entry.path() : fs::read_symlink(entry.path());
            const bool leads_out = !lies_in((entry.path().parent_path() / original).lexically_normal(), folder);
            fs::create_symlink(leads_out ? entry.path() : original, target);
        } else if (entry.is_directory()) {
            fs::create_directory(target);
        } else if (entry.is_regular_file()) {
            fs::copy_file(entry.path(), target);
            fs::last_write_time(target, entry.last_write_time());
        }
    }
    return true;
} catch (const fs::filesystem_error&) {
    return false;
}

bool is_byte_buddy_agent(const Path& jar) try {
    // The option ends at an equals sign.
    if (!contains(jar.filename().string(), "byte-buddy-agent") || contains(jar.string(), "=")) return false;
    const Limits limits;
    const archive::SharedContainer files = archive::Opener(limits).open(jar);
    const archive::Entry* manifest = files->find("META-INF/MANIFEST.MF");
    return files->depth() > 0 && manifest != nullptr && files->find("net/bytebuddy/agent/Installer.class") != nullptr &&
           contains(files->read(*manifest, limits.source_size).view(), "Premain-Class");
} catch (const std::runtime_error&) {
    return false;
}

/// Mockito and MockK attach this agent by a socket that HotSpot insists on making in /tmp, unless it is there already.
std::optional<std::string> agent_option(const Sandbox& sandbox) {
    const auto jar = std::ranges::find_if(sandbox.readable, is_byte_buddy_agent);
    return jar == sandbox.readable.end() ? std::nullopt : std::optional("-javaagent:" + jar->string());
}

/// A build's scripts stop at a file in the home folder that is there but cannot be read.
void stand_in_for_home_and_tmp(process::Command& command, const Sandbox& sandbox, const Path& place) {
    std::error_code ignored;
    fs::create_directories(place / "tmp", ignored);
    fs::create_directories(place / "home", ignored);
    const Path home = Path(command.environment["HOME"].value_or("")) / "";
    for (const Path& path : sandbox.readable) {
        if (path.parent_path() / "" == home && exists(path, ignored))
            fs::create_symlink(path, place / "home" / path.filename(), ignored);
    }
    command.environment["HOME"] = (place / "home").string();
    command.environment["TMPDIR"] = (place / "tmp").string();
    std::string options = "-XX:-UsePerfData \"-Djava.io.tmpdir=" + (place / "tmp").string() + '"';
    if (const auto agent = agent_option(sandbox)) options += " \"" + *agent + '"';
    command.environment["JAVA_TOOL_OPTIONS"] = options;
}

}  // namespace

process::Command with_landlock(unsigned highest_abi, process::Command command, const Sandbox& sandbox) {
    // Like mounts, these are new for each program.
    const Path stand_ins = sandbox.scratch / "stand-ins";
    std::error_code ignored;
    fs::remove_all(stand_ins, ignored);
    if (Path(command.argv.at(0)).filename() != "java") {
        stand_in_for_home_and_tmp(command, sandbox, stand_ins);
    } else if (const auto agent = agent_option(sandbox)) {
        command.argv.insert(command.argv.begin() + 1, *agent);
    }

    if (command.folder.empty()) command.folder = sandbox.scratch;
    if (command.folder == sandbox.overlaid && sandbox.expects_writes && !lies_in(sandbox.scratch, sandbox.overlaid)) {
        const Path copy = stand_ins / "copy" / sandbox.overlaid.filename();
        if (copy_folder(sandbox.overlaid, copy)) command.folder = copy;
    }

    process::Restrictions restrictions{sandbox.scratch, sandbox.readable, sandbox.host_name, highest_abi};
    restrictions.readable.insert(restrictions.readable.end(), system_folders.begin(), system_folders.end());
    if (!sandbox.overlaid.empty()) restrictions.readable.push_back(sandbox.overlaid);
    return process::under_landlock(command, restrictions);
}

}  // namespace fika::sandbox

#endif
