#include "surefire.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "paths.hpp"
#include "plugin_settings.hpp"
#include "tags.hpp"

namespace fika::workspace {
namespace {

using Runner = TestTask::Runner;

/// What Maven 3.8 and 3.9 take at least, where a POM names no version.
constexpr std::string_view surefire_of_maven_3_8 = "2.12.4";
constexpr std::string_view surefire_of_maven_3_9 = "3.0.0";

bool is_before(std::string_view version, int major, int minor) {
    int own_major = 0;
    int own_minor = 0;
    const char* end = version.data() + version.size();
    const char* dot = std::from_chars(version.data(), end, own_major).ptr;
    if (dot != end) std::from_chars(dot + 1, end, own_minor);
    const bool is_milestone = contains(version, "-M");
    return std::tuple(own_major, own_minor, !is_milestone) < std::tuple(major, minor, true);
}

/// Quotes hold a word together, as in a shell.
std::vector<std::string> command_words(std::string_view line) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char byte : line) {
        if (byte == quote || (quote == 0 && (byte == '"' || byte == '\''))) {
            quote = quote == 0 ? byte : '\0';
        } else if (quote == 0 && static_cast<unsigned char>(byte) <= ' ') {
            words.emplace_back();
        } else {
            words.back() += byte;
        }
    }
    std::erase(words, "");
    return words;
}

bool is_one_reference(std::string_view text) { return text.starts_with("${") && text.find('}') == text.size() - 1; }

/// Reads one execution of Surefire or Failsafe, which have the same parameters.
class ExecutionReader {
public:
    ExecutionReader(const PluginSettings& settings, const PomModel& model, Runner runner, const Module& module,
                    const MavenRun& run)
        : settings_(settings), model_(model), runner_(runner), module_(module), run_(run) {}

    [[nodiscard]] TestTask::Choice choice(std::string_view version) const {
        TestTask::Choice choice{patterns("includes"), patterns("excludes")};
        if (choice.includes.empty()) choice.includes = usual_includes(version);
        // An empty <exclude/> is the usual way to run nested classes.
        const bool lists_excludes = !settings_.children("excludes").empty();
        choice.has_own_excludes = lists_excludes || !choice.excludes.empty();
        choice.takes_excludes = lists_excludes || choice.excludes.empty();
        if (!choice.has_own_excludes) choice.excludes = {"**/*$*"};
        for (const std::string& pattern : choice.includes) {
            if (pattern.starts_with('!')) choice.excludes.push_back(pattern.substr(1));
        }
        std::erase_if(choice.includes, [](const std::string& pattern) { return pattern.starts_with('!'); });
        choice.scans_dependencies = !list("dependenciesToScan", "dependenciesToScan").empty();
        choice.is_known = model_.has_all_parents() && std::ranges::all_of(choice.includes, is_plain_pattern) &&
                          std::ranges::all_of(choice.excludes, is_plain_pattern) &&
                          list("suiteXmlFiles", prefixed("suiteXmlFiles")).empty() &&
                          settings_.text("test", runner_ == Runner::surefire ? "test" : "it.test").empty();
        choice.needs_a_test = settings_.text("failIfNoTests", "failIfNoTests") == "true" ||
                              settings_.text("failIfNoSpecifiedTests") == "true";
        choice.filters_methods = !is_before(version, 2, 19);
        choice.filters_indirectly = is_before(version, 3, 0) && !is_before(version, 2, 22);
        return choice;
    }

    [[nodiscard]] TestTask::Jvm jvm() const {
        TestTask::Jvm jvm{model_.path(settings_.text("workingDirectory"))};
        if (settings_.text("enableAssertions", "enableAssertions") == "false") jvm.arguments.clear();
        if (!model_.has_all_parents()) jvm.unknown = "a parent of its POM is not found";
        add_options(jvm);
        add_forking(jvm);
        for (const auto& [name, value] : system_properties())
            jvm.arguments.push_back(fmt::format("-D{}={}", name, value));
        add_tags(tags("groups"), tags("excludedGroups"), jvm);
        for (const std::string& name : list("excludedEnvironmentVariables", prefixed("excludedEnvironmentVariables")))
            jvm.variables[name] = std::nullopt;
        for (const pugi::xml_node variable : settings_.children("environmentVariables")) {
            const std::string value = expand_late(variable.child_value());
            jvm.variables[variable.name()] = is_one_reference(value) ? "" : value;
        }
        for (const std::string& element : list("additionalClasspathElements", "maven.test.additionalClasspath"))
            jvm.more_class_path.push_back(model_.path(expand_late(element)));
        return jvm;
    }

    [[nodiscard]] std::vector<std::string> skipping_properties() const {
        std::vector<std::string> names = settings_.properties_enabling("skipTests", "skipTests");
        return names.empty() ? settings_.properties_enabling("skip", "maven.test.skip") : names;
    }

private:
    [[nodiscard]] std::string prefixed(std::string_view parameter) const {
        return fmt::format("{}.{}", runner_ == Runner::surefire ? "surefire" : "failsafe", parameter);
    }

    [[nodiscard]] std::string tags(const char* parameter) const {
        const std::string text = settings_.text(parameter, parameter);
        return contains(text, "${") ? "" : std::string(trim(text));
    }

    [[nodiscard]] std::vector<std::string> usual_includes(std::string_view version) const {
        if (runner_ == Runner::failsafe) return {"**/IT*.java", "**/*IT.java", "**/*ITCase.java"};
        std::vector<std::string> includes{"**/Test*.java", "**/*Test.java", "**/*TestCase.java"};
        if (!is_before(version, 2, 20)) includes.emplace_back("**/*Tests.java");
        return includes;
    }

    static void add_items(std::string_view text, std::vector<std::string>& items) {
        for (const std::string_view item : split(text, ',')) {
            if (!trim(item).empty()) items.emplace_back(trim(item));
        }
    }

    [[nodiscard]] std::vector<std::string> list(const char* parameter, std::string_view property) const {
        std::vector<std::string> items;
        const XmlNodes children = settings_.children(parameter);
        for (const pugi::xml_node child : children) add_items(model_.expand(child.child_value()), items);
        if (children.empty()) add_items(settings_.text(parameter, property), items);
        return items;
    }

    /// The lines of the file that a parameter names. Nothing if it cannot be found.
    [[nodiscard]] std::optional<std::vector<ListItem>> lines_of(const std::string& parameter) const {
        const std::string name = settings_.text(parameter.c_str(), prefixed(parameter));
        if (name.empty()) return std::vector<ListItem>();
        const Path file = model_.path(expand_late(name));
        return is_file(file) ? std::optional(read_list_file(file, run_.limits)) : std::nullopt;
    }

    [[nodiscard]] std::vector<std::string> patterns(const std::string& parameter) const {
        std::vector<std::string> all = list(parameter.c_str(), prefixed(parameter));
        const auto lines = lines_of(parameter + "File");
        if (!lines) return {"${" + parameter + "File}"};
        for (const ListItem& line : *lines) add_items(line.text, all);
        return all;
    }

    /// Also knows what Maven and its usual plugins define only while the build runs.
    [[nodiscard]] std::string expand_late(std::string_view text) const {
        std::string line(text);
        for (std::size_t at = line.find("@{"); at != std::string::npos; at = line.find("@{", at)) line[at] = '$';
        line = model_.expand(line);
        if (!contains(line, "${")) return line;
        Properties late{{"surefire.forkNumber", "1"},
                        {"java.io.tmpdir", "/tmp"},
                        {"file.separator", "/"},
                        {"path.separator", ":"},
                        {"user.dir", module_.folder}};
        if (!module_.classes.empty()) late["project.build.outputDirectory"] = module_.classes.front();
        if (!module_.test_classes.empty()) late["project.build.testOutputDirectory"] = module_.test_classes.front();
        for (const Dependency& dependency : module_.class_path) {
            const auto library = artifact_in_maven_repository(dependency.path, run_.limits);
            if (!library) continue;
            late.emplace(fmt::format("{}:{}:jar", library->group, library->name), dependency.path);
            const std::string& path = dependency.path.native();
            late.emplace(
                "settings.localRepository",
                path.substr(0, path.rfind('/' + replaced(library->group, '.', '/') + '/' + library->name + '/')));
        }
        return interpolate(line, late);
    }

    void add_options(TestTask::Jvm& jvm) const {
        for (std::string& word : command_words(expand_late(settings_.text("argLine", "argLine")))) {
            // A plugin sets such a property to its agent, and JaCoCo's would add to the build's coverage data.
            if (is_one_reference(word) || (word.starts_with("-javaagent:") && contains(word, "jacoco"))) continue;
            if (contains(word, "${") && !word.starts_with("-D")) jvm.unknown = "only Maven knows its option " + word;
            jvm.arguments.push_back(std::move(word));
        }
    }

    /// The version of Java that a toolchain or `jvm` chooses. Nothing if the tests run on Maven's own.
    [[nodiscard]] std::optional<std::string> chosen_java() const {
        if (const std::string program = expand_late(settings_.text("jvm", "jvm")); !program.empty()) {
            if (program.starts_with("${java.home}")) return std::nullopt;
            const Path release = resolved(model_.path(program)).parent_path().parent_path() / "release";
            Properties stated;
            for (const ListItem& line :
                 is_file(release) ? read_list_file(release, run_.limits) : std::vector<ListItem>())
                add_assignment(line.text, stated);
            std::erase(stated["JAVA_VERSION"], '"');
            return stated["JAVA_VERSION"];
        }
        XmlNodes versions = settings_.children("jdkToolchain");
        std::erase_if(versions, [](pugi::xml_node part) { return std::string_view(part.name()) != "version"; });
        if (!versions.empty()) return model_.expand(versions.front().child_value());
        for (const char* goal : {"toolchain", "select-jdk-toolchain"}) {
            for (const PluginSettings& plugin : PluginSettings::of(model_, "maven-toolchains-plugin", goal, "")) {
                for (const pugi::xml_node toolchain : plugin.children("toolchains")) {
                    if (std::string_view(toolchain.name()) == "jdk")
                        return model_.expand(text_of(toolchain, "version"));
                }
                if (std::string_view(goal) != "toolchain") return plugin.text("version", "toolchain.jdk.version");
            }
        }
        return std::nullopt;
    }

    void add_forking(TestTask::Jvm& jvm) const {
        const std::string mode = settings_.text("forkMode", "forkMode");
        jvm.is_for_one_class =
            settings_.text("reuseForks", "reuseForks") == "false" || mode == "always" || mode == "pertest";
        const std::string reruns = settings_.text("rerunFailingTestsCount", prefixed("rerunFailingTestsCount"));
        std::from_chars(reruns.data(), reruns.data() + reruns.size(), jvm.reruns);
        // Such a limit fails the build for tests that passed only on a later try.
        if (const std::string flakes = settings_.text("failOnFlakeCount", prefixed("failOnFlakeCount"));
            !flakes.empty() && flakes != "0")
            jvm.reruns = 0;
        if (const auto version = chosen_java()) require_java(*version, run_.java_release, jvm);
    }

    static void add_assignment(std::string_view line, Properties& properties) {
        const std::size_t end = std::min(line.find_first_of("=:"), line.size());
        if (!trim(line).empty())
            properties[std::string(trim(line.substr(0, end)))] = trim(line.substr(std::min(end + 1, line.size())));
    }

    /// Each source wins over those before it.
    [[nodiscard]] Properties system_properties() const {
        Properties properties{{"basedir", module_.folder}};
        for (const pugi::xml_node property : settings_.children("systemProperties")) {
            const bool is_pair = !text_of(property, "name").empty();
            properties[is_pair ? text_of(property, "name") : property.name()] =
                expand_late(is_pair ? property.child_value("value") : property.child_value());
        }
        for (const ListItem& line : lines_of("systemPropertiesFile").value_or(std::vector<ListItem>()))
            add_assignment(line.text, properties);
        for (const pugi::xml_node property : settings_.children("systemPropertyVariables"))
            properties[property.name()] = expand_late(property.child_value());
        for (const auto& [name, value] : run_.user_properties) properties[name] = value;
        // The JUnit Platform also takes its parameters from system properties.
        for (const pugi::xml_node property : settings_.children("properties")) {
            if (std::string_view(property.name()) != "configurationParameters") continue;
            const std::string parameters = expand_late(property.child_value());
            for (const std::string_view line : split(parameters, '\n')) add_assignment(line, properties);
        }
        std::erase_if(properties, [](const auto& property) { return is_one_reference(property.second); });
        return properties;
    }

    const PluginSettings& settings_;
    const PomModel& model_;
    Runner runner_;
    const Module& module_;
    const MavenRun& run_;
};

/// Surefire 2.12 runs no test of the JUnit Platform, so a build that has those is not run with it.
std::vector<std::string_view> possible_versions(const PluginSettings& settings, Runner runner, const Module& module) {
    if (!settings.version().empty() && !contains(settings.version(), "${")) return {settings.version()};
    const auto is_of_platform = [](const Dependency& one) {
        return contains(one.path.filename().native(), "junit-jupiter") || contains(one.path.native(), "junit-platform");
    };
    if (runner == Runner::failsafe || std::ranges::any_of(module.class_path, is_of_platform))
        return {surefire_of_maven_3_9};
    return {surefire_of_maven_3_9, surefire_of_maven_3_8};
}

void add_executions(std::vector<TestTask>& tasks, const PomModel& model, const Module& module, const MavenRun& run,
                    bool is_plain) {
    const auto add = [&](Runner runner, std::string_view usual, bool is_bound) {
        const bool is_surefire = runner == Runner::surefire;
        const auto executions =
            PluginSettings::of(model, is_surefire ? "maven-surefire-plugin" : "maven-failsafe-plugin",
                               is_surefire ? "test" : "integration-test", usual);
        for (const PluginSettings& settings : executions) {
            if (settings.is_fixed_to("skip", "true") || settings.is_fixed_to("skipTests", "true")) continue;
            const ExecutionReader reader(settings, model, runner, module, run);
            bool is_first = true;
            for (const std::string_view version : possible_versions(settings, runner, module)) {
                TestTask& task =
                    tasks.emplace_back(TestTask{runner, is_plain && is_first, is_bound, {}, reader.choice(version)});
                task.skipped_by = reader.skipping_properties();
                if (task.is_plain) task.jvm = reader.jvm();
                is_first = false;
            }
        }
        return !executions.empty();
    };
    add(Runner::surefire, "default-test", true);
    if (!add(Runner::failsafe, "", true) && is_plain) add(Runner::failsafe, "default-cli", false);
}

}  // namespace

void require_java(std::string_view version, int java_release, TestTask::Jvm& jvm) {
    const std::string_view number = version.substr(version.starts_with("1.") ? 2 : 0);
    int release = 0;
    std::from_chars(number.data(), number.data() + number.size(), release);
    // For a range, Maven takes its own JDK or the first of toolchains.xml that fits.
    if (release == 0) {
        jvm.unknown = "only the build knows which JDK it chooses for them";
    } else if (release != java_release) {
        jvm.unknown =
            fmt::format("it runs them on Java {}, and JAVA_HOME or --jdk names Java {}", release, java_release);
    }
}

std::vector<TestTask> surefire_tasks(const PomModel& model, const Module& module, const MavenRun& run) {
    const XmlNodes profiles = model.find_all({"profiles", "profile"});
    XmlNodes active = profiles;
    std::erase_if(active, [&](pugi::xml_node profile) { return !is_active(profile, model, run); });
    std::vector<TestTask> tasks;
    add_executions(tasks, model.with_profiles(active, run.overrides), module, run, true);
    // Nothing tells with which profiles a filter will be used.
    if (!active.empty()) add_executions(tasks, model, module, run, false);
    for (const pugi::xml_node profile : profiles) {
        if (profile.child("build") || profile.child("properties"))
            add_executions(tasks, model.with_profiles({profile}, run.overrides), module, run, false);
    }
    return tasks;
}

}  // namespace fika::workspace
