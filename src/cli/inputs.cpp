#include "inputs.hpp"

#include <fmt/core.h>

#include "fika/evidence/coverage/recordings.hpp"
#include "fika/input/workspace/classpath.hpp"
#include "fika/model/gaps/class_paths.hpp"
#include "fika/model/program/open_modules.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"

namespace fika::cli {
namespace {

template <typename Value, typename Range>
void append(std::vector<Value>& values, const Range& more) {
    values.insert(values.end(), more.begin(), more.end());
}

void add_package(PackageSet& packages, std::string_view prefix, const std::string& location) {
    if (!packages.add(prefix)) {
        throw InputError(location, fmt::format("\"{}\" is not a package name", prefix),
                         "Write one package, like com.example.util");
    }
}

PackageSet package_set(const Flag::List& prefixes, const std::string& flag) {
    PackageSet packages;
    for (const std::string& prefix : prefixes) add_package(packages, prefix, flag);
    return packages;
}

/// Naming either kind of data replaces all that is found in the builds.
void add_coverage(Inputs& inputs, const InputOptions& options) {
    const bool is_named = !options.jacoco.empty() || !options.recordings.empty();
    const std::vector<Path> named(options.recordings.begin(), options.recordings.end());
    const std::vector<recording::Source> sources =
        is_named ? coverage::named_recordings(named, inputs.builds) : coverage::find_recordings(inputs.builds);
    if (!sources.empty()) inputs.recording = std::make_shared<const recording::Recording>(recording::read(sources));
    append(inputs.coverage, options.jacoco);
    if (is_named) return;
    inputs.coverage = inputs.recording ? coverage::data_beside(*inputs.recording, inputs.builds)
                                       : workspace::coverage_of(inputs.builds);
}

}  // namespace

Inputs open_inputs(const InputOptions& options, archive::Opener& opener, const Context& context) {
    Inputs inputs;
    inputs.program.project_packages = package_set(options.packages, "--package");
    inputs.program.shaded_packages = package_set(options.shaded, "--shaded");
    std::vector<Path> classpath;
    for (const std::string& option : options.classpath) append(classpath, workspace::expand_classpath(option, context));
    std::vector<Path> loose;
    for (const std::string& input : options.inputs) {
        if (auto build = workspace::find_build(input, context)) {
            workspace::add_build(inputs.builds, std::move(*build));
        } else {
            loose.emplace_back(input);
        }
    }
    add_coverage(inputs, options);
    append(inputs.sources, options.sources);
    append(inputs.sources, workspace::sources_of(inputs.builds));
    inputs.program.modules = program::open_modules(inputs.builds, loose, classpath, opener, context);
    inputs.program.jdk = program::open_some_jdk(options.jdk, opener, context.diagnostics);
    return inputs;
}

void add_class_path_gaps(const InputOptions& options, const Inputs& inputs, const Needs& needs,
                         const program::Program& program, Diagnostics& diagnostics) {
    if (!options.classpath.empty() || needs.class_path == ClassPathNeed::resolved_anew) return;
    gaps::add_stale_class_paths(inputs.builds, diagnostics);
    // A package map names the dependencies, but has none of their code.
    const bool map_will_do = !options.package_map.empty() && needs.third_party != ThirdParty::all;
    if (map_will_do || needs.class_path == ClassPathNeed::none) return;
    const auto matters = [&](const workspace::Module& module) {
        return needs.class_path != ClassPathNeed::of_calls || !module.test_classes.empty() ||
               !gaps::missing_classes(program, module.name).empty();
    };
    gaps::add_partial_class_paths(inputs.builds, matters, diagnostics);
    const bool all_in_one =
        !options.packages.empty() || !options.shaded.empty() || needs.class_path == ClassPathNeed::of_builds;
    if (inputs.builds.empty() && inputs.program.modules.front().class_path.empty() && !all_in_one) {
        diagnostics.add({Gap::Kind::partial_class_path, "no-classpath", options.inputs.front(),
                         "there is no class path: calls are found, but their dependencies cannot be named",
                         "Add --classpath, or name the folder of the build"});
    }
}

reach::ThirdPartyRules read_third_party_rules(const InputOptions& options, const Limits& limits) {
    reach::ThirdPartyRules rules{.ignored = package_set(options.ignore, "--ignore")};
    if (!options.package_map.empty()) rules.package_map = workspace::PackageMap::read(options.package_map, limits);
    Flag::List files = options.ignore_files;
    if (const char* usual = "ignored_packages.txt"; is_file(usual)) files.emplace_back(usual);
    for (const std::string& file : files) {
        for (const ListItem& item : read_list_file(file, limits, options.encoding))
            add_package(rules.ignored, item.text, fmt::format("{}:{}", file, item.line));
    }
    return rules;
}

findings::ExclusionRules read_exclusion_rules(const InputOptions& options, const Inputs& inputs, const Limits& limits) {
    findings::ExclusionRules rules{.patterns = options.exclude};
    for (const std::string& pattern : rules.patterns) {
        if (!pattern.empty() && pattern.find_first_of(" \t,;:\"'\\") == std::string::npos) continue;
        throw InputError("--exclude", fmt::format("\"{}\" is not a pattern of classes", pattern),
                         "Write one at a time, like com.example.generated, *Config or **/dto/**");
    }
    if (options.no_jacoco_excludes) return rules;
    for (const workspace::Build& build : inputs.builds) {
        std::vector<workspace::JacocoExclusions> found = workspace::jacoco_exclusions(build, limits);
        for (std::size_t at = 0; at < found.size(); ++at)
            rules.of_modules[build.modules[at].name] = std::move(found[at]);
    }
    return rules;
}

}  // namespace fika::cli
