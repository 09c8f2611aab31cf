#include "fika/report/runners/test_filters.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/report/display/selection_words.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using select::Test;

bool is_plain_byte(char byte) { return is_letter_or_digit(byte) || byte == '_'; }

/// What a build tool must be told to run: classes and methods, and the runners of any scenarios.
struct Targets {
    explicit Targets(const select::Selection& selection) {
        const std::vector<Test> tests = selection.tests();
        // Kotlin's names can have spaces and signs, which filters would read as syntax.
        std::set<const select::TestClass*> whole;
        for (const Test& test : tests) {
            if (test.method != nullptr && !std::ranges::all_of(test.method->name(), is_plain_byte))
                whole.insert(test.type);
        }
        for (const Test& test : tests) {
            if (test.scenario != nullptr) {
                scenarios.push_back(test.scenario);
            } else if (!whole.contains(test.type)) {
                methods_of(*test.type->type).push_back(test.method);
            } else {
                methods_of(*test.type->type) = {nullptr};
            }
        }
        for (const program::Class* companion : selection.companions()) methods_of(*companion) = {nullptr};
        if (scenarios.empty()) return;
        for (const program::Class* runner : selection.suite->runners) {
            const auto is_runner = [&](const auto& target) { return target.first == runner; };
            if (std::ranges::none_of(classes, is_runner)) methods_of(*runner) = {nullptr};
        }
    }

    std::vector<const program::Method*>& methods_of(const program::Class& type) {
        if (classes.empty() || classes.back().first != &type) classes.push_back({&type, {}});
        return classes.back().second;
    }

    /// For `cucumber.filter.name`, without spaces. Empty if names cannot tell the scenarios from the others.
    [[nodiscard]] std::string scenario_names() const {
        std::set<std::string> patterns;
        for (const select::Scenario* scenario : scenarios) {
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

    std::vector<std::pair<const program::Class*, std::vector<const program::Method*>>>
        classes;  ///< Null for all methods.
    std::vector<const select::Scenario*> scenarios;
};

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

std::string surefire_filter(const select::Selection& selection) {
    const Targets targets(selection);
    if (targets.classes.empty()) return "-DskipTests\n";
    std::string text = "-Dtest=";
    for (const auto& [type, methods] : targets.classes) {
        text.append(text.ends_with('=') ? "" : ",").append(runner_name(*type));
        for (const program::Method* method : methods) {
            if (method != nullptr) text.append(method == methods.front() ? "#" : "+").append(method->name());
        }
    }
    // Some modules have none of them. Surefire renamed the property in version 2.12.
    text += " -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false";
    if (const std::string names = targets.scenario_names(); !names.empty()) text += " -Dcucumber.filter.name=" + names;
    return text + '\n';
}

std::string surefire_excludes(const select::Selection& selection) {
    const Targets targets(selection);
    if (targets.classes.empty()) return "**/*\n";
    const auto nest_of = [](const program::Class* type) { return type->name().substr(0, type->name().find('$')); };
    std::set<std::string_view> unaffected;
    for (const select::TestClass& test : selection.suite->classes) unaffected.insert(nest_of(test.type));
    for (const program::Class* runner : selection.suite->runners) unaffected.insert(nest_of(runner));
    for (const auto& target : targets.classes) unaffected.erase(nest_of(target.first));
    // A plain pattern would also match the same name below another package.
    std::string text = "# The test classes that the change does not affect.\n";
    for (const std::string_view name : unaffected) text += fmt::format("%regex[{}([$].*)?[.]class]\n", name);
    return text;
}

std::string gradle_filter(const select::Selection& selection) {
    // The JVM limits both the length of a string and the number of them in a script.
    constexpr std::size_t longest_string = 16'000;
    const Targets targets(selection);
    std::vector<std::string> chunks;
    for (const auto& [type, methods] : targets.classes) {
        for (const program::Method* method : methods) {
            if (chunks.empty() || chunks.back().size() > longest_string) chunks.emplace_back();
            chunks.back() += runner_name(*type) + (method != nullptr ? '.' + std::string(method->name()) : "") + '\n';
        }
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
    if (const std::string names = targets.scenario_names(); !names.empty())
        text += fmt::format("        task.systemProperty('cucumber.filter.name', {})\n", quoted_with('\'', names));
    return text + "    }\n}\n";
}

std::string console_filter(const select::Selection& selection) {
    std::string text = "--include-classname=.*\n";
    const auto add = [&](std::string_view option, const std::string& value) {
        text += quoted_with('"', fmt::format("--select-{}={}", option, value)) + '\n';
    };
    const std::vector<Test> tests = selection.tests();
    // The console wants some selector. No class can be in this package.
    if (tests.empty()) add("package", "no.test.is.affected");
    for (const Test& test : tests) {
        if (test.scenario != nullptr) {
            const select::Scenario& scenario = *test.scenario;
            add(scenario.resource.empty() ? "file" : "resource",
                (scenario.resource.empty() ? scenario.path : scenario.resource) +
                    (scenario.line > 0 ? fmt::format("?line={}", scenario.line) : ""));
        } else if (test.method == nullptr) {
            add("class", test_name(test));
        } else {
            add("method", fmt::format("{}({})", test_name(test), parameter_names(*test.method)));
        }
    }
    for (const program::Class* companion : selection.companions()) add("class", runner_name(*companion));
    return text;
}

}  // namespace fika::report
