#include "fika/features/select/layout.hpp"

#include "class_facts.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

constexpr std::string_view build_names[] = {
    "pom.xml", "gradle.properties", "gradlew",          "gradlew.bat",   "mvnw",           "mvnw.cmd",  "build.xml",
    "ivy.xml", "lombok.config",     "module-info.java", ".java-version", ".tool-versions", ".sdkmanrc", "BUILD"};
constexpr std::string_view build_extensions[] = {".gradle", ".gradle.kts", ".versions.toml", ".lockfile", ".sbt",
                                                 ".bazel",  ".bzl"};
constexpr std::string_view build_folders[] = {"/.mvn/", "/gradle/", "/buildSrc/", "/build-logic/"};

constexpr std::string_view document_names[] = {".gitignore", ".editorconfig",  ".mailmap",    ".git-blame-ignore-revs",
                                               ".asf.yaml",  ".gitlab-ci.yml", ".travis.yml", "Jenkinsfile",
                                               "CODEOWNERS"};
constexpr std::string_view document_prefixes[] = {"README", "LICENSE", "LICENCE", "NOTICE",    "COPYING",
                                                  "CHANGE", "RELEASE", "AUTHORS", "CONTRIBUT", "fika-"};
constexpr std::string_view document_extensions[] = {".md", ".adoc", ".rst", ".iml", "/package.html", "/overview.html"};
constexpr std::string_view document_folders[] = {"/.github/",     "/.circleci/",        "/.idea/",
                                                 "/.vscode/",     "/.settings/",        "/src/site/",
                                                 "/src/changes/", "/src/main/javadoc/", "/doc-files/"};

constexpr std::string_view own_names[] = {"call_sites.json",   "coverage.json",    "generation.json",
                                          "verification.json", "exploration.json", "reduction.json"};
constexpr std::string_view own_prefixes[] = {"third_party_apis", "all_third_party_call_pairs", "fika-", "TEST-"};

bool lies_in_any(const Path& path, std::span<const Path> folders) {
    return std::ranges::any_of(folders, [&](const Path& folder) { return lies_in(path, folder); });
}

/// This function and the next two take a path that starts with a slash.
bool is_in_resources(std::string_view path) {
    const std::size_t start = path.find("/src/");
    if (start == std::string_view::npos) return false;
    const std::size_t end = path.find('/', start + 5);
    return end != std::string_view::npos && path.substr(end).starts_with("/resources/");
}

bool is_build_file(std::string_view path) {
    // A package can be called `gradle` too.
    const std::string_view above_sources = path.substr(0, std::min(path.find("/src/"), path.size() - 1) + 1);
    return is_one_of(after_last(path, '/'), build_names) || means(path, Meaning::suite_file) ||
           ends_with_any(path, build_extensions) ||
           (contains_any(above_sources, build_folders) &&
            (above_sources == path || !contains(above_sources, "/gradle/")));
}

bool is_document(std::string_view path) {
    const std::string_view name = after_last(path, '/');
    return is_one_of(name, document_names) || starts_with_any(name, document_prefixes) ||
           ends_with_any(path, document_extensions) || contains_any(path, document_folders) ||
           (!contains(path, "/src/") && (contains(path, "/docs/") || contains(path, "/doc/")));
}

}  // namespace

Layout::Layout(Path repository, Places places, std::span<const program::ModuleInputs> modules)
    : repository_(std::move(repository)), places_(std::move(places)) {
    for (auto* paths : {&places_.main_sources, &places_.test_sources, &places_.test_classes, &places_.own_files}) {
        for (Path& path : *paths) path = resolved(path);
    }
    classes_ = places_.test_classes;
    sources_ = places_.main_sources;
    sources_.insert(sources_.end(), places_.test_sources.begin(), places_.test_sources.end());
    for (std::size_t at = 0; at < modules.size(); ++at) {
        for (const auto* roots : {&modules[at].classes, &modules[at].test_classes}) {
            for (const archive::ClassRoot& root : *roots) classes_.push_back(resolved(root.container->location()));
            if (!roots->empty() && !modules[at].folder.empty())
                modules_.emplace(modules[at].folder, program::ModuleId(at));
        }
    }
}

Role Layout::role_of(std::string_view path, bool untracked) const {
    const Path file = repository_ / path;
    const std::string rooted = '/' + std::string(path);
    const bool is_source = ends_with_any(path, source_extensions);
    if (is_output(file, untracked)) return Role::output;
    if (!is_in_project(file)) return is_build_file(rooted) && is_shared_build_file(file) ? Role::build : Role::outside;
    if (is_in_resources(rooted) || path.ends_with(".feature")) return Role::resource;
    if (is_build_file(rooted)) return Role::build;
    if (is_source) return Role::source;
    if (lies_in_any(file, classes_)) return is_file(file) && path.ends_with(".jar") ? Role::unknown : Role::resource;
    const bool is_stray_log = untracked && path.ends_with(".log");
    if ((is_document(rooted) || is_stray_log) && (!contains(rooted, "/src/test/") || path.ends_with(".md")))
        return Role::document;
    return contains(rooted, "/src/test/") || contains(rooted, "/resources/") ? Role::resource : Role::unknown;
}

bool Layout::is_output(const Path& file, bool untracked) const {
    const auto is_made_in = [&](const Path& folder) {
        return lies_in(file, folder / "target") || lies_in(file, folder / "build") || lies_in(file, folder / ".gradle");
    };
    const std::string_view path = std::string_view(file.native()).substr(repository_.native().size());
    const std::string_view name = after_last(path, '/');
    const bool is_among_classes = lies_in_any(file, classes_);
    if (std::ranges::count(places_.own_files, file) > 0 || (is_among_classes && name.ends_with(".class"))) return true;
    const bool is_made_in_module =
        std::ranges::any_of(modules_, [&](const auto& one) { return is_made_in(one.first); });
    if (!untracked) return is_among_classes && is_made_in_module;
    if (is_made_in_module || std::ranges::any_of(places_.builds, is_made_in, &workspace::Build::root) ||
        (is_among_classes && name.ends_with(".jar")))
        return true;
    return !contains(path, "/src/") &&
           (is_one_of(name, own_names) || starts_with_any(name, own_prefixes) || name.ends_with(".exec") ||
            (contains(path, "/scenarios/") && name.ends_with("FikaTest.java")) || contains(path, "/reduced/"));
}

bool Layout::is_in_project(const Path& file) const {
    const auto is_in_module = [&](const Path& path) {
        return std::ranges::any_of(modules_, [&](const auto& module) { return lies_in(path, module.first); });
    };
    const auto holds_file = [&](const Path& folder) { return lies_in(file, folder); };
    // Nothing tells where the sources are of classes that no build made.
    return !std::ranges::all_of(classes_, is_in_module) || is_in_module(file) ||
           std::ranges::any_of(places_.builds, holds_file, &workspace::Build::root) || lies_in_any(file, sources_);
}

/// Whether the build may read a build file outside the project. It may, unless that belongs to a project with code.
bool Layout::is_shared_build_file(const Path& file) const {
    const Path folder = file.parent_path();
    const auto is_below = [&](const workspace::Build& build) { return lies_in(build.root, folder); };
    const std::string rooted = folder.native().substr(repository_.native().size()) + '/';
    return std::ranges::any_of(places_.builds, is_below) || contains_any(rooted, build_folders) ||
           (file.filename() == "pom.xml" && !is_folder(folder / "src")) || file.extension() == ".toml" ||
           (contains(file.filename().native(), ".gradle") && !is_folder(folder / "src"));
}

std::optional<bool> Layout::is_compiled(std::string_view path) const {
    // The sources of a multi-release jar, as in src/main/java11, are not those of the classes that were loaded.
    for (std::size_t at = path.find("/java"); at != std::string_view::npos; at = path.find("/java", at + 1)) {
        if (at + 5 < path.size() && is_digit(path[at + 5]) && path.substr(0, at).ends_with("main")) return false;
    }
    if (sources_.empty()) return std::nullopt;
    return lies_in_any(repository_ / path, sources_);
}

bool Layout::may_be_source_of(std::string_view path, const program::Class& type) const {
    bool has_other_source = false;
    for (const Path& root : type.is_test() ? places_.test_sources : places_.main_sources) {
        const Path source = root / type.source_path();
        if (const program::ModuleId module = module_of(source.native()); module && module != type.module()) continue;
        if (source == repository_ / path) return true;
        has_other_source = has_other_source || is_file(source);
    }
    return !has_other_source;
}

program::ModuleId Layout::module_of(std::string_view path) const {
    for (Path folder = (repository_ / path).lexically_normal(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (const auto found = modules_.find(folder); found != modules_.end()) return found->second;
    }
    return {};
}

std::optional<std::vector<Path>> Layout::declared_uses(const program::Module& module) const {
    for (const workspace::Build& build : places_.builds) {
        const auto found = std::ranges::find(build.modules, module.folder, &workspace::Module::folder);
        if (found != build.modules.end()) return found->uses;
    }
    return std::nullopt;
}

}  // namespace fika::select
