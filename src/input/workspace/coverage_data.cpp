#include <algorithm>
#include <array>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/file_time.hpp"
#include "fika/support/base/strings.hpp"
#include "layout.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// A report folder's name, and its most exact content.
struct Report {
    std::string suite;
    Path data;
};

bool is_about_coverage(const Path& path) {
    const std::string name = lower_case(path.filename().native());
    return contains(name, "jacoco") || contains(name, "coverage");
}

/// Which tests a file or folder is named after, so that a report can be paired with the `.exec` file that it was made
/// from. Empty for the unit tests (`jacoco`, `test`, `jacoco-ut`); `it` for `jacoco-it` and `integrationTest`.
std::string suite_of(const Path& name) {
    std::string suite = lower_case(name.native());
    for (const std::string_view noise : {"jacoco", "reports", "report", "tests", "test", "unit", "-", "_"}) {
        for (std::size_t at = suite.find(noise); at != std::string::npos; at = suite.find(noise)) {
            suite.erase(at, noise.size());
        }
    }
    if (suite == "ut" || suite == "coverage") return "";
    return suite == "integration" ? "it" : suite;
}

bool is_aggregate(const Report& report) {
    constexpr std::array<std::string_view, 4> words{"aggregate", "codecoverage", "merged", "root"};
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(report.suite, word); });
}

std::vector<Path> find_exec_files(const ModuleLayout& module, Diagnostics& diagnostics) {
    std::vector<Path> files = module.exec_files;
    for (const Path& path : list_folder(module.output)) {
        if (has_extension(path, ".exec")) files.push_back(path);
        if (is_about_coverage(path)) append(files, files_with_extension(path, ".exec"));
    }
    keep_first_of_each(files);
    std::erase_if(files, [&](const Path& file) {
        if (!is_file(file)) return true;
        std::error_code ignored;
        if (file_size(file, ignored) > 0) return false;
        diagnostics.add("empty-coverage", file, "it is empty, as when the tests' JVM is killed; run the tests again");
        return true;
    });
    return files;
}

std::optional<Path> report_data(const Path& folder) {
    // Gradle names the file after the report's task, which also names the folder unless it is the usual one.
    for (const Path& xml : files_with_extension(folder, ".xml")) {
        if (contains(lower_case(xml.filename().native()), "cobertura")) continue;
        if (is_about_coverage(xml) || xml.stem() == folder.filename()) return xml;
    }
    for (const Path& html : {folder, folder / "html"}) {
        if (is_file(html / "index.html") && is_folder(html / "jacoco-resources")) return html;
    }
    return std::nullopt;
}

std::vector<Report> find_reports(const Path& output) {
    std::vector<Path> folders = list_folder(output / "reports/jacoco");
    for (const Path& parent : {output, output / "site", output / "reports"}) {
        std::ranges::copy_if(list_folder(parent), std::back_inserter(folders), is_about_coverage);
    }
    std::vector<Report> reports;
    for (const Path& folder : folders) {
        if (folder.filename() == "html" && report_data(folder.parent_path())) continue;
        if (auto data = report_data(folder)) reports.push_back({suite_of(folder.filename()), std::move(*data)});
    }
    return reports;
}

/// Kover's reports, unless its agent has written since. Only they list the classes that no test loaded.
std::vector<Path> find_kover_data(const Path& output) {
    std::vector<Path> reports = files_with_extension(output / "reports/kover", ".xml");
    append(reports, files_with_extension(output / "site/kover", ".xml"));
    std::erase_if(reports,
                  [](const Path& file) { return !lower_case(file.filename().native()).starts_with("report"); });
    std::vector<Path> runs = files_with_extension(output / "kover/bin-reports", ".ic");
    append(runs, files_with_extension(output / "kover", ".ic"));
    const auto is_outdated = [&](const Path& report) {
        return std::ranges::any_of(runs, [&](const Path& run) { return modified_at(run) > modified_at(report); });
    };
    std::erase_if(reports, is_outdated);
    return reports.empty() ? runs : reports;
}

/// Cobertura's and LCOV's files are often converted from other data, so they count only where there is none.
std::vector<Path> find_converted_data(const Path& output) {
    for (const char* name :
         {"site/cobertura/coverage.xml", "reports/cobertura/coverage.xml", "reports/cobertura/cobertura.xml",
          "site/cobertura.xml", "cobertura.xml", "coverage/lcov.info", "lcov.info"}) {
        if (is_file(output / name)) return {output / name};
    }
    return {};
}

bool was_made_from(const Report& report, const Path& exec_file) {
    const std::string suite = suite_of(exec_file.stem());
    return suite == report.suite || (report.suite.empty() && suite != "it");
}

/// A project's own script, and those above it, which can configure it too.
void add_gradle_agent_options(Module& module) {
    const auto is_root = [](const Path& one) {
        return is_file(one / "settings.gradle") || is_file(one / "settings.gradle.kts");
    };
    const Path root = nearest_folder(module.folder, is_root).value_or(module.folder);
    for (Path folder = module.folder;; folder = folder.parent_path()) {
        std::vector<Path> scripts = list_folder(folder / "gradle");
        append(scripts, list_folder(folder));
        for (const Path& script : scripts) {
            const std::string name = script.filename();
            if (!is_file(script) || (!name.ends_with(".gradle") && !name.ends_with(".gradle.kts"))) continue;
            const Buffer text = read_or_report([&] { return map_file(script); }, [](const InputError&) {});
            module.agent.add_script(text.view());
        }
        if (folder == root) break;
    }
}

}  // namespace

std::vector<Path> find_coverage_data(std::vector<ModuleLayout>& modules, Diagnostics& diagnostics) {
    std::vector<Path> aggregates;
    bool any_exec = false;
    bool exec_is_missing = false;
    for (ModuleLayout& layout : modules) {
        const std::vector<Path> exec_files = find_exec_files(layout, diagnostics);
        layout.module.coverage = exec_files;
        if (layout.artifact.name.empty() && !exec_files.empty()) add_gradle_agent_options(layout.module);
        any_exec |= !exec_files.empty();
        exec_is_missing |= exec_files.empty() && !layout.module.test_classes.empty();
        for (const Report& report : find_reports(layout.output)) {
            if (is_aggregate(report) || layout.module.classes.empty()) {
                aggregates.push_back(report.data);
            } else if (std::ranges::none_of(exec_files,
                                            [&](const Path& file) { return was_made_from(report, file); })) {
                layout.module.coverage.push_back(report.data);
            }
        }
        append(layout.module.classes.empty() ? aggregates : layout.module.coverage, find_kover_data(layout.output));
    }
    const bool has_aggregate = !aggregates.empty();
    for (ModuleLayout& layout : modules) {
        if (has_aggregate || !layout.module.coverage.empty()) continue;
        append(layout.module.classes.empty() ? aggregates : layout.module.coverage, find_converted_data(layout.output));
    }
    // Only an aggregate shows what one module's tests ran in another, unless every `.exec` file is at hand.
    return exec_is_missing || !any_exec ? aggregates : std::vector<Path>();
}

}  // namespace fika::workspace
