#include "fika/report/runners/test_filters.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "fika/features/select/run.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

bool is_plain_byte(char byte) { return is_letter_or_digit(byte) || byte == '_'; }

/// Empty for the whole class. Kotlin's names can have spaces and signs, which a build tool would read as syntax.
std::vector<std::string_view> method_names(const select::Targets::Class& target) {
    std::vector<std::string_view> names;
    for (const program::Method* method : target.methods) {
        if (!std::ranges::all_of(names.emplace_back(method->name()), is_plain_byte)) return {};
    }
    return names;
}

/// For `cucumber.filter.name`, without spaces. Empty if names cannot tell the scenarios from the others.
std::string scenario_names(const select::Targets& targets) {
    std::set<std::string> patterns;
    for (const select::Scenario* scenario : targets.scenarios) {
        if (scenario->line == 0) return {};
        // An outline's name has placeholders.
        const std::string_view name = std::string_view(scenario->name).substr(0, scenario->name.find('<'));
        std::string pattern;
        for (const char byte : name) {
            if (is_plain_byte(byte)) pattern += byte;
            if (!is_plain_byte(byte) && !pattern.ends_with('+')) pattern += "\\W+";
        }
        patterns.insert(name.size() < scenario->name.size() ? pattern + ".*" : pattern);
    }
    std::string text;
    for (const std::string& pattern : patterns) text.append(text.empty() ? "^(" : "|").append(pattern);
    return text.empty() ? text : text + ")$";
}

std::string quoted_with(char quote, std::string_view text) {
    std::string quoted(1, quote);
    for (const char byte : text) quoted.append(byte == quote || byte == '\\' ? "\\" : "").append(1, byte);
    return quoted + quote;
}

/// As `Class.getName` writes them.
std::string parameter_names(const program::Method& method) {
    std::string names;
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters) {
        if (!names.empty()) names += ',';
        names += type.dimensions() > 0 ? type.descriptor
                 : type.is_reference() ? type.class_name()
                                       : type.primitive_name();
    }
    return replaced(names, '/', '.');
}

}  // namespace

std::string surefire_filter(const select::Targets& targets) {
    if (targets.classes.empty()) return "-DskipTests\n";
    std::string text = "-Dtest=";
    for (const select::Targets::Class& target : targets.classes) {
        text.append(text.ends_with('=') ? "" : ",").append(select::runner_name(*target.type));
        const char* separator = "#";
        for (const std::string_view method : method_names(target))
            text.append(std::exchange(separator, "+")).append(method);
    }
    // Some modules have none of them. Surefire renamed the property in version 2.12.
    text += " -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false";
    if (const std::string names = scenario_names(targets); !names.empty()) text += " -Dcucumber.filter.name=" + names;
    return text + '\n';
}

std::string surefire_excludes(const select::Targets& targets) {
    if (targets.classes.empty()) return "**/*\n";
    // A plain pattern would also match the same name below another package.
    std::string text = "# The test classes that the change does not affect.\n";
    for (const std::string_view name : targets.unaffected) text += fmt::format("%regex[{}([$].*)?[.]class]\n", name);
    return text;
}

std::string gradle_filter(const select::Targets& targets) {
    // The JVM limits both the length of a string and the number of them in a script.
    constexpr std::size_t longest_string = 16'000;
    std::vector<std::string> chunks;
    const auto add = [&](const std::string& name) {
        if (chunks.empty() || chunks.back().size() > longest_string) chunks.emplace_back();
        chunks.back() += name + '\n';
    };
    for (const select::Targets::Class& target : targets.classes) {
        const std::vector<std::string_view> methods = method_names(target);
        if (methods.empty()) add(select::runner_name(*target.type));
        for (const std::string_view method : methods)
            add(fmt::format("{}.{}", select::runner_name(*target.type), method));
    }
    std::string text =
        "// The tests that the change affects. Use it with: gradle -I THIS_FILE test\nif (gradle.parent != null) "
        "return\n\ndef selected = [\n";
    for (const std::string& chunk : chunks) text += fmt::format("'''\\\n{}''',\n", chunk);
    text +=
        "].collectMany { it.readLines() }\n\n"
        "allprojects {\n"
        "    tasks.withType(Test).configureEach { task ->\n"
        "        if (selected.isEmpty()) task.enabled = false\n"
        "        task.filter.failOnNoMatchingTests = false\n"
        "        selected.each { task.filter.includeTestsMatching(it) }\n";
    if (const std::string names = scenario_names(targets); !names.empty())
        text += fmt::format("        task.systemProperty('cucumber.filter.name', {})\n", quoted_with('\'', names));
    return text + "    }\n}\n";
}

std::string console_filter(const select::Targets& targets) {
    std::string text = "--include-classname=.*\n";
    const auto add = [&](std::string_view option, const std::string& value) {
        text += quoted_with('"', fmt::format("--select-{}={}", option, value)) + '\n';
    };
    // The console wants some selector. No class can be in this package.
    if (targets.classes.empty() && targets.scenarios.empty()) add("package", "no.test.is.affected");
    for (const select::Targets::Class& target : targets.classes) {
        const std::string name = select::runner_name(*target.type);
        if (target.methods.empty() && !target.only_runs_scenarios) add("class", name);
        for (const program::Method* method : target.methods)
            add("method", fmt::format("{}#{}({})", name, method->name(), parameter_names(*method)));
    }
    for (const select::Scenario* scenario : targets.scenarios) {
        const std::string line = scenario->line > 0 ? fmt::format("?line={}", scenario->line) : "";
        scenario->resource.empty() ? add("file", scenario->path + line) : add("resource", scenario->resource + line);
    }
    return text;
}

}  // namespace fika::report
