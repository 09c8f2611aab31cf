#include "diff.hpp"

#include "fika/input/source/tokens.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/vcs/contents.hpp"
#include "fika/support/vcs/ignored.hpp"
#include "gherkin.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

Role role_in(const Layout& layout, const Links& links, const vcs::Version& version, bool untracked) {
    const Role role = layout.role_of(version.path, untracked);
    if (role != Role::output && matches_path(links.ignored, version.path)) return Role::ignored;
    return !version.regular && (role == Role::source || role == Role::resource) ? Role::unknown : role;
}

/// What a file or folder that git ignores is to the tests. Most are left by builds and editors.
Role role_of_ignored(const Layout& layout, std::string_view path) {
    constexpr std::string_view litter[] = {"~",      ".swp", ".bak",       ".orig",     ".log",
                                           ".class", ".iml", "/.DS_Store", "/Thumbs.db"};
    constexpr std::string_view settings[] = {".properties", ".yml", ".yaml", ".conf", ".env"};
    const Role role = layout.role_of(path, true);
    if (role == Role::output || ends_with_any(path, litter)) return Role::output;
    const std::string rooted = '/' + std::string(path);
    if (role == Role::resource && contains(rooted, "/src/") && contains(rooted, "/resources/")) return role;
    if ((role == Role::source || path.ends_with('/')) && layout.is_compiled(path).value_or(false)) return Role::source;
    return role == Role::unknown && ends_with_any(path, settings) ? Role::document : Role::output;
}

bool is_feature(const Diff::File& file) {
    return file.role == Role::resource && file.change.path().ends_with(".feature") &&
           file.change.kind() == vcs::FileChange::Kind::modified;
}

void compare_texts(Diff::File& file, std::string before, std::string after) {
    if (is_feature(file)) {
        file.is_same = parse_feature(before).normalised == parse_feature(after).normalised;
    } else if (file.is_java()) {
        file.before = std::make_unique<JavaFile>(std::move(before));
        file.after = std::make_unique<JavaFile>(std::move(after));
        file.edits = compare(*file.before, *file.after);
        const bool imports_matter = !file.after->loose.empty();
        file.is_same = file.edits.empty() && source::same_tokens(file.before->loose, file.after->loose) &&
                       (!imports_matter || source::same_tokens(source::code_tokens(file.before->text),
                                                               source::code_tokens(file.after->text)));
    } else {
        if (file.change.path().ends_with(".kt")) file.traceless_names = traceless_kotlin_names(before, after);
        file.other_text = std::move(before) + after;
    }
}

}  // namespace

Diff::Diff(const vcs::Repository& repository, vcs::Range range, const Layout& layout, const Links& links,
           DiffOptions options, const Context& context)
    : repository_(repository), layout_(layout), options_(options), context_(context), scope_{std::move(range)} {
    for (vcs::FileChange& change : changed_files(repository, scope_.range)) {
        const auto role_of = [&](const vcs::Version& version) {
            return version.exists() ? role_in(layout, links, version, change.untracked) : Role::output;
        };
        const Role old_role = role_of(change.before);
        const Role role = role_of(change.after);
        if (old_role == Role::output && role == Role::output) continue;
        const bool stays = change.before.path == change.after.path ||
                           (change.path().ends_with(".java") && change.before.path.ends_with(".java") &&
                            role == Role::source && !change.path().ends_with("package-info.java") &&
                            layout.module_of(change.before.path) == layout.module_of(change.after.path) &&
                            layout.is_compiled(change.before.path) == layout.is_compiled(change.after.path));
        if (stays && old_role == role) {
            files_.push_back({change, role});
        } else {
            if (old_role != Role::output) files_.push_back({{change.before, {}}, old_role});
            if (role != Role::output) files_.push_back({{{}, change.after}, role});
        }
        scope_.files.push_back({std::move(change), role != Role::output ? role : old_role});
    }
    if (options_.has_tests && scope_.range.ends_in_work_tree()) add_ignored_files(links);
    add_links_to_documents();
    read_files();
    for (File& file : files_) {
        // Java that no build compiles can be a test's input, comments and all.
        if (file.is_same && file.is_java() && !layout.is_compiled(file.change.path()).value_or(true))
            file = {file.change, Role::document};
    }
    std::erase_if(files_, [](const File& file) { return file.is_same || file.role == Role::ignored; });
    if (options_.finds_issues && !files_.empty()) find_issues(files_, repository, scope_.range, context);
}

Diff::~Diff() = default;

/// Git has no earlier version of these, so they count as added.
void Diff::add_ignored_files(const Links& links) {
    const auto is_input = [&](std::string_view path) {
        return role_of_ignored(layout_, path) != Role::output && !matches_path(links.ignored, std::string(path));
    };
    for (const std::string& path : ignored_files_since(repository_, scope_.range.from, is_input)) {
        const vcs::FileChange change{{}, {path}, true};
        files_.push_back({change, role_of_ignored(layout_, path)});
        scope_.files.push_back({change, files_.back().role});
    }
}

/// What seems to be no input of the tests is one if a symbolic link in the project leads to it.
void Diff::add_links_to_documents() {
    std::vector<Path> documents;
    for (const File& file : files_) {
        if (file.role == Role::document || file.role == Role::outside)
            documents.push_back(layout_.repository() / file.change.path());
    }
    if (documents.empty()) return;
    for (const std::string& link : symbolic_links(repository_)) {
        const Role role = layout_.role_of(link);
        if (role == Role::document || role == Role::outside || role == Role::output) continue;
        std::error_code ignored;
        const Path target = std::filesystem::weakly_canonical(layout_.repository() / link, ignored);
        if (std::ranges::any_of(documents, [&](const Path& document) { return lies_in(document, target); }))
            files_.push_back({{{link}, {link}}, Role::unknown});
    }
}

void Diff::read_files() {
    std::vector<File*> wanted;
    std::vector<vcs::Version> versions;
    for (File& file : files_) {
        if (file.role != Role::source && !is_feature(file)) continue;
        wanted.push_back(&file);
        versions.push_back(file.change.before);
        versions.push_back(file.change.after);
    }
    const std::vector<std::string> contents = read_versions(repository_, versions, context_.limits.source_size);
    context_.workers.for_each(wanted.size(), [&](std::size_t at) {
        File& file = *wanted[at];
        const Path path = layout_.repository() / file.change.path();
        Text before = context_.encodings.decode_source(contents[2 * at], path, context_.diagnostics);
        Text after = context_.encodings.decode_source(contents[2 * at + 1], path, context_.diagnostics);
        if (before.fault.empty() && after.fault.empty()) {
            compare_texts(file, std::move(before.utf8), std::move(after.utf8));
        } else {
            // Different bytes that do not fit decode alike, so comparing the texts could miss the change.
            file.role = Role::unknown;
        }
    });
}

}  // namespace fika::select
