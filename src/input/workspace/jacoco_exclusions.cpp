#include "fika/input/workspace/jacoco_exclusions.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "fika/support/platform/glob.hpp"
#include "gradle_jacoco.hpp"
#include "paths.hpp"
#include "plugin_settings.hpp"
#include "pom.hpp"

namespace fika::workspace {
namespace {

constexpr std::string_view jacoco_plugin = "jacoco-maven-plugin";

/// Maven joins the items of a list with commas, or for the agent with colons, and JaCoCo splits that again.
std::vector<std::string> listed_patterns(const PluginSettings& settings, const PomModel& model, const char* parameter,
                                         bool is_of_agent) {
    std::string all;
    for (const pugi::xml_node item : settings.children(parameter)) all += model.expand(item.child_value()) + ',';
    if (all.empty()) all = settings.text(parameter, is_of_agent ? std::string("jacoco.") + parameter : "");
    all = is_of_agent ? replaced(replaced(all, ':', ','), '.', '/') : replaced(all, '\\', '/');
    std::vector<std::string> patterns;
    for (const std::string_view pattern : split(all, ',')) {
        if (!trim(pattern).empty()) patterns.emplace_back(trim(pattern));
    }
    return patterns;
}

JacocoExclusions::Filter filter_of(const PluginSettings& settings, const PomModel& model, bool is_of_agent) {
    JacocoExclusions::Filter filter{is_of_agent, {}, listed_patterns(settings, model, "excludes", is_of_agent)};
    // The agent's includes only keep it out of libraries, and are no choice among the project's classes.
    if (!is_of_agent) filter.includes = listed_patterns(settings, model, "includes", false);
    const auto is_unknown = [](const std::string& pattern) { return contains(pattern, "${") || pattern[0] == '%'; };
    if (std::ranges::any_of(filter.includes, is_unknown)) filter.includes.clear();
    return filter;
}

PomModel with_jacoco_profiles(const PomModel& model, const Properties& overrides) {
    XmlNodes profiles = model.find_all({"profiles", "profile"});
    const auto is_jacoco = [](pugi::xml_node node) { return text_of(node, "artifactId") == jacoco_plugin; };
    std::erase_if(profiles, [&](pugi::xml_node profile) { return !profile.find_node(is_jacoco); });
    return model.with_profiles(profiles, overrides);
}

std::vector<JacocoExclusions::Filter> filters_of(const PomModel& model, const std::string& goal, bool is_run_by_name) {
    std::vector<JacocoExclusions::Filter> filters;
    const auto add = [&](const std::string& name, std::string_view usual) {
        for (const PluginSettings& settings : PluginSettings::of(model, jacoco_plugin, name, usual))
            filters.push_back(filter_of(settings, model, goal == "prepare-agent"));
    };
    add(goal, is_run_by_name ? "default-cli" : "");
    add(goal + "-integration", "");
    return filters;
}

JacocoExclusions maven_exclusions(const PomModel& model) {
    auto agents = filters_of(model, "prepare-agent", false);
    auto reports = filters_of(model, "report", false);
    auto checks = filters_of(model, "check", false);
    // What a POM configures and binds to no phase is run by name.
    if (reports.empty() && checks.empty()) {
        reports = filters_of(model, "report", true);
        if (agents.empty()) agents = filters_of(model, "prepare-agent", true);
    }
    return {{std::move(agents), std::move(reports), std::move(checks)}};
}

}  // namespace

bool JacocoExclusions::Filter::leaves_out(std::string_view class_name) const {
    const auto matches = [&](const std::string& pattern) {
        return is_of_agent ? platform::matches_glob(pattern, class_name)
                           : matches_ant_pattern(pattern, std::string(class_name) + ".class");
    };
    return std::ranges::any_of(excludes, matches) || (!includes.empty() && std::ranges::none_of(includes, matches));
}

bool JacocoExclusions::leaves_out(std::string_view class_name) const {
    const auto leaves_it_out = [&](const Filter& filter) { return filter.leaves_out(class_name); };
    return std::ranges::any_of(goals, [&](const std::vector<Filter>& executions) {
        return !executions.empty() && std::ranges::all_of(executions, leaves_it_out);
    });
}

std::vector<JacocoExclusions> jacoco_exclusions(const Build& build, const Limits& limits) {
    const auto has_config = [](const Path& folder) { return is_folder(folder / ".mvn"); };
    const Path top = nearest_folder(build.root, has_config).value_or(build.root);
    const Properties overrides = command_line_properties(top, limits);
    const LocalStores stores(top, limits);
    PomReader reader(overrides, stores, limits);
    std::vector<JacocoExclusions> all;
    for (const Module& module : build.modules) {
        const Path pom = module.folder / "pom.xml";
        const bool is_of_maven =
            is_file(pom) && (build.tool == BuildTool::maven || module.output.filename() == "target");
        all.push_back(is_of_maven ? maven_exclusions(with_jacoco_profiles(reader.model_of(pom), overrides))
                                  : gradle_exclusions(module.folder));
    }
    return all;
}

}  // namespace fika::workspace
