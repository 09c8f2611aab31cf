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

class BakedUses {
public:
    BakedUses(std::vector<Change>& changes, const SourceSearch& search) : changes_(changes), search_(search) {}

    void run(std::vector<BakedName> names) {
        for (BakedName& name : names) add(std::move(name));
        while (!pending_.empty()) search_for(std::exchange(pending_, {}));
    }

private:
    void add(BakedName baked) {
        if (seen_.emplace(baked.change, baked.name, baked.owner).second) pending_.push_back(std::move(baked));
    }

    /// A file can name a constant only if it names its class or an heir of that.
    [[nodiscard]] std::vector<std::string_view> doors_to(const BakedName& baked) const {
        if (baked.owner == nullptr) {
            const std::string_view package = before_last(changes_[baked.change].type, '/');
            return {package.empty() ? std::string_view(baked.name) : after_last(package, '/')};
        }
        std::vector<std::string_view> names;
        for (const program::Class* type : search_.program.classes()) {
            if (search_.program.lineage(*type).includes(*baked.owner))
                names.push_back(source::instantiated_name(*type));
        }
        sort_unique(names);
        return names;
    }

    void search_for(const std::vector<BakedName>& names) {
        std::vector<std::string> words;
        std::vector<std::vector<std::string_view>> doors;
        for (const BakedName& baked : names) {
            words.push_back(baked.name);
            doors.push_back(doors_to(baked));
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
            std::vector<const BakedName*> visible;
            for (std::size_t at = 0; at < names.size(); ++at) {
                const auto is_named = [&](std::string_view door) { return has_word(text, door); };
                if (has_word(text, names[at].name) && std::ranges::any_of(doors[at], is_named))
                    visible.push_back(&names[at]);
            }
            if (visible.empty()) continue;
            const std::string& path = files[file].path;
            const bool is_java = path.ends_with(".java");
            if (is_java && decoded.fault.empty()) {
                mark_java(JavaFile(std::move(text)), visible);
                continue;
            }
            // Misread bytes can hide a use from the parser, so all classes of such a file count as users.
            for (const program::Class* type :
                 is_java ? search_.classes.of(path, JavaFile(text)) : search_.classes.of(path, text)) {
                for (const BakedName* baked : visible) mark_class(*type, *baked);
            }
        }
    }

    void mark_class(const program::Class& type, const BakedName& baked) {
        std::vector<Code>& code = changes_[baked.change].baked_into;
        code.push_back({&type});
        for (const program::Method& method : type.methods()) code.push_back(Code::of(method));
        for (std::string& name : constants_of(type)) add({baked.change, std::move(name), &type});
    }

    void mark_package(std::string_view package, const BakedName& baked) {
        for (const program::Class* type : search_.program.classes()) {
            if (type->package() == package) changes_[baked.change].baked_into.push_back({type});
        }
    }

    void mark_java(const JavaFile& file, std::span<const BakedName* const> names) {
        for (const BakedName* baked : names) {
            if (is_one_of(baked->name, file.loose)) mark_package(file.package, *baked);
        }
        const CompiledFile compiled(search_.program, file);
        for (const Declared& declared : file.declared) {
            const program::Class* type = compiled.type_of(declared);
            for (const BakedName* baked : names) {
                if (type == nullptr || !is_one_of(baked->name, declared.tokens)) continue;
                Change& change = changes_[baked->change];
                std::vector<Code> code = compiled.code_of(declared);
                const bool in_annotation =
                    is_one_of(baked->name, declared.header()) && has_live_annotation(declared.header());
                if (code.empty() || in_annotation) code.push_back({type});
                change.baked_into.insert(change.baked_into.end(), code.begin(), code.end());
                for (const program::Method& method : type->methods()) {
                    if (initialises(method, declared, file)) change.baked_into.push_back(Code::of(method));
                }
                change.rewires |= in_annotation;
                change.in_cucumber_glue |= in_annotation && imports_cucumber(file);
                if (declared.kind != Change::Kind::field) continue;
                for (std::string& name : constants_of(*type)) {
                    if (std::ranges::count(declared.names, name) > 0) add({baked->change, std::move(name), type});
                }
            }
        }
    }

    std::vector<Change>& changes_;
    const SourceSearch& search_;
    std::set<std::tuple<std::size_t, std::string, const program::Class*>> seen_;
    std::vector<BakedName> pending_;
};

}  // namespace

void find_baked_uses(std::vector<BakedName> names, std::vector<Change>& changes, const SourceSearch& search) {
    BakedUses(changes, search).run(std::move(names));
}

}  // namespace fika::select
