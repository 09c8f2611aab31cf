#include "invocation.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "build_files.hpp"
#include "fika/input/recording/recording.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::record {
namespace {

using Texts = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Texts texts) { return std::ranges::count(texts, word) > 0; }

/// The tool can follow `sh`, `env A=b`, `xvfb-run` and the like. Anything else is found out as the command runs.
Tool tool_in(const Words& words) {
    for (const std::string& word : words) {
        if (word.starts_with('-')) break;
        if (contains(word, "=")) continue;
        std::string name = Path(word).filename();
        if (platform::on_windows) name = lower_case(Path(word).stem().native());
        if (is_one_of(name, {"mvn", "mvnw", "mvnd"})) return Tool::maven;
        if (is_one_of(name, {"gradle", "gradlew"})) return Tool::gradle;
        if (!is_one_of(name, {"sh", "bash", "env", "xvfb-run", "nice", "time"})) break;
    }
    return Tool::other;
}

/// The value of `-f x` or `--file=x`.
std::string value_of(const Words& words, std::string_view brief, const std::string& full) {
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at - 1] == brief || words[at - 1] == full) return words[at];
        if (words[at].starts_with(full + '=')) return words[at].substr(full.size() + 1);
    }
    return ".";
}

/// Each as `-Dname=value`, which can also be given as two words.
Words arguments_of(const Words& words) {
    Words arguments;
    for (std::size_t at = 1; at < words.size(); ++at) {
        const bool is_split = is_one_of(words[at], {"-D", "--define"}) && at + 1 < words.size();
        arguments.push_back(is_split ? "-D" + words[++at] : words[at]);
    }
    return arguments;
}

bool has_option(const Words& words, Texts names) {
    return std::ranges::any_of(arguments_of(words),
                               [&](std::string_view word) { return is_one_of(word.substr(0, word.find('=')), names); });
}

/// The argument that keeps all tests from running. Empty if there is none.
std::string find_skip(const Words& words, Tool tool) {
    const Words arguments = arguments_of(words);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string& word = arguments[at];
        const std::string name = word.substr(0, word.find('='));
        if (tool == Tool::maven && is_one_of(name, {"-DskipTests", "-Dmaven.test.skip", "-Dmaven.test.skip.exec"}) &&
            !word.ends_with("=false"))
            return word;
        if (tool != Tool::gradle) continue;
        if (is_one_of(word, {"-m", "--dry-run", "--test-dry-run"})) return word;
        if (at > 0 && is_one_of(arguments[at - 1], {"-x", "--exclude-task"}) && word == "test")
            return arguments[at - 1] + " test";
    }
    return {};
}

/// Whether it names a phase or task that runs the usual tests, as opposed to one goal or a task of the build's own.
bool names_test_stage(const Words& words, Tool tool) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return tool == Tool::gradle
                   ? is_one_of(after_last(word, ':'), {"test", "check", "build"})
                   : is_one_of(word, {"test", "package", "integration-test", "verify", "install", "deploy"});
    });
}

/// A build can take its filter from a property of any name, so this goes by what such names are like.
bool is_filter(std::string_view word, Tool tool) {
    if (!word.starts_with("-D") && (tool != Tool::gradle || !word.starts_with("-P"))) return false;
    if (word.ends_with("=false")) return false;
    std::string name(word.substr(0, word.find('=')));
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (contains(name, "failure") && contains(name, "ignore")) return false;
    const Texts marks{"test", "group", "tag", "filter", "clude", "shard", "suite", "-dskip", "surefire.", "failsafe."};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return contains(name, mark); });
}

bool filters_tests(const Words& words, Tool tool) {
    const Words arguments = arguments_of(words);
    if (std::ranges::any_of(arguments, [&](const std::string& word) { return is_filter(word, tool); })) return true;
    if (tool != Tool::gradle) return false;
    const auto is_other_script = [](const std::string& word) {
        return (word.ends_with(".gradle") || word.ends_with(".gradle.kts")) && !contains(word, "fika-classpath");
    };
    return has_option(words, {"--tests", "--fail-fast"}) || std::ranges::any_of(arguments, is_other_script);
}

Extent extent_of(const Words& words, Tool tool) {
    if (tool == Tool::other || !names_test_stage(words, tool) || filters_tests(words, tool)) return Extent::tests;
    const bool picks_modules =
        has_option(words, {"-pl", "--projects", "-rf", "--resume-from", "-r", "--resume", "-N", "--non-recursive"}) ||
        std::ranges::any_of(words, [](const std::string& word) {
            return word.starts_with("-P") || word.starts_with("--activate-profiles");
        });
    return tool == Tool::maven && !picks_modules ? Extent::everything : Extent::suites;
}

}  // namespace

Invocation Invocation::of(Words words, const Path& here, const Context& context) {
    const bool is_given = !words.empty();
    Invocation invocation{is_given ? std::move(words) : default_command(here, context)};
    invocation.tool = tool_in(invocation.words);
    Path place = ".";
    if (is_given && invocation.tool == Tool::maven) place = value_of(invocation.words, "-f", "--file");
    if (is_given && invocation.tool == Tool::gradle) place = value_of(invocation.words, "-p", "--project-dir");
    invocation.folder = is_file(here / place) ? resolved(here / place).parent_path() : resolved(here / place);
    invocation.root = root_of(invocation.folder, invocation.tool, context);
    invocation.extent = is_given ? extent_of(invocation.words, invocation.tool) : Extent::everything;
    if (invocation.folder != invocation.root) invocation.extent = std::min(invocation.extent, Extent::suites);
    return invocation;
}

Invocation Invocation::as_run(std::span<const Words> builds) const {
    if (tool != Tool::other || builds.empty()) return *this;
    Invocation run{builds.back(), tool_in(builds.back()), folder, root, Extent::tests};
    bool has_tested = false;
    for (const Words& build : builds) {
        const Tool its_tool = tool_in(build);
        // Others only prepare the run. And where a script has started one is not known, so it may be in a module.
        if (!find_skip(build, its_tool).empty() ||
            !(names_test_stage(build, its_tool) || filters_tests(build, its_tool)))
            continue;
        const Extent most = std::exchange(has_tested, true) ? run.extent : Extent::suites;
        run = {build, its_tool, folder, root, std::min(most, extent_of(build, its_tool))};
    }
    return run;
}

bool Invocation::has_build() const {
    const auto holds_one = [](const Path& place) { return is_file(place / "pom.xml") || has_gradle_build(place); };
    return holds_one(folder) || (tool != Tool::other && std::ranges::any_of(list_folder(folder), holds_one));
}

Path Invocation::recording_file() const {
    if (tool != Tool::other) return root / (tool == Tool::maven ? "target" : "build") / recording::file_name;
    const bool is_maven = is_file(root / "target" / recording::file_name) ||
                          (is_file(root / "pom.xml") && (!has_gradle_build(root) || is_folder(root / "target")));
    return root / (is_maven ? "target" : "build") / recording::file_name;
}

std::string Invocation::why_no_tests(const process::Exit& exit, const Context& context) const {
    if (!exit.succeeded())
        return fmt::format("the command {} before any test began. Mend that, and try again", exit.describe());
    if (const std::string skip = find_skip(words, tool); !skip.empty())
        return fmt::format("{} skips them. Leave it out", skip);
    if (tool == Tool::other) {
        return "the command started no JVM that ran one. A JVM needs our JAVA_TOOL_OPTIONS, which it lacks in a "
               "container, under sudo, or where a script sets that variable anew";
    }
    if (filters_tests(words, tool)) return "the filter of the command matches none that is enabled. Check its names";
    if (tool == Tool::gradle) {
        return names_test_stage(words, tool)
                   ? "no task of type Test had a test to run. Check that it is enabled, its filters, and "
                     "useJUnitPlatform()"
                   : "the command names no task that runs tests. Add `test` or `check`";
    }
    if (!names_test_stage(words, tool)) return "the command names no phase that runs tests. Add `test` or `verify`";
    for (const char* skip : {"<skipTests>true", "<maven.test.skip>true"}) {
        if (some_pom_has(folder, skip, context))
            return fmt::format("a POM skips them with {}. Set that to false", skip);
    }
    return "Maven found none. Check the names of the test classes, that they are enabled, and that JUnit 5 has "
           "Surefire 2.22 or later";
}

}  // namespace fika::record
