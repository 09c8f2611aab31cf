#include "names.hpp"

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::junit {
namespace {

std::string in_package(std::string_view package, std::string_view simple_name) {
    return package.empty() ? std::string(simple_name) : fmt::format("{}/{}", package, simple_name);
}

}  // namespace

Imports::Imports(const program::Program& program, std::string package, const std::string& own_class)
    : program_(program), package_(std::move(package)) {
    class_by_simple_name_[own_class] = in_package(package_, own_class);
    // Literals name these, as in `Integer.MAX_VALUE`.
    for (const char* box : {"Integer", "Long", "Float", "Double"}) {
        class_by_simple_name_[box] = in_package("java/lang", box);
        if (program_.find(in_package(package_, box)) != nullptr) imports_.insert(fmt::format("java.lang.{}", box));
    }
}

std::string Imports::class_name(std::string_view name) {
    const program::Class* type = program_.find(name);
    const classfile::InnerClass* inner = type != nullptr ? type->file().find_inner_class(name) : nullptr;
    if (inner == nullptr || inner->outer.empty() || inner->outer.size() >= name.size()) return top_level_name(name);
    return fmt::format("{}.{}", class_name(inner->outer), inner->simple_name);
}

std::string Imports::top_level_name(std::string_view name) {
    std::string simple(after_last(name, '/'));
    std::string qualified = replaced(name, '/', '.');
    if (class_by_simple_name_.try_emplace(simple, name).first->second != name) return qualified;
    const std::string_view package = before_last(name, '/');
    const bool implicit = package == "java/lang" && program_.find(in_package(package_, simple)) == nullptr;
    if (package != package_ && !implicit) imports_.insert(std::move(qualified));
    return simple;
}

std::string Imports::type_name(const sequence::Type& type) {
    using enum sequence::Type::Kind;
    switch (type.kind) {
        case primitive: return type.name == "V" ? "void" : std::string(classfile::Type{type.name}.primitive_name());
        case array: return type_name(type.arguments[0]) + "[]";
        case extends: return "? extends " + type_name(type.arguments[0]);
        case super: return "? super " + type_name(type.arguments[0]);
        case class_: break;
        default: return "?";
    }
    std::string text = class_name(type.name);
    for (const sequence::Type& argument : type.arguments) {
        text.append(&argument == type.arguments.data() ? "<" : ", ").append(type_name(argument));
    }
    if (!type.arguments.empty()) text += '>';
    return text;
}

std::string Imports::static_member(std::string_view owner, std::string_view name) {
    static_imports_.insert(fmt::format("static {}.{}", replaced(owner, '/', '.'), name));
    return std::string(name);
}

std::string Imports::declarations() const {
    std::string text;
    for (const std::set<std::string>* group : {&static_imports_, &imports_}) {
        for (const std::string& name : *group) text += fmt::format("import {};\n", name);
        if (!group->empty()) text += '\n';
    }
    return text;
}

std::string Scope::declare(std::string_view wish) {
    const std::string stem = identifier(wish);
    std::string name = stem;
    for (unsigned number = 2; !taken_.insert(name).second; ++number) name = stem + std::to_string(number);
    return name;
}

std::string capitalised(std::string_view word) {
    std::string name(word);
    if (!name.empty()) name[0] = to_upper(name[0]);
    return name;
}

std::string decapitalised(std::string_view word) {
    std::string name(word);
    for (std::size_t at = 0; at < name.size() && is_upper(name[at]); ++at) {
        const bool starts_next_word = at > 0 && at + 1 < name.size() && name[at + 1] >= 'a';
        if (!starts_next_word) name[at] = to_lower(name[at]);
    }
    return name;
}

std::string variable_name_for(std::string_view type) {
    constexpr std::size_t longest = 18;
    if (type == "[B") return "bytes";
    if (type.starts_with('[')) {
        const std::string element = variable_name_for(type.substr(type.find_first_not_of('[')));
        return element + (element.ends_with('s') ? "Array" : "s");
    }
    type = sequence::unboxed(type);
    if (sequence::is_primitive(type)) return type == "Z" ? "flag" : type == "C" ? "character" : "number";
    if (type == sequence::string_type) return "text";
    if (type == sequence::class_type) return "type";
    if (type == "Ljava/lang/Void;") return "nothing";
    std::string_view word = after_last(after_last(sequence::class_of(type), '/'), '$');
    for (const std::string_view kind : {"List", "Set", "Map"}) {
        if (type.starts_with("Ljava/util/") && word.ends_with(kind)) word = kind;
    }
    while (word.size() > longest) {
        const auto next = std::adjacent_find(word.begin() + 1, word.end(), [](char first, char second) {
            return is_upper(first) && !is_upper(second) && !is_digit(second);
        });
        if (next == word.end()) break;
        word = {next, word.end()};
    }
    return decapitalised(word);
}

}  // namespace fika::junit
