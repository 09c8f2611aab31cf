#include "fika/features/record/record.hpp"

#include <algorithm>
#include <set>

#include "agent.hpp"
#include "built_classes.hpp"
#include "fika/input/recording/snapshot.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/support/process/temporary_folder.hpp"
#include "kept_scopes.hpp"
#include "opened_files.hpp"
#include "reused_runs.hpp"

namespace fika::record {
namespace {

using recording::Recording;
using recording::ScopeId;

std::size_t count_tests(const Recording& recording, std::span<const ScopeId> scopes, bool only_failed = false) {
    std::set<std::tuple<const Path&, std::string_view, std::string_view>> tests;
    for (const ScopeId id : scopes) {
        const recording::Scope& scope = recording.scopes[id];
        const recording::Jvm& jvm = recording.jvms[scope.jvm];
        if (scope.kind == recording::Scope::Kind::test && !jvm.class_path.empty() && (scope.has_failed || !only_failed))
            tests.emplace(jvm.folder, scope.type, scope.method);
    }
    return tests.size();
}

/// Only those of the run, since an earlier recording can name other versions of the same libraries.
void add_locations(Result& result, const Recording& recording, const Run& run) {
    std::set<recording::LocationId> used;
    for (const ScopeId id : run.scopes) {
        const recording::Scope& scope = recording.scopes[id];
        used.insert(recording.jvms[scope.jvm].class_path.begin(), recording.jvms[scope.jvm].class_path.end());
        for (const std::vector<recording::MethodId>* methods : {&scope.direct, &scope.below}) {
            for (const recording::MethodId method : *methods)
                used.insert(recording.classes[recording.methods[method].owner].location);
        }
    }
    used.erase(recording::LocationId());
    for (const recording::LocationId id : used) {
        const recording::Location& location = recording.locations[id];
        if (location.path.empty() || !exists(location.path) || location.path.filename() == "fika-agent.jar") continue;
        if (location.role == recording::Role::project) result.classes.push_back(location.path);
        if (location.role == recording::Role::library) result.libraries.push_back(location.path);
    }
}

/// The recording from before the run, which `clean` would delete.
struct Earlier {
    Path file;
    Path copy;  ///< Empty if there was none.
};

void write_recording(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

/// The journals, then the earlier recording if it can be read.
Recording read_all(std::span<const Path> journals, const Earlier& earlier, const Path& root, const Context& context) {
    std::vector<recording::Source> sources;
    sources.reserve(journals.size() + 1);
    for (const Path& file : journals) sources.push_back({file, root});
    if (earlier.copy.empty()) return recording::read(sources);
    sources.push_back({earlier.copy, root});
    try {
        return recording::read(sources);
    } catch (const InputError& error) {
        if (error.location() != earlier.copy.native()) throw;
        context.diagnostics.add("unreadable-recording", earlier.file, error.cause() + ", so none of its tests is kept");
        return recording::read(std::span(sources).first(journals.size()));
    }
}

/// A run that stopped early does not replace the tests to which it never came.
Extent reached_extent(const Recording& recording, const Run& run, Extent asked, const process::Exit& exit) {
    const bool is_unfinished = std::ranges::any_of(run.scopes, [&](ScopeId id) {
        const recording::Jvm& jvm = recording.jvms[recording.scopes[id].jvm];
        return !jvm.has_ended && !jvm.class_path.empty();
    });
    return is_unfinished ? Extent::tests : std::min(asked, exit.succeeded() ? Extent::everything : Extent::suites);
}

/// The signal can come between two JVMs, each of which has ended well.
void mark_interrupted(Recording& recording, const Run& run) {
    const auto last = std::find_if(run.scopes.rbegin(), run.scopes.rend(), [&](ScopeId id) {
        return !recording.jvms[recording.scopes[id].jvm].class_path.empty();
    });
    if (last != run.scopes.rend()) recording.jvms[recording.scopes[*last].jvm].has_ended = false;
}

/// Makes a recording in `output` of the journals in `folder`, and of what they leave standing of the earlier one.
Result save(const Invocation& invocation, const process::Exit& exit, const Path& folder, const Earlier& earlier,
            const Path& output, const Context& context) {
    constexpr int signalled = 128;
    Result result{exit.kind == process::Exit::Kind::exited ? exit.code : signalled + exit.code, invocation.folder};
    result.is_of_build = invocation.has_build();

    const std::vector<Path> journals = journals_in(folder);
    std::vector<std::uint64_t> ends(journals.size());
    std::ranges::transform(journals, ends.begin(), last_written);
    Recording recording = read_all(journals, earlier, invocation.root, context);
    const Run run = find_run(recording, ends, invocation.tool == Tool::other);
    if (run.scopes.empty()) {
        result.why_no_tests = run.skipped.empty() ? invocation.why_no_tests(exit, context)
                                                  : "all that it found are disabled. Enable one, or run others";
        if (!earlier.copy.empty() && !is_file(earlier.file))
            write_recording(earlier.file, map_file(earlier.copy).view());
        return result;
    }
    if (process::interrupted() || exit.kind != process::Exit::Kind::exited) mark_interrupted(recording, run);
    add_digests(recording, context);
    keep_only_inputs(recording, run.scopes, invocation.root);
    recording::add_snapshot(recording, run.scopes);
    std::vector<ScopeId> scopes =
        earlier_scopes(recording, run, reached_extent(recording, run, invocation.extent, exit), context);
    result.tests = count_tests(recording, run.scopes);
    result.failed_tests = count_tests(recording, run.scopes, true);
    result.earlier_tests = count_tests(recording, scopes);
    add_locations(result, recording, run);

    scopes.insert(scopes.end(), run.scopes.begin(), run.scopes.end());
    result.file = output;
    write_recording(result.file, recording::encode(recording, scopes, invocation.root));
    return result;
}

}  // namespace

Result record_tests(std::vector<std::string> command, bool keeps_stdout_free, const Context& context) {
    const Invocation given = Invocation::of(std::move(command), resolved("."), context);
    const process::InterruptScope interrupts;
    const process::TemporaryFolder folder;
    const Agent agent(folder.path(), given);
    Earlier earlier{given.recording_file()};
    if (is_file(earlier.file)) {
        folder.write("earlier", map_file(earlier.file).view());
        earlier.copy = folder.path() / "earlier";
    }
    const process::Exit exit = process::run_attached(agent.attach(given), keeps_stdout_free);
    const Invocation invocation = given.as_run(agent.builds());
    return save(invocation, exit, folder.path(), earlier, invocation.recording_file(), context);
}

Started start(const RunningBuild& build, const Context& context) {
    const Invocation invocation = Invocation::of(build.command, resolved("."), context);
    return {invocation.root, Agent(resolved(build.folder), invocation).option()};
}

Result finish(const RunningBuild& build, const Path& apart, const Context& context) {
    const Invocation invocation = Invocation::of(build.command, resolved("."), context);
    const Path output = apart.empty() ? invocation.recording_file() : apart;
    const Earlier earlier{output, apart.empty() && is_file(output) ? output : Path()};
    return save(invocation, {.code = build.has_failed ? 1 : 0}, build.folder, earlier, output, context);
}

void join(const RunningBuild& build, const Context& context) {
    const Invocation invocation = Invocation::of(build.command, resolved("."), context);
    Recording recording = read_all(list_folder(build.folder), {}, invocation.root, context);
    renew_snapshots(recording);
    std::vector<ScopeId> scopes;
    scopes.reserve(recording.scopes.size());
    for (std::size_t at = 0; at < recording.scopes.size(); ++at) scopes.emplace_back(at);
    write_recording(invocation.recording_file(), recording::encode(recording, scopes, invocation.root));
}

}  // namespace fika::record
