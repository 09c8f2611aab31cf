#include "inputs.hpp"

#include <map>

#include <fmt/core.h>

#include "fika/input/workspace/classpath.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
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

/// A JDK that the user named must be readable. Without one the answers are a little less exact.
std::optional<archive::Jdk> open_some_jdk(const InputOptions& options, archive::Opener& opener,
                                          Diagnostics& diagnostics) {
    if (!options.jdk.empty()) return open_jdk(options.jdk, opener);
    constexpr std::string_view consequence =
        "so what classes inherit from the JDK is not known. Set JAVA_HOME or --jdk";
    try {
        if (const std::optional<Path> home = archive::find_jdk_home()) return open_jdk(*home, opener);
        diagnostics.add("no-jdk", "PATH", fmt::format("no JDK was found, {}", consequence));
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        diagnostics.add("no-jdk", error.location(), fmt::format("{}, {}", error.cause(), consequence));
    }
    return std::nullopt;
}

/// Opens each jar once, however many modules use it.
class ClassPathOpener {
public:
    ClassPathOpener(archive::Opener& opener, const Context& context) : opener_(opener), context_(context) {}

    void add(std::vector<program::ClassPathEntry>& class_path, const workspace::Dependency& dependency) {
        for (const archive::ClassRoot& root : open(dependency.path)) class_path.push_back({root, dependency.scope});
    }

    program::ModuleInputs open_module(const workspace::Module& module, const std::vector<Path>& first) {
        program::ModuleInputs opened{module.name, module.folder};
        opened.knows_class_path = module.knows_class_path;
        for (const Path& path : module.classes) append(opened.classes, open(path));
        for (const Path& path : module.test_classes) append(opened.test_classes, open(path));
        for (const Path& path : first) add(opened.class_path, {path});
        for (const workspace::Dependency& dependency : module.class_path) add(opened.class_path, dependency);
        for (const Path& path : module.test_class_path) append(opened.test_class_path, open(path));
        return opened;
    }

private:
    const std::vector<archive::ClassRoot>& open(const Path& path) {
        const auto [found, added] = opened_.try_emplace(std::filesystem::weakly_canonical(path));
        if (added) found->second = workspace::open_classpath({path}, opener_, context_);
        return found->second;
    }

    archive::Opener& opener_;
    const Context& context_;
    std::map<Path, std::vector<archive::ClassRoot>> opened_;
};

}  // namespace

Inputs open_inputs(const InputOptions& options, archive::Opener& opener, const Context& context) {
    Inputs inputs;
    inputs.program.project_packages = package_set(options.packages, "--package");
    inputs.program.shaded_packages = package_set(options.shaded, "--shaded");
    append(inputs.coverage, options.jacoco);
    append(inputs.sources, options.sources);
    std::vector<Path> classpath;
    for (const std::string& option : options.classpath) append(classpath, workspace::expand_classpath(option, context));

    ClassPathOpener class_paths(opener, context);
    program::ModuleInputs loose;
    for (const std::string& input : options.inputs) {
        if (auto build = is_folder(input) ? workspace::find_build(input, context) : std::nullopt) {
            append(inputs.sources, build->sources);
            if (options.jacoco.empty()) append(inputs.coverage, build->coverage);
            inputs.builds.push_back(std::move(*build));
        } else {
            const archive::Application application = unpack_application(opener.open(input), opener, context);
            append(loose.classes, application.own);
            for (const archive::ClassRoot& library : application.libraries) loose.class_path.push_back({library});
        }
    }
    for (const workspace::Build& build : inputs.builds) {
        for (const workspace::Module& module : build.modules)
            inputs.program.modules.push_back(class_paths.open_module(module, classpath));
    }
    if (!loose.classes.empty() || inputs.builds.empty()) {
        for (const Path& path : classpath) class_paths.add(loose.class_path, {path});
        loose.knows_class_path = inputs.builds.empty();
        inputs.program.modules.push_back(std::move(loose));
    }
    inputs.program.jdk = open_some_jdk(options, opener, context.diagnostics);
    return inputs;
}

void warn_of_missing_classpath(const InputOptions& options, const Inputs& inputs, ClassPathNeed need,
                               Diagnostics& diagnostics) {
    if (!options.classpath.empty() || !options.package_map.empty() || need == ClassPathNeed::none) return;
    constexpr std::string_view consequence = "calls are found, but their dependencies cannot be named";
    for (const workspace::Build& build : inputs.builds) {
        if (build.classpath_command.empty()) continue;
        diagnostics.add("no-classpath", build.root,
                        fmt::format("a module has no class path: {}. To supply one, run: {}", consequence,
                                    build.classpath_command));
    }
    const bool all_in_one = !options.packages.empty() || !options.shaded.empty() || need == ClassPathNeed::of_builds;
    if (inputs.builds.empty() && inputs.program.modules.front().class_path.empty() && !all_in_one) {
        diagnostics.add(
            "no-classpath", options.inputs.front(),
            fmt::format("there is no class path: {}. Add --classpath, or name the folder of the build", consequence));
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

}  // namespace fika::cli
