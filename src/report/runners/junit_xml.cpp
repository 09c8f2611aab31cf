#include "fika/report/runners/junit_xml.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/support/base/text.hpp"

namespace fika::report {
namespace {

using select::Result;
using worker::TestStatus;

/// XML cannot hold most control characters in any form, nor bytes that are not UTF-8.
std::string xml_text(std::string_view text, bool in_attribute = true) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_sequence_length(text), 1));
        const char byte = text[0];
        const bool is_space = byte == '\n' || byte == '\t' || byte == '\r';
        if (byte == '<' || byte == '>' || byte == '&' || (in_attribute && (is_space || byte == '"'))) {
            escaped += fmt::format("&#{};", static_cast<int>(byte));
        } else if (utf8_sequence_length(text) == 0 || (static_cast<unsigned char>(byte) < ' ' && !is_space) ||
                   character == "\uFFFE" || character == "\uFFFF") {
            escaped += "\uFFFD";
        } else {
            escaped += character;
        }
        text.remove_prefix(character.size());
    }
    return escaped;
}

/// JUnit's reports call a broken assertion a failure, and anything else an error.
bool is_broken_assertion(const Result& result) {
    return result.status == TestStatus::failed && !result.failure.empty() && result.failure.front().is_assertion;
}

std::string seconds_of(std::chrono::microseconds duration) {
    return fmt::format("{:.3f}", std::chrono::duration<double>(duration).count());
}

std::string totals_of(const std::vector<const Result*>& results) {
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;
    std::chrono::microseconds duration{};
    for (const Result* result : results) {
        if (result->is_failure()) ++(is_broken_assertion(*result) ? failures : errors);
        if (result->status == TestStatus::skipped) ++skipped;
        duration += result->duration;
    }
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{}")", results.size(), failures,
                       errors, skipped, seconds_of(duration));
}

std::string test_case_of(const Result& result) {
    const bool name_tells_method = result.name.starts_with(result.method);
    const std::string name = name_tells_method     ? result.name
                             : result.name.empty() ? result.method
                                                   : result.method + ' ' + result.name;
    std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}" time="{}">)", xml_text(result.type),
                                  xml_text(name.empty() ? result.type : name), seconds_of(result.duration));
    if (result.status == TestStatus::skipped) xml += "<skipped/>";
    if (result.is_failure()) {
        xml += fmt::format(
            R"(<{0} type="{1}" message="{2}">{3}</{0}>)", is_broken_assertion(result) ? "failure" : "error",
            xml_text(result.failure.empty() ? word_for(result.status) : std::string_view(result.failure.front().type)),
            xml_text(result_message(result)), xml_text(stack_trace(result.failure), false));
    }
    if (!result.output.empty()) xml += fmt::format("<system-out>{}</system-out>", xml_text(result.output, false));
    return xml + "</testcase>\n";
}

}  // namespace

std::string junit_xml(const select::Run& run) {
    std::vector<const Result*> all;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<const Result*>> by_class;
    for (const Result& result : run.results)
        by_class[{result.module, result.type}].push_back(all.emplace_back(&result));
    std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals_of(all));
    for (const auto& [suite, results] : by_class) {
        const std::string group = suite.first.empty() ? "" : fmt::format(R"( group="{}")", xml_text(suite.first));
        xml += fmt::format("  <testsuite name=\"{}\"{} {}>\n", xml_text(suite.second), group, totals_of(results));
        for (const Result* result : results) xml += test_case_of(*result);
        xml += "  </testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

}  // namespace fika::report
