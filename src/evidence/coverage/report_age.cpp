#include "report_age.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "fika/model/program/module_of.hpp"
#include "fika/support/base/strings.hpp"
#include "html_names.hpp"

namespace fika::coverage {
namespace {

/// A class in a jar is as old as the jar.
FileTime compile_time_of(const program::Artifact& artifact, std::string_view name) {
    const Path place = artifact.root.location();
    return is_folder(place) ? modified_at(place / fmt::format("{}.class", name)) : modified_at(place);
}

/// When Maven's last build began to test the module, if one of the sessions is of an earlier build.
std::optional<std::uint64_t> start_of_later_build(std::span<const Session> sessions, program::ModuleId module,
                                                  const Project& project) {
    if (sessions.size() < 2) return std::nullopt;
    const Session& first = *std::ranges::min_element(sessions, {}, &Session::start);
    const Session& last = *std::ranges::max_element(sessions, {}, &Session::start);
    // HTML has no exact times.
    if (first.dump == 0 || before_last(first.id, '-') != before_last(last.id, '-')) return std::nullopt;
    const std::optional<std::uint64_t> start = start_of_last_tests(project.test_reports(module), last.start);
    return start && first.dump < *start ? start : std::nullopt;
}

}  // namespace

ReportAge::ReportAge(const Report& report, std::span<const TestRun* const> runs, const HtmlReport* pages,
                     const Project& project)
    : project_(project), report_(report.path()), pages_(pages) {
    if (!runs.empty()) {
        read_runs(runs);
    } else if (pages != nullptr && !pages->listed_classes().empty()) {
        read_pages(*pages);
    } else {
        read_times(report);
    }
    if (runs.empty() && doubt_.empty()) doubt_ = doubt_by_pom(report.summary().sessions);
}

void ReportAge::read_runs(std::span<const TestRun* const> runs) {
    for (const TestRun* run : runs) {
        if (doubt_.empty()) doubt_ = run->cause;
        for (const program::Class* type : run->other_versions) {
            if (run->cause.empty() && !run->both_versions.contains(type)) changed_.insert(type);
        }
    }
}

void ReportAge::read_pages(const HtmlReport& pages) {
    std::vector<std::string> names;
    std::vector<ClassRecord> records;
    names.reserve(pages.listed_classes().size());
    for (const auto& [label, id] : pages.listed_classes())
        records.push_back({id, names.emplace_back(class_labelled(label, project_)), 0});
    doubt_ = TestRuns(pages.path(), pages.summary().sessions, records, project_).all().front().cause;
}

void ReportAge::read_times(const Report& report) {
    const std::vector<Session>& sessions = report.summary().sessions;
    const FileTime written = modified_at(report.path());
    const FileTime end =
        sessions.empty() ? FileTime::min() : time_of(std::ranges::max(sessions, {}, &Session::dump).dump);
    end_of_run_ = end;
    times_are_genuine_ = !sessions.empty() && written >= end && written < end + std::chrono::minutes(10);
    for (std::size_t at = 0; at < project_.program().module_count(); ++at) {
        FileTime tested = FileTime::min();
        for (const workspace::TestReport& test : project_.test_reports(program::ModuleId(at)))
            tested = std::max(tested, modified_at(test.file));
        // Results with a time within the run date it. Those of a later run say nothing of this report.
        const bool is_dated = times_are_genuine_ && tested <= end &&
                              tested >= time_of(std::ranges::min(sessions, {}, &Session::start).start);
        const bool is_retested = (times_are_genuine_ || sessions.empty()) && tested > written + std::chrono::seconds(1);
        const FileTime latest = is_retested ? written : std::max(written, tested);
        measured_.add(is_dated ? end : latest);
    }
    const program::ModuleId place = module_holding(project_.program(), report.path());
    for (std::size_t at = 0; at < project_.program().module_count() && doubt_.empty(); ++at) {
        const program::ModuleId module(at);
        const bool is_own = place ? place == module : project_.program().module_count() == 1;
        // The sessions of a report of several modules cannot be told apart.
        const std::size_t known = is_own ? sessions.size() : std::min<std::size_t>(sessions.size(), 1);
        if (is_own || !place) doubt_ = doubt_by_times(std::span(sessions).first(known), module);
    }
}

std::string ReportAge::doubt_by_pom(std::span<const Session> sessions) const {
    const program::ModuleId module = module_holding(project_.program(), report_);
    if (project_.described(module) == nullptr) return {};
    const std::optional<std::uint64_t> start = start_of_later_build(sessions, module, project_);
    if (!start) return {};
    const DroppedTests dropped(project_, module);
    const auto is_dropped = [&](const workspace::TestReport& test) { return dropped.has(test); };
    const bool may_differ = std::ranges::any_of(project_.test_reports(module), is_dropped) ||
                            dropped.was_pom_edited(std::ranges::min(sessions, {}, &Session::dump).dump, *start);
    return may_differ ? "it has a run of an earlier build, whose POM may have run other tests" : "";
}

std::string ReportAge::doubt_by_times(std::span<const Session> sessions, program::ModuleId module) const {
    const program::Program& program = project_.program();
    const bool has_earlier_build = start_of_later_build(sessions, module, project_).has_value();
    for (const program::TestClassName& test : project_.tests()) {
        if (test.module != module) continue;
        const program::ArtifactId artifact = program.from_tests_of(module).provenance(test.name).artifact;
        if (!artifact) continue;
        const FileTime compiled = compile_time_of(program[artifact], test.name);
        if (has_earlier_build && compiled > time_of(std::ranges::min(sessions, {}, &Session::start).start))
            return "it has a run of an earlier build, and nothing shows which tests that had";
        const program::Class* type = compiled > measured_[module] ? test.load(program) : nullptr;
        if (type != nullptr && was_edited_since(*type, measured_[module]))
            return fmt::format("it is older than {}", replaced(test.name, '/', '.'));
    }
    return {};
}

/// Empty if there is none.
Path ReportAge::find_source(const program::Class& type) const {
    std::vector<Path> folders(project_.sources().begin(), project_.sources().end());
    // From `target/app.jar`, `build/classes/java/main` or `target/site/jacoco` up to the folder of the module.
    for (const Path& output :
         {resolved(project_.program()[type.artifact()].root.location()), resolved(report_).parent_path()}) {
        for (const char* up : {"..", "../..", "../../..", "../../../.."})
            folders.push_back((output / up / "src/main/java").lexically_normal());
    }
    if (const workspace::Module* module = project_.described(type.module()))
        folders = type.is_test() ? module->test_sources : module->sources;
    const std::string path = type.source_path();
    for (const Path& folder : folders) {
        // Kotlin's folders can leave out the start of the package.
        for (const Path& file : {folder / path, folder / "src/main/java" / path, folder / after_last(path, '/')}) {
            if (is_file(file)) return file;
        }
    }
    return {};
}

/// A restored cache gives the files any times. So a source counts as edited only if it was saved after `time` and after
/// the run, and its class later still, but not in the future.
bool ReportAge::was_edited_since(const program::Class& type, FileTime time) const {
    const program::Artifact& artifact = project_.program()[type.artifact()];
    const FileTime compiled = compile_time_of(artifact, type.name());
    if (compiled <= time || compiled > FileTime::clock::now()) return false;
    if (const Path source = find_source(type); !source.empty())
        return modified_at(source) > std::max(time, end_of_run_) && modified_at(source) <= compiled;
    // In a build with sources, such a class was generated. A jar is packed after the tests as a matter of course.
    const workspace::Module* module = project_.described(type.module());
    if ((module != nullptr && !module->sources.empty()) || !is_folder(artifact.root.location())) return false;
    // A copy can follow that of the report at once, and a compiler cannot.
    return times_are_genuine_ && compiled > time + std::chrono::milliseconds(250);
}

std::string_view ReportAge::change_in(const program::Class& type, bool is_counted) const {
    if (changed_.contains(&type) || (pages_ != nullptr && is_counted && pages_->has_other_version_of(type)))
        return "its checksum differs";
    const bool was_edited = !measured_.empty() && was_edited_since(type, measured_[type.module()]);
    return was_edited ? "it was compiled after the report's run, and the report has no checksum to show it unchanged"
                      : "";
}

}  // namespace fika::coverage
