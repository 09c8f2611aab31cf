#include <charconv>
#include <set>

#include <fmt/core.h>

#include "fika/execution/buildtool/scratch_copy.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "replace_all.hpp"
#include "trial_runners.hpp"

namespace fika::reduce {
namespace {

using buildtool::path_below;
using buildtool::ScratchCopy;

/// Beside the system's folders: the JDK, the class path, programs on `PATH`, and Maven's settings and repository.
std::vector<Path> needed_by_builds(const program::Program& program, const worker::ClassPath& class_path,
                                   const worker::Runtime& runtime) {
    std::vector<Path> paths = class_path.dependencies;
    // A command may build other modules too, and may name a jar as the user did, by way of links.
    for (std::size_t at = 0; at < program.artifact_count(); ++at) {
        const program::Artifact& artifact = program[program::ArtifactId(at)];
        if (!artifact.module) paths.emplace_back(artifact.root.container->location());
    }
    paths.push_back(runtime.settings().java_home);
    const std::string programs = platform::environment_variable("PATH").value_or("");
    for (const std::string_view folder : split(programs, ':')) paths.emplace_back(folder);
    paths.push_back(Path(platform::environment_variable("HOME").value_or("")) / ".m2");
    std::erase_if(paths, [](const Path& path) { return !path.is_absolute(); });
    return paths;
}

/// The files, all that depend on them, and all that may have passed one of their constants on.
std::set<UnitId> affected_by(std::span<const UnitId> units, const Codebase& codebase) {
    const auto has_constants = [](const program::Class* type) {
        return std::ranges::any_of(type->file().fields, [](const classfile::FieldInfo& field) {
            return field.constant_value != 0 && !field.access.is_private();
        });
    };
    std::set<UnitId> affected(units.begin(), units.end());
    for (std::vector<UnitId> pending(units.begin(), units.end()); !pending.empty();) {
        const Unit& unit = codebase[pending.back()];
        pending.pop_back();
        for (const UnitId user : unit.users) {
            if (!codebase[user].source || !affected.insert(user).second) continue;
            if (std::ranges::any_of(codebase[user].classes, has_constants)) pending.push_back(user);
        }
    }
    return affected;
}

std::string last_lines(std::string_view output) {
    constexpr std::size_t shown = 5;
    const std::vector<std::string_view> lines = split(trim(output), '\n');
    std::string text;
    for (const std::string_view line : std::span(lines).last(std::min(shown, lines.size()))) {
        if (!trim(line).empty()) (text += text.empty() ? ": " : " | ") += trim(line);
    }
    return text;
}

/// Under Landlock, each copy has its own stand-ins for /tmp and the home folder, and each JVM says that it was told so.
std::string without_stand_ins(std::string output, const process::Command& command) {
    const auto variable = [&](const char* name) { return command.environment.at(name).value_or(name); };
    output = replace_all(std::move(output), "Picked up JAVA_TOOL_OPTIONS: " + variable("JAVA_TOOL_OPTIONS") + '\n', "");
    output = replace_all(std::move(output), variable("TMPDIR"), "/tmp");
    return replace_all(std::move(output), variable("HOME"), platform::environment_variable("HOME").value_or("~"));
}

class CommandRunner final : public TrialRunner {
public:
    CommandRunner(const Request& request, const FailingTest& test, const Project& project, const Codebase& codebase,
                  std::span<const UnitId> units, std::span<const Listing> files)
        : request_(request),
          test_(test.name),
          files_(files),
          runtime_(project.jvm.runtime()),
          root_(std::filesystem::weakly_canonical(std::filesystem::absolute(project.root))),
          readable_(needed_by_builds(project.program, test.class_path, runtime_)),
          copies_(request.lanes) {
        for (const Listing& file : files) {
            file_paths_.push_back(is_file(file.location()) ? path_below(root_, file.location()) : Path());
            if (!file_paths_.back().empty()) continue;
            throw InputError(file.location(),
                             fmt::format("the commands run in a copy of {}, which lacks it", root_.native()),
                             "Start in a folder that holds the sources and the build");
        }
        // Builds that go by file times can miss a change, and few notice an inlined constant, so they get no choice.
        const program::Program& program = codebase.program();
        for (const UnitId id : affected_by(units, codebase)) {
            for (const program::Class* type : codebase[id].classes) {
                if (source::outer_class(program, *type) != nullptr) continue;
                const Path folder = path_below(root_, program[type->artifact()].root.location());
                if (!folder.empty()) stale_classes_.push_back(folder / type->name());
            }
        }
    }

    Trial run(const Variant& variant, unsigned lane) override {
        using namespace std::chrono_literals;
        if (!copies_[lane]) copies_[lane] = std::make_unique<ScratchCopy>(root_);
        const process::Clock::time_point start = process::Clock::now();
        if (variant != original_variant(files_)) {
            return run_in(*copies_[lane], variant, std::min(request_.end, start + 20s + 5 * usual_time_));
        }
        Trial trial = run_in(*copies_[lane], variant, process::Clock::time_point::max());
        usual_time_ = std::max(usual_time_, process::Clock::now() - start);
        return trial;
    }

    Trial run_clean(const Variant& variant) override {
        return run_in(ScratchCopy(root_), variant, process::Clock::time_point::max());
    }

private:
    [[nodiscard]] Trial run_in(const ScratchCopy& copy, const Variant& variant,
                               process::Clock::time_point deadline) const {
        for (std::size_t file = 0; file < files_.size(); ++file) {
            copy.replace(file_paths_[file], files_[file].bytes(variant[file]));
        }
        for (const Path& type : stale_classes_) copy.remove_class(type);

        Trial trial;
        for (const std::string* line : {&request_.commands.compile, &request_.commands.test}) {
            if (line->empty()) continue;
            const process::Captured done = shell(*line, copy, deadline);
            const bool timed_out = done.exit.kind == process::Exit::Kind::timed_out;
            if (done.exit.kind == process::Exit::Kind::interrupted || (timed_out && deadline == request_.end)) {
                return {Trial::End::abandoned};
            }
            const std::string how = done.exit.describe() + last_lines(done.out);
            if (line == &request_.commands.test) {
                if (!timed_out) trial.failures = find_printed_failures(done.out, test_);
                trial.description = "the test command prints no stack trace, and " + how;
            } else if (!done.exit.succeeded()) {
                return {Trial::End::does_not_compile, errors_in(done.out), {}, "the compile command " + how};
            }
        }
        return trial;
    }

    /// Both streams come as `out`, with the root's name for the copy's, which would make messages differ.
    [[nodiscard]] process::Captured shell(const std::string& line, const ScratchCopy& copy,
                                          process::Clock::time_point deadline) const {
        process::Command command{.argv = {"/bin/sh", "-c", "exec 2>&1\n" + line}, .folder = copy.path()};
        command.environment["PWD"] = copy.path();
        const sandbox::Confinement* confinement = runtime_.confinement();
        if (confinement != nullptr) {
            for (const char* name : {"PATH", "HOME", "JAVA_HOME", "LANG", "LC_ALL", "TZ"}) {
                if (const auto value = platform::environment_variable(name)) command.environment[name] = *value;
            }
            command = confinement->confine(command, {copy.outer_folder(), readable_});
        }
        process::Captured done = process::run(command, {}, deadline);
        done.out = replace_all(done.out + done.err, copy.path().native(), root_.native());
        if (confinement != nullptr && confinement->uses_landlock())
            done.out = without_stand_ins(std::move(done.out), command);
        return done;
    }

    /// javac writes `Bar.java:12: error: ...`, and Maven `Bar.java:[12,5] ...`.
    [[nodiscard]] std::vector<worker::CompileError> errors_in(std::string_view output) const {
        std::vector<worker::CompileError> errors;
        for (const std::string_view line : split(output, '\n')) {
            for (const Listing& file : files_) {
                const std::size_t at = line.find(file.path() + ':');
                if (at == std::string_view::npos || contains(line, "warning") || contains(line, "WARNING")) continue;
                std::string_view rest = line.substr(at + file.path().size() + 1);
                if (rest.starts_with('[')) rest.remove_prefix(1);
                worker::CompileError& error =
                    errors.emplace_back(worker::CompileError{file.path(), 0, std::string(rest)});
                std::from_chars(rest.data(), rest.data() + rest.size(), error.line);
            }
        }
        return errors;
    }

    const Request& request_;
    TestName test_;
    std::span<const Listing> files_;
    const worker::Runtime& runtime_;
    Path root_;
    std::vector<Path> readable_;
    std::vector<Path> file_paths_;     ///< Below the root.
    std::vector<Path> stale_classes_;  ///< Likewise, without `.class`.
    std::vector<std::unique_ptr<ScratchCopy>> copies_;
    process::Clock::duration usual_time_{};
};

}  // namespace

std::unique_ptr<TrialRunner> make_command_runner(const Request& request, const FailingTest& test,
                                                 const Project& project, const Codebase& codebase,
                                                 std::span<const UnitId> units, std::span<const Listing> files) {
    return std::make_unique<CommandRunner>(request, test, project, codebase, units, files);
}

}  // namespace fika::reduce
