#include "fika/features/select/layout.hpp"

#include "words.hpp"

namespace fika::select {
namespace {

constexpr std::string_view build_names[] = {
    "pom.xml",       "gradle.properties", "gradlew",   "gradlew.bat",   "mvnw",
    "mvnw.cmd",      "build.xml",         "ivy.xml",   "lombok.config", "module-info.java",
    ".java-version", ".tool-versions",    ".sdkmanrc", "BUILD",         "testng.xml"};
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

Path real_place(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? path : real.has_filename() ? real : real.parent_path();
}

bool lies_in_any(const Path& path, std::span<const Path> folders) {
    return std::ranges::any_of(folders, [&](const Path& folder) { return lies_in(path, folder); });
}

Path place_of(const program::Artifact& artifact) { return real_place(artifact.root.container->location()); }

/// In these and the next, `path` starts with a slash.
bool is_in_resources(std::string_view path) {
    const std::size_t start = path.find("/src/");
    if (start == std::string_view::npos) return false;
    const std::size_t end = path.find('/', start + 5);
    return end != std::string_view::npos && path.substr(end).starts_with("/resources/");
}

bool is_build_file(std::string_view path) {
    // A package can be called `gradle` too.
    const std::string_view above_sources = path.substr(0, std::min(path.find("/src/"), path.size() - 1) + 1);
    return is_one_of(after_last(path, '/'), build_names) || ends_with_any(path, build_extensions) ||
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

Layout::Layout(Path repository, Places places) : repository_(std::move(repository)), places_(std::move(places)) {
    for (auto* paths : {&places_.sources, &places_.main_classes, &places_.test_classes, &places_.own_files}) {
        for (Path& path : *paths) path = real_place(path);
    }
    for (const workspace::Build& build : places_.builds) {
        for (const Module& module : build.modules) modules_.push_back(&module);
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
    if (lies_in_any(file, places_.main_classes) || lies_in_any(file, places_.test_classes))
        return is_file(file) && path.ends_with(".jar") ? Role::unknown : Role::resource;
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
    const bool is_among_classes = lies_in_any(file, places_.main_classes) || lies_in_any(file, places_.test_classes);
    if (std::ranges::count(places_.own_files, file) > 0 || (is_among_classes && name.ends_with(".class"))) return true;
    if (!untracked) return is_among_classes && std::ranges::any_of(modules_, is_made_in, &Module::folder);
    if (std::ranges::any_of(modules_, is_made_in, &Module::folder) ||
        std::ranges::any_of(places_.builds, is_made_in, &workspace::Build::root) ||
        (is_among_classes && name.ends_with(".jar"))) {
        return true;
    }
    return !contains(path, "/src/") &&
           (is_one_of(name, own_names) || starts_with_any(name, own_prefixes) || name.ends_with(".exec") ||
            (contains(path, "/scenarios/") && name.ends_with("FikaTest.java")) || contains(path, "/reduced/"));
}

bool Layout::is_in_project(const Path& file) const {
    const auto holds_file = [&](const Path& folder) { return lies_in(file, folder); };
    // Nothing tells where the sources are of classes that no build made.
    const auto is_loose = [&](const Path& classes) {
        return std::ranges::none_of(modules_, [&](const Module* module) { return lies_in(classes, module->folder); });
    };
    if (std::ranges::any_of(places_.main_classes, is_loose) || std::ranges::any_of(places_.test_classes, is_loose))
        return true;
    return std::ranges::any_of(places_.builds, holds_file, &workspace::Build::root) ||
           std::ranges::any_of(modules_, holds_file, &Module::folder) || lies_in_any(file, places_.sources);
}

/// One outside the project that its build may read all the same: any, but those of a project with code of its own.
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
    if (places_.sources.empty()) return std::nullopt;
    return lies_in_any(repository_ / path, places_.sources);
}

const Layout::Module* Layout::module_of(std::string_view path) const {
    const Path file = repository_ / path;
    const Module* nearest = nullptr;
    for (const Module* module : modules_) {
        if (lies_in(file, module->folder) && (nearest == nullptr || lies_in(module->folder, nearest->folder)))
            nearest = module;
    }
    return nearest;
}

const Layout::Module* Layout::module_of(const program::Artifact& artifact) const {
    const Path place = artifact.root.container->location();
    const auto found = std::ranges::find_if(modules_, [&](const Module* module) {
        return std::ranges::count(module->classes, place) + std::ranges::count(module->test_classes, place) > 0;
    });
    return found == modules_.end() ? nullptr : *found;
}

bool Layout::can_affect(std::string_view path, const Module* user) const {
    const Module* owner = module_of(path);
    if (owner == nullptr || user == nullptr || !user->uses) return true;
    const bool reaches_children = !lies_in(repository_ / path, owner->folder / "src");
    const auto sees_it = [&](const Path& folder) {
        return folder == owner->folder || (reaches_children && lies_in(folder, owner->folder));
    };
    return sees_it(user->folder) || std::ranges::any_of(*user->uses, sees_it);
}

bool Layout::holds_tests(const program::Artifact& artifact) const {
    return std::ranges::count(places_.test_classes, place_of(artifact)) > 0;
}

bool Layout::may_hold_tests(const program::Artifact& artifact) const {
    return holds_tests(artifact) || module_of(artifact) == nullptr;
}

}  // namespace fika::select
