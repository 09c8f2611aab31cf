#include "fika/input/workspace/test_reports.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "fika/support/base/strings.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// Mapped, so that only the start is read. Empty if the file cannot be.
Buffer map_report(const TestReport& report) {
    try {
        return map_file(report.file);
    } catch (const InputError&) {
        return {};
    }
}

int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Surefire passes each JVM an argument like `2024-05-31T23-59-59_123-jvmRun1`, in local time.
std::optional<std::int64_t> local_start_in(std::string_view report) {
    constexpr std::size_t length = 23;
    const std::size_t end = report.substr(0, report.find("<testcase")).find("-jvmRun");
    if (end == std::string_view::npos || end < length) return std::nullopt;
    const auto part = [&](std::size_t at) { return leading_number(report.substr(end - length + at, length - at)); };
    const auto date = std::chrono::year(part(0)) / part(5) / part(8);
    if (!date.ok()) return std::nullopt;
    const auto time = std::chrono::sys_days(date) + std::chrono::hours(part(11)) + std::chrono::minutes(part(14)) +
                      std::chrono::seconds(part(17)) + std::chrono::milliseconds(part(20));
    return time.time_since_epoch().count();
}

}  // namespace

std::vector<TestReport> list_test_reports(const Module& module) {
    std::vector<Path> folders = list_folder(module.output / "test-results");
    append(folders, {module.output / "surefire-reports", module.output / "failsafe-reports"});
    std::vector<TestReport> reports;
    for (const Path& folder : folders) {
        const bool is_of_unit_tests = folder.filename() == "test" || folder.filename() == "surefire-reports";
        for (const Path& file : files_with_extension(folder, ".xml")) {
            constexpr std::string_view prefix = "TEST-";
            const std::string name = file.stem();
            if (!name.starts_with(prefix)) continue;
            // Surefire's `reportNameSuffix` follows a dash.
            const std::string_view test_class = split(std::string_view(name).substr(prefix.size()), '-').front();
            reports.push_back({file, replaced(test_class, '.', '/'), is_of_unit_tests});
        }
    }
    return reports;
}

bool shows_a_run(const TestReport& report) {
    const Buffer bytes = map_report(report);
    const std::string_view head = bytes.view().substr(0, 2048);
    const auto count = [&](std::string_view attribute) {
        const std::size_t at = head.find(attribute);
        return at == std::string_view::npos ? 0 : leading_number(head.substr(at + attribute.size()));
    };
    return count(" tests=\"") > count(" skipped=\"") + count(" errors=\"");
}

std::optional<std::uint64_t> start_of_last_tests(const std::vector<TestReport>& reports, std::uint64_t later) {
    std::optional<std::int64_t> local;
    for (const TestReport& report : reports) {
        if (report.is_of_unit_tests) local = std::max(local, local_start_in(map_report(report).view()));
    }
    if (!local) return std::nullopt;
    // Every time zone is a whole number of quarter hours from UTC, and none is less than an hour from it.
    constexpr std::int64_t quarter = 15 * 60 * 1000;
    const std::int64_t lead = static_cast<std::int64_t>(later) - *local;
    return later -
           static_cast<std::uint64_t>(lead >= 0 && lead < 4 * quarter ? lead : (lead % quarter + quarter) % quarter);
}

}  // namespace fika::workspace
