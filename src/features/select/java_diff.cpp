#include <iterator>
#include <map>
#include <set>

#include "class_facts.hpp"
#include "fika/input/source/tokens.hpp"
#include "java_file.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

/// The simple names that may mean something else now. `*` stands for any.
std::set<std::string, std::less<>> reimported_names(const JavaFile& before, const JavaFile& after) {
    const auto imports_of = [](const JavaFile& file) {
        std::set<std::string> imports;
        for (const source::Import& one : file.imports)
            imports.insert(one.name + (one.modifier == "module" ? ".*" : ""));
        return imports;
    };
    std::vector<std::string> differing;
    std::ranges::set_symmetric_difference(imports_of(before), imports_of(after), std::back_inserter(differing));
    std::set<std::string, std::less<>> names;
    for (const std::string& name : differing) names.emplace(after_last(name, '.'));
    return names;
}

/// The fields and blocks of a class that both revisions have, in the order in which they run.
std::vector<std::string_view> shared_initialisers(const JavaFile& file, const std::string& type,
                                                  const std::map<std::string, const Declared*>& others) {
    std::vector<std::string_view> labels;
    for (const Declared& one : file.declared) {
        const bool initialises = one.kind == Change::Kind::field || one.kind == Change::Kind::initialiser;
        if (initialises && one.type == type && others.contains(one.key())) labels.push_back(one.label);
    }
    return labels;
}

std::map<std::string, const Declared*> by_key(const JavaFile& file) {
    std::map<std::string, const Declared*> declared;
    for (const Declared& one : file.declared) declared[one.key()] = &one;
    return declared;
}

}  // namespace

std::vector<Edit> compare(const JavaFile& before, const JavaFile& after) {
    const auto old_ones = by_key(before);
    const auto new_ones = by_key(after);
    const auto reimported = reimported_names(before, after);
    const auto is_reimported = [&](std::string_view token) { return reimported.contains(token); };
    const bool all_differ = reimported.contains("*") || !source::same_tokens(before.loose, after.loose);

    std::vector<Edit> edits;
    for (const Declared& now : after.declared) {
        const auto found = old_ones.find(now.key());
        if (found == old_ones.end()) {
            edits.push_back({nullptr, &now});
            continue;
        }
        const Declared& then = *found->second;
        const bool is_type = now.kind == Change::Kind::type;
        const bool header_differs = (is_type && all_differ) || !source::same_tokens(then.header(), now.header()) ||
                                    std::ranges::any_of(now.header(), is_reimported);
        if (header_differs || !source::same_tokens(then.tokens, now.tokens) ||
            (!all_differ && std::ranges::any_of(now.tokens, is_reimported)) ||
            (is_type &&
             shared_initialisers(before, now.type, new_ones) != shared_initialisers(after, now.type, old_ones))) {
            edits.push_back({&then, &now, header_differs});
        }
    }
    for (const Declared& then : before.declared) {
        const bool class_remains = new_ones.contains(then.type + ' ');
        if (!new_ones.contains(then.key()) && (class_remains || then.kind == Change::Kind::type))
            edits.push_back({&then, nullptr});
    }
    return edits;
}

bool may_import_glue(std::string_view source) { return text_means(source, Meaning::glue_import); }

bool has_heeded_annotation(std::span<const std::string_view> header) {
    for (std::size_t at = 0; at + 1 < header.size(); ++at) {
        if (header[at] != "@") continue;
        while (at + 3 < header.size() && header[at + 2] == ".") at += 2;
        if (header[at + 1] != "interface" && !means(header[at + 1], Meaning::inert_annotation)) return true;
    }
    return false;
}

}  // namespace fika::select
