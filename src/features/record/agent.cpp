#include "agent.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "fika/execution/worker/agent_files.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/file.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::record {
namespace {

constexpr std::string_view settings_name = "settings";

std::vector<worker::AgentFile> all_files() {
    const worker::AgentFiles files = worker::agent_files();
    return {files.agent, files.recorder, files.maven_extension, files.gradle_scripts[0], files.gradle_scripts[1]};
}

/// Another run may be using them, so a file that is right is left alone.
void put_files(const Path& folder) {
    for (const worker::AgentFile& file : all_files()) {
        if (is_file(folder / file.name) && map_file(folder / file.name).view() == file.bytes) continue;
        OutputFile output(folder / file.name);
        output.write(file.bytes);
        output.commit();
    }
}

/// A daemon can hand the option on long after this run, and no JVM starts if the jar of its agent is gone. Gradle also
/// keeps its configuration cache only while its scripts stay in place.
std::optional<Path> lasting_folder() {
    const std::optional<Path> cache = platform::cache_folder();
    if (!cache) return std::nullopt;
    std::uint64_t version = 0;
    for (const worker::AgentFile& file : all_files()) version = hash_text(file.bytes, version);
    Path folder = platform::ascii_alias(resolved(*cache)) / "fika-api-finder" / fmt::format("agent-{:016x}", version);
    // The JVM would end the path of the jar at one of these, and reads other letters only in some locales.
    const auto is_unsafe = [](unsigned char letter) { return letter == '=' || letter == '"' || letter > '~'; };
    if (std::ranges::any_of(folder.native(), is_unsafe)) return std::nullopt;
    try {
        put_files(folder);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return folder;
}

}  // namespace

Agent::Agent(Path folder, const Invocation& invocation)
    : folder_(std::move(folder)), files_(lasting_folder().value_or(folder_)) {
    if (files_ == folder_) put_files(files_);
    const worker::AgentFiles files = worker::agent_files();
    OutputFile settings(folder_ / settings_name);
    settings.write(fmt::format("{0}\n{1}\n{2}/{3}\n{2}/{4}\n{2}/{5}\n", invocation.root.native(), option(),
                               files_.native(), files.maven_extension.name, files.gradle_scripts[0].name,
                               files.gradle_scripts[1].name));
    settings.commit();
}

std::string Agent::option() const {
    return fmt::format("-javaagent:{}={}", platform::ascii_alias(files_ / worker::agent_files().agent.name).native(),
                       platform::ascii_alias(folder_).native());
}

process::Command Agent::attach(const Invocation& invocation) const {
    process::Command command{invocation.words};
    const std::string quoted = '"' + option() + '"';
    if (invocation.tool != Tool::maven) command.environment["FIKA_AGENT"] = quoted;
    if (invocation.tool == Tool::gradle) {
        for (const worker::AgentFile& script : worker::agent_files().gradle_scripts) {
            // Its task cannot be added twice.
            const auto names_it = [&](const std::string& word) { return word.ends_with(script.name); };
            if (std::ranges::none_of(invocation.words, names_it))
                command.argv.insert(command.argv.end(), {"--init-script", files_ / script.name});
        }
        return command;
    }
    // The agent sets this property in Maven, but an argument would replace it.
    for (std::string& word : command.argv) {
        if (word.starts_with("-Dmaven.ext.class.path=") && !contains(word, "fika-classpath"))
            word += platform::list_separator + (files_ / worker::agent_files().maven_extension.name).native();
    }
    // A POM's own argLine would drop the agent. And it must be the first, to see each class as it is in its file.
    const auto others = platform::environment_variable("JAVA_TOOL_OPTIONS");
    command.environment["JAVA_TOOL_OPTIONS"] = others ? quoted + ' ' + *others : quoted;
    return command;
}

std::vector<Path> journals_in(const Path& folder) {
    if (!is_file(folder / settings_name)) {
        throw InputError(folder, "the recording that was started there is gone",
                         "Keep temporary files from being deleted while the tests run");
    }
    std::vector<Path> files = list_folder(folder);
    // A JVM that was killed at once has not even named itself.
    constexpr std::size_t header = 8;
    std::erase_if(files,
                  [](const Path& file) { return file.extension() != ".recording" || map_file(file).size() <= header; });
    return files;
}

std::vector<Words> Agent::builds() const {
    std::vector<Words> commands;
    for (const Path& file : list_folder(folder_)) {
        if (file.extension() != ".command") continue;
        const Buffer text = map_file(file);
        const std::vector<std::string_view> words = split(text.view(), '\n');
        commands.emplace_back(words.begin(), words.end());
    }
    return commands;
}

}  // namespace fika::record
