#include "traits.hpp"

#include <utility>

#include "class_facts.hpp"
#include "fika/input/classfile/source_map.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

constexpr std::pair<Meaning, Trait> library_traits[] = {
    {Meaning::scans_classes, Trait::scans},       {Meaning::starts_container, Trait::starts_container},
    {Meaning::http_server, Trait::handles_http},  {Meaning::http_client, Trait::calls_http},
    {Meaning::browser, Trait::drives_browser},    {Meaning::shares_set_up, Trait::shares_set_up},
    {Meaning::scenario_library, Trait::cucumber},
};

constexpr std::string_view loader_classes[] = {"java/net/URLClassLoader", "java/lang/ModuleLayer"};
constexpr std::string_view class_path_names[] = {"java.class.path", "target/classes", "build/classes"};

void add_library_traits(Traits& traits, std::string_view name) {
    if (name.starts_with("java/util/ServiceLoader")) traits.add(Trait::looks_up);
    if (name.starts_with("java/lang/Process")) traits.add(Trait::leaves_jvm);
    if (starts_with_any(name, loader_classes)) traits.add(Trait::makes_loader);
    for (const auto& [meaning, trait] : library_traits) {
        if (means(name, meaning)) traits.add(trait);
    }
}

void add_word(Traits& traits, std::string_view word, const program::Program& program, const program::Class& user,
              const ClassNames& names) {
    const std::vector<const ClassNames::Named*> named = names.find(word, user.artifact());
    traits.uses.insert(traits.uses.end(), named.begin(), named.end());
    if (contains(word, ".") || (!named.empty() && !contains(word, "/"))) {
        traits.add(Trait::names_classes);
    } else if (const program::Program& view = program.from(user); view.find_in_project(word) == nullptr) {
        const program::Origin origin = view.provenance(word).origin;
        if (origin == program::Origin::project || origin == program::Origin::test) traits.add(Trait::lacks_class);
    }
}

}  // namespace

Traits traits_of(const program::Program& program, const program::Class& type, const ClassNames& names) {
    const classfile::ConstantPool& pool = type.file().pool;
    Traits traits;
    const auto add_words = [&](std::string_view text) {
        names.for_each_word(text, [&](std::string_view word) { add_word(traits, word, program, type, names); });
    };
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) == classfile::Tag::string && contains_any(pool.string(index), class_path_names))
            traits.add(Trait::leaves_jvm);
    }
    for_each_utf8(pool, [&](std::string_view text) {
        add_words(text);
        if (text.size() < 7 || text[0] == '(') return;
        if (contains(text, "/")) return add_library_traits(traits, text.substr(text[0] == 'L' ? 1 : 0));
        if (is_one_of(text, loading_names)) traits.add(Trait::loads_by_name);
        if (text == "defineClass") traits.add(Trait::makes_loader);
        if (means(text, Meaning::scans_classes)) traits.add(Trait::scans);
        if (means(text, Meaning::bean_lookup)) traits.add(Trait::looks_up);
        if (means(text, Meaning::starts_container)) traits.add(Trait::starts_container);
        if (text.starts_with("Runtime") && text.ends_with("Annotations")) traits.add(Trait::annotated);
    });
    // Kotlin records there whose inline functions it copied.
    const classfile::SourceMap map(type.file());
    for (const classfile::SourceMap::File& file : map.files()) {
        // It may name a lambda that has no class of its own.
        std::vector<const ClassNames::Named*> named = names.find(file.class_name, type.artifact());
        if (named.empty()) named = names.find(file.class_name.substr(0, file.class_name.find('$')), type.artifact());
        traits.inlines.insert(traits.inlines.end(), named.begin(), named.end());
    }
    traits.uses.insert(traits.uses.end(), traits.inlines.begin(), traits.inlines.end());
    sort_unique(traits.uses);
    return traits;
}

std::vector<Traits> survey_classes(const program::Program& program, const ClassNames& names, const Workers& workers) {
    const auto classes = program.classes();
    std::vector<Traits> all =
        workers.map(classes.size(), [&](std::size_t at) { return traits_of(program, *classes[at], names); });
    const auto maps_requests = [&](const ClassNames::Named* used) {
        return used->type != nullptr && used->type->access().is_annotation() &&
               all[used->type->id().index()].has(Trait::handles_http);
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (Traits& traits : all) {
            if (traits.has(Trait::handles_http) || std::ranges::none_of(traits.uses, maps_requests)) continue;
            traits.add(Trait::handles_http);
            grew = true;
        }
    }
    return all;
}

}  // namespace fika::select
