#include <set>
#include <tuple>
#include <utility>

#include "diff.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/vcs/contents.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

bool has_word(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_name_byte(text[at - 1])) && (end == text.size() || !is_name_byte(text[end]))) return true;
    }
    return false;
}

/// Whether the method holds the code of this block, or computes the value of this field. None computes a constant.
bool initialises(const program::Method& method, const Declared& declared, const JavaFile& file) {
    if (declared.kind != Change::Kind::field && declared.kind != Change::Kind::initialiser) return false;
    if (method.name() != (file.outline.members[declared.member].is_static ? "<clinit>" : "<init>")) return false;
    if (declared.kind == Change::Kind::initialiser) return true;
    const std::vector<std::string> constants = constants_of(*method.owner);
    return std::ranges::any_of(declared.names,
                               [&](const std::string& name) { return std::ranges::count(constants, name) == 0; });
}

class InlinedUses {
public:
    InlinedUses(std::vector<Change>& changes, const SourceSearch& search) : changes_(changes), search_(search) {}

    void run(std::vector<InlinedName> names) {
        for (InlinedName& name : names) add(std::move(name));
        while (!pending_.empty()) search_for(std::exchange(pending_, {}));
    }

private:
    void add(InlinedName inlined) {
        if (seen_.emplace(inlined.change, inlined.name, inlined.owner).second) pending_.push_back(std::move(inlined));
    }

    /// A file can name a constant only if it names its class or a subclass of that.
    [[nodiscard]] std::vector<std::string_view> qualifiers_of(const InlinedName& inlined) const {
        if (inlined.owner == nullptr) {
            const std::string_view package = before_last(changes_[inlined.change].type, '/');
            return {package.empty() ? std::string_view(inlined.name) : after_last(package, '/')};
        }
        // Kotlin names a constant at the top of a file without its class.
        if (!inlined.owner->source_path().ends_with(".java")) return {inlined.name};
        std::vector<std::string_view> names;
        for (const program::Class* type : search_.program.classes()) {
            if (search_.program.lineage(*type).includes(*inlined.owner))
                names.push_back(source::instantiated_name(*type));
        }
        sort_unique(names);
        return names;
    }

    void search_for(const std::vector<InlinedName>& names) {
        std::vector<std::string> words;
        std::vector<std::vector<std::string_view>> qualifiers;
        for (const InlinedName& inlined : names) {
            words.push_back(inlined.name);
            qualifiers.push_back(qualifiers_of(inlined));
        }
        const std::vector<vcs::Version> files =
            files_with_words(search_.repository, search_.range, source_extensions, words);
        const std::vector<std::string> contents =
            read_versions(search_.repository, files, search_.context.limits.source_size);
        for (std::size_t file = 0; file < files.size(); ++file) {
            const Context& context = search_.context;
            Text decoded = context.encodings.decode_source(contents[file], search_.repository.root() / files[file].path,
                                                           context.diagnostics);
            std::string& text = decoded.utf8;
            std::vector<const InlinedName*> visible;
            for (std::size_t at = 0; at < names.size(); ++at) {
                const auto is_named = [&](std::string_view qualifier) { return has_word(text, qualifier); };
                // Other languages can know a class under an alias.
                const bool may_use_alias = names[at].owner != nullptr && !files[file].path.ends_with(".java");
                if (has_word(text, names[at].name) && (may_use_alias || std::ranges::any_of(qualifiers[at], is_named)))
                    visible.push_back(&names[at]);
            }
            if (visible.empty()) continue;
            const std::string& path = files[file].path;
            const bool is_java = path.ends_with(".java");
            if (is_java && decoded.fault.empty()) {
                const JavaFile java(std::move(text));
                for (const CompiledFile& compiled :
                     CompiledFile::of(search_.program, java, search_.classes.of(path, java)))
                    mark_java(java, compiled, visible);
                continue;
            }
            // Misread bytes can hide a use from the parser, so all classes of such a file count as users.
            for (const program::Class* type :
                 is_java ? search_.classes.of(path, JavaFile(text)) : search_.classes.of(path, text)) {
                for (const InlinedName* inlined : visible) mark_class(*type, *inlined);
            }
        }
    }

    /// Whether it is sure that `user` was compiled against another module's class of that name.
    [[nodiscard]] bool is_hidden(const InlinedName& inlined, const program::Class& user) const {
        if (inlined.owner == nullptr) return false;
        const program::Class* meant = search_.program.from(user).find_in_project(inlined.owner->name());
        return meant != nullptr && meant != inlined.owner &&
               (meant->module() == user.module() || search_.program[user.module()].knows_class_path);
    }

    void mark_class(const program::Class& type, const InlinedName& inlined) {
        std::vector<Code>& code = changes_[inlined.change].inlined_into;
        code.push_back({&type});
        for (const program::Method& method : type.methods()) code.push_back(Code::of(method));
        for (std::string& name : constants_of(type)) add({inlined.change, std::move(name), &type});
    }

    void mark_package(std::string_view package, const InlinedName& inlined) {
        for (const program::Class* type : search_.program.classes()) {
            if (type->package() == package) changes_[inlined.change].inlined_into.push_back({type});
        }
    }

    void mark_java(const JavaFile& file, const CompiledFile& compiled, std::span<const InlinedName* const> names) {
        for (const InlinedName* inlined : names) {
            if (is_one_of(inlined->name, file.loose)) mark_package(file.package, *inlined);
        }
        for (const Declared& declared : file.declared) {
            const program::Class* type = compiled.type_of(declared);
            for (const InlinedName* inlined : names) {
                if (type == nullptr || !is_one_of(inlined->name, declared.tokens) || is_hidden(*inlined, *type))
                    continue;
                Change& change = changes_[inlined->change];
                std::vector<Code> code = compiled.code_of(declared);
                const bool in_annotation =
                    is_one_of(inlined->name, declared.header()) && has_heeded_annotation(declared.header());
                if (code.empty() || in_annotation) code.push_back({type});
                change.inlined_into.insert(change.inlined_into.end(), code.begin(), code.end());
                for (const program::Method& method : type->methods()) {
                    if (initialises(method, declared, file)) change.inlined_into.push_back(Code::of(method));
                }
                change.changes_metadata |= in_annotation;
                change.in_cucumber_glue |= in_annotation && may_import_glue(file.text);
                if (declared.kind != Change::Kind::field) continue;
                for (std::string& name : constants_of(*type)) {
                    if (std::ranges::count(declared.names, name) > 0) add({inlined->change, std::move(name), type});
                }
            }
        }
    }

    std::vector<Change>& changes_;
    const SourceSearch& search_;
    std::set<std::tuple<std::size_t, std::string, const program::Class*>> seen_;
    std::vector<InlinedName> pending_;
};

}  // namespace

void find_inlined_uses(std::vector<InlinedName> names, std::vector<Change>& changes, const SourceSearch& search) {
    InlinedUses(changes, search).run(std::move(names));
}

}  // namespace fika::select
