#include <fmt/core.h>

#include "class_facts.hpp"
#include "diff.hpp"
#include "fika/support/base/error.hpp"
#include "loose_files.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using program::Class;

Change::How how_of(bool existed, bool exists) {
    return !existed ? Change::How::added : exists ? Change::How::modified : Change::How::removed;
}

/// Turns the edits of source text into changes of classes.
class Mapper {
public:
    Mapper(const SourceSearch& search, const Layout& layout, bool has_tests, std::vector<Change>& changes)
        : search_(search), program_(search.program), layout_(layout), has_tests_(has_tests), changes_(changes) {}

    void add(const Diff::File& file) {
        if (file.role == Role::unknown && ends_with_any(file.change.path(), source_extensions))
            return add_unmapped(file, classes_named_after(file.change.path()), {});
        if (file.role != Role::source) return add_file(file, feeds_build(file) ? Role::unknown : file.role);
        if (!file.is_java()) return add_other_language(file);
        if (file.change.path().ends_with("package-info.java")) return add_package(file);

        const bool may_be_test = contains(file.change.path(), "test") || contains(file.change.path(), "Test");
        const std::vector<const Class*> classes = search_.classes.of(file.change.path(), *file.after);
        if (!has_tests_ && may_be_test && classes.empty()) return;

        // A build can leave behind the classes of a file that was deleted.
        const std::vector<const Class*> remaining = classes.empty() && !file.change.after.exists()
                                                        ? search_.classes.of(file.change.path(), *file.before)
                                                        : classes;
        for (const CompiledFile& compiled : CompiledFile::of(program_, *file.after, remaining)) {
            const std::string misfit = compiled.misfit();
            if (!misfit.empty()) refuse_if_stale(file, compiled.module(), misfit);
            if (!misfit.empty() || file.edits.empty()) return add_unmapped(file, remaining, misfit);
            for (const Edit& edit : file.edits) add_edit(file, edit, compiled);
        }
    }

    void finish() { find_inlined_uses(std::move(inlined_), changes_, search_); }

private:
    Change& add_change(const Diff::File& file, Change::Kind kind) {
        return changes_.emplace_back(Change{.kind = kind,
                                            .how = how_of(file.change.before.exists(), file.change.after.exists()),
                                            .path = file.change.path(),
                                            .module = layout_.module_of(file.change.path()),
                                            .issue = file.issue});
    }

    void add_file(const Diff::File& file, Role role) { add_change(file, Change::Kind::file).role = role; }

    /// For a file whose text cannot be read.
    [[nodiscard]] std::vector<const Class*> classes_named_after(std::string_view path) const {
        std::vector<const Class*> classes;
        for (const Class* type : program_.classes()) {
            if (after_last(type->source_path(), '/') == after_last(path, '/') && layout_.may_be_source_of(path, *type))
                classes.push_back(type);
        }
        return classes;
    }

    /// Code can be generated from a schema that lies among the documents, or outside the project.
    bool feeds_build(const Diff::File& file) {
        constexpr std::string_view prose[] = {".md", ".adoc", ".rst", ".txt", ".html", ".png", ".svg"};
        const std::string& path = file.change.path();
        const bool is_in_docs = file.role == Role::document && (contains(path, "docs/") || contains(path, "doc/"));
        if ((file.role != Role::outside && !is_in_docs) || ends_with_any(path, prose)) return false;
        if (!build_inputs_) build_inputs_.emplace(program_, layout_, search_.context.limits.source_size);
        return build_inputs_->holds(path);
    }

    void add_unmapped(const Diff::File& file, std::span<const Class* const> classes, std::string_view misfit) {
        add_file(file, Role::unknown);
        // A module can compile another's file without using that module.
        Change& change = changes_.back();
        for (const Class* type : classes) {
            if (change.module && type->module() != change.module) change.touches.push_back({type});
        }
        if (misfit.empty()) return;
        search_.context.diagnostics.add(
            "stale-classes", file.change.path(),
            fmt::format("{}, so its change cannot be mapped. Compile the new revision with its tests, or ignore the "
                        "file in a --links file if no build compiles it",
                        misfit));
    }

    /// A file that has never had classes may be one that the build leaves out.
    void refuse_if_stale(const Diff::File& file, program::ModuleId compiler, const std::string& misfit) const {
        const std::optional<bool> is_compiled = layout_.is_compiled(file.change.path());
        const program::ModuleId module = layout_.module_of(file.change.path());
        const bool is_stale =
            compiler ? is_compiled.value_or(true) && (!module || module == compiler)
                     : is_compiled.value_or(false) && file.change.kind() != vcs::FileChange::Kind::modified;
        if (!is_stale) return;
        throw InputError(
            file.change.path(), "the classes do not fit this source: " + misfit,
            "Build the revision that --to names, with its tests (`mvn test-compile`, `gradle testClasses`)");
    }

    void add_class(const Diff::File& file, const Class& type) {
        Change& change = add_change(file, Change::Kind::type);
        change.type = type.name();
        change.owner = &type;
        change.module = type.module();
        change.touches = {{&type}};
        change.changes_metadata = true;
        change.in_cucumber_glue = may_import_glue(file.other_text);
    }

    void add_other_language(const Diff::File& file) {
        const std::vector<const Class*> classes = search_.classes.of(file.change.path(), file.other_text);
        // The users of these keep no trace of them.
        constexpr std::string_view of_scala[] = {"inline ", "macro ", "final val ", "type "};
        if (classes.empty() || contains(file.other_text, "typealias") ||
            (file.change.path().ends_with(".scala") && contains_any(file.other_text, of_scala)))
            return add_unmapped(file, classes, {});
        for (const Class* type : classes) {
            add_class(file, *type);
            for (std::string& name : constants_of(*type))
                inlined_.push_back({changes_.size() - 1, std::move(name), type});
        }
        for (const std::string& name : file.traceless_names) inlined_.push_back({changes_.size() - 1, name, nullptr});
    }

    /// A package's annotations hold for all its classes.
    void add_package(const Diff::File& file) {
        const std::string& package = (file.change.after.exists() ? file.after : file.before)->package;
        Change& change = add_change(file, Change::Kind::type);
        change.type = package + "/package-info";
        for (const Class* type : program_.classes()) {
            if (type->package() == package) change.touches.push_back({type});
        }
    }

    void add_edit(const Diff::File& file, const Edit& edit, const CompiledFile& compiled) {
        const Declared& declared = edit.newest();
        Change& change = add_change(file, declared.kind);
        change.how = how_of(edit.before != nullptr, edit.after != nullptr);
        change.type = declared.type;
        change.member = declared.label;
        change.is_static =
            declared.member &&
            (edit.after != nullptr ? file.after : file.before)->outline.members[declared.member].is_static;
        change.owner = compiled.type_of(declared);
        if (compiled.module()) change.module = compiled.module();
        if (const auto issue = file.issues.find(declared.key()); issue != file.issues.end())
            change.issue = issue->second;
        if (edit.after != nullptr) {
            change.line = declared.line;
            change.touches = compiled.code_of(declared);
            if (change.touches.size() == 1) change.method = change.touches.front().method;
        }

        const auto is_annotated = [](const Declared* side) {
            return side != nullptr && has_heeded_annotation(side->header());
        };
        const bool is_type = declared.kind == Change::Kind::type;
        change.changes_metadata = edit.header_differs && (is_annotated(edit.before) || is_annotated(edit.after) ||
                                                          (is_type && edit.before != nullptr));
        change.in_cucumber_glue =
            change.changes_metadata && (may_import_glue(file.before->text) || may_import_glue(file.after->text));
        // Whoever used a member that is gone now gets another, and nothing leads to an annotation that is gone.
        const bool loses_something = edit.after == nullptr || (edit.header_differs && is_annotated(edit.before));
        if (change.owner != nullptr && loses_something) change.touches.push_back({change.owner});
        if (edit.before != nullptr && edit.header_differs)
            change.former_header.assign(edit.before->header().begin(), edit.before->header().end());
        change.is_reimported = edit.header_differs && edit.before != nullptr && edit.after != nullptr &&
                               std::ranges::equal(edit.before->header(), edit.after->header());
        note_inlined_names(edit, change);
    }

    void note_inlined_names(const Edit& edit, const Change& change) {
        const std::size_t index = changes_.size() - 1;
        // An annotation that is kept only in sources leaves no trace in its users either.
        const bool is_annotation = change.owner != nullptr && change.owner->access().is_annotation();
        if (is_annotation || (change.kind == Change::Kind::type && edit.after == nullptr))
            inlined_.push_back({index, std::string(after_last(after_last(change.type, '/'), '$')), nullptr});
        if (change.kind == Change::Kind::field && change.owner != nullptr) {
            const std::vector<std::string> constants = constants_of(*change.owner);
            for (const std::string& name : edit.newest().names) {
                if (edit.after == nullptr || std::ranges::count(constants, name) > 0)
                    inlined_.push_back({index, name, change.owner});
            }
        } else if (change.kind == Change::Kind::type && !change.former_header.empty() && change.owner != nullptr) {
            note_inherited_constants(*change.owner, index);
        }
    }

    /// With other supertypes or imports, the names of its constants can have other values.
    void note_inherited_constants(const Class& type, std::size_t index) {
        for (const Class* supertype : lineage_of(program_, type)) {
            if (!supertype->in_project()) continue;
            for (std::string& name : constants_of(*supertype)) {
                if (name != "serialVersionUID") inlined_.push_back({index, std::move(name), &type});
            }
        }
    }

    const SourceSearch& search_;
    const program::Program& program_;
    const Layout& layout_;
    bool has_tests_;
    std::vector<Change>& changes_;
    std::vector<InlinedName> inlined_;
    std::optional<BuildInputs> build_inputs_;
};

}  // namespace

Scope Diff::map_to(const program::Program& program) const {
    Scope scope = scope_;
    const ClassesBySource classes(program, layout_);
    const SourceSearch search{program, classes, repository_, scope.range, context_};
    Mapper mapper(search, layout_, options_.has_tests, scope.changes);
    for (const File& file : files_) mapper.add(file);
    mapper.finish();
    return scope;
}

}  // namespace fika::select
