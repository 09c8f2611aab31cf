#include "fika/model/sourcemap/declarations.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/input/source/tokens.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/strings.hpp"
#include "kotlin_declarations.hpp"

namespace fika::source {
namespace {

std::optional<int> type_fit(const classfile::ClassFile& file, classfile::Type actual, const Parameter& declared) {
    if (actual.dimensions() != declared.dimensions) return {};
    const std::string_view name = actual.class_name();
    if (name.empty()) return actual.primitive_name() == declared.type ? std::optional(0) : std::nullopt;

    // Old compilers leave out of InnerClasses the classes that only descriptors mention.
    const std::string_view simple = after_last(declared.type, '.');
    if (simple != after_last(name, '/') && simple != after_last(name, '$') && simple != simple_name(file, name))
        return {};
    if (simple == declared.type) return 0;
    // A nested class can also be named through a subclass of its outer class.
    const std::string dotted = '.' + replaced(replaced(name, '/', '.'), '$', '.');
    return dotted.ends_with('.' + declared.type) ? 1 : -1;
}

std::optional<int> types_fit(const classfile::ClassFile& file, std::span<const classfile::Type> actual,
                             const std::vector<Parameter>& declared) {
    int sum = 0;
    for (std::size_t at = 0; at < declared.size(); ++at) {
        const std::optional<int> fit = type_fit(file, actual[at], declared[at]);
        if (!fit) return {};
        sum += *fit;
    }
    return sum;
}

/// An enum's constructor is first given a name and an ordinal, and an inner class's its outer instance.
std::size_t hidden_leading(const classfile::ClassFile& file) {
    if (file.access.is_enum()) return 2;
    const classfile::InnerClass* inner = file.find_inner_class(file.name);
    return inner != nullptr && !inner->access.is_static() ? 1 : 0;
}

/// Whether `declared` can be the parameters of `method`, less those that the compiler adds to a constructor.
/// Simple names can fit several overloads; then the one with the highest result is meant.
std::optional<int> parameter_fit(const program::Method& method, const std::vector<Parameter>& declared) {
    const classfile::ClassFile& file = method.owner->file();
    const std::vector<classfile::Type> types = classfile::parse_method_type(method.descriptor()).parameters;
    const std::span<const classfile::Type> actual = types;
    const std::size_t leading = method.info->is_constructor() ? hidden_leading(file) : 0;
    if (!method.info->is_constructor() || file.access.is_enum() || !is_local(*method.owner)) {
        if (actual.size() != leading + declared.size()) return {};
        return types_fit(file, actual.subspan(leading), declared);
    }

    // A local class has an outer instance unless its place is static, and is last given the variables it captures.
    const auto captured = static_cast<std::size_t>(
        std::ranges::count_if(file.fields, [](const auto& field) { return field.name.starts_with("val$"); }));
    const bool may_have_outer = !actual.empty() && actual.front().class_name() == file.enclosing_method.owner;
    std::optional<int> best;
    for (std::size_t skipped = 0; skipped <= (may_have_outer ? leading : 0); ++skipped) {
        if (actual.size() < skipped + declared.size() + captured) continue;
        const auto unexplained = static_cast<int>(actual.size() - skipped - declared.size() - captured);
        if (const std::optional<int> fit = types_fit(file, actual.subspan(skipped), declared)) {
            best = std::max(best, std::optional(*fit - 256 * unexplained));
        }
    }
    return best;
}

/// Those of `ids`, which are sorted by name, that have this one.
template <typename Key, typename Item>
std::span<const Key> named(const std::vector<Key>& ids, const IdVector<Key, Item>& items, std::string_view name) {
    const auto name_of = [&](Key id) { return items[id].name; };
    return {std::ranges::lower_bound(ids, name, {}, name_of), std::ranges::upper_bound(ids, name, {}, name_of)};
}

void widen(std::optional<Lines>& lines, const program::Method& method) {
    const classfile::LineTable table = method.line_table();
    for (const classfile::LineTable::Entry& entry : table.entries()) {
        // ecj gives line 1 to what it adds to an enum.
        if (entry.line == 0 || (entry.line == 1 && method.owner->access().is_enum())) continue;
        if (!lines) lines = {entry.line, entry.line};
        lines = {std::min(lines->first, entry.line), std::max(lines->last, entry.line)};
    }
}

/// Bridges and accessors have lines too, but not always those of their class.
std::optional<Lines> lines_of(const program::Class& type) {
    std::optional<Lines> lines;
    for (const program::Method& method : type.methods()) {
        if (!method.access().is_synthetic()) widen(lines, method);
    }
    return lines;
}

bool lines_fit(const program::Method& method, Lines declared) {
    std::optional<Lines> lines;
    widen(lines, method);
    return !lines || declared.holds(*lines);
}

/// A constructor also has the lines of its class's fields, but it starts with its own.
bool lines_fit(const program::Method& method, const Member& member) {
    if (!method.info->is_constructor()) return lines_fit(method, member.lines);
    const classfile::LineTable table = method.line_table();
    return table.entries().empty() ||
           std::ranges::any_of(table.entries(), [&](const auto& entry) { return member.lines.holds(entry.line); });
}

bool is_implicit(const program::Method& method, const Type& type, const Outline& outline) {
    const classfile::ClassFile& file = method.owner->file();
    const std::string_view name = method.name();
    const bool is_record = !type.record_header.empty();
    if (method.info->is_constructor()) {
        return type.kind == Type::Kind::anonymous || is_record ||
               (named(type.methods, outline.members, name).empty() && parameter_fit(method, {}));
    }
    if (file.access.is_enum()) return name == "values" || name == "valueOf" || name == "$values";
    return is_record && (name == "toString" || name == "hashCode" || name == "equals" ||
                         std::ranges::count(file.fields, name, &classfile::FieldInfo::name) > 0);
}

/// How many of the names and strings in a class's constant pool are tokens of `text`.
std::size_t shared_words(const classfile::ConstantPool& pool, std::string_view text) {
    HashSet<std::string_view> words;
    for (const std::string_view token : code_tokens(text)) {
        const bool is_quoted = token.size() >= 2 && (token[0] == '"' || token[0] == '\'');
        words.insert(is_quoted ? token.substr(1, token.size() - 2) : token);
    }
    std::size_t count = 0;
    for (std::uint16_t index = 1; index < pool.size(); ++index) {
        if (pool.tag(index) == classfile::Tag::utf8 && words.contains(pool.utf8(index))) ++count;
    }
    return count;
}

template <typename Item, typename Score>
void keep_best(std::vector<Item>& items, const Score& score_of) {
    if (items.size() < 2) return;
    std::vector<Item> best;
    decltype(score_of(items.front())) highest{};
    for (const Item& item : items) {
        const auto score = score_of(item);
        if (best.empty() || score > highest) {
            best.clear();
            highest = score;
        }
        if (score == highest) best.push_back(item);
    }
    items = std::move(best);
}

void add_name(Focus& focus, const program::Class& type, std::string_view name, Detail detail) {
    if (name.starts_with('<') && detail == Detail::body) focus.add_initialisers();
    focus.add(name == "<init>" ? simple_name(type.file(), type.name()) : name, detail);
}

}  // namespace

void focus_on(Focus& focus, const program::Program& program, const program::Method& method, Detail detail) {
    add_name(focus, *method.owner, method.name(), detail);

    // A local or anonymous class is found only by parsing the code around it.
    for (const program::Class* type = method.owner; type != nullptr; type = outer_class(program, *type)) {
        if (!is_local(*type)) continue;
        const classfile::MemberRef& around = type->file().enclosing_method;
        const program::Class* outer = program.from(*type).find_in_project(around.owner);
        const program::Method* holder =
            outer != nullptr ? outer->find_method({around.name, around.descriptor}) : nullptr;
        if (outer != nullptr && around.name.empty()) {
            focus.add_initialisers();
        } else if (holder != nullptr && !holder->access().is_synthetic()) {
            add_name(focus, *outer, around.name, Detail::body);
        } else {
            focus.add_everything();
        }
    }
}

TypeId Declarations::find(const program::Class& type) {
    if (const TypeId* known = lookup(types_, &type)) return *known;
    const TypeId found = find_uncached(type);
    types_.emplace(&type, found);
    return found;
}

TypeId Declarations::find_uncached(const program::Class& type) {
    const program::Class* outer_type = outer_class(program_, type);
    const TypeId outer = outer_type != nullptr ? find(*outer_type) : Outline::file;
    if (!outer) return {};
    if (is_local(type) && outer_type != nullptr) {
        const std::vector<TypeId> fits = best_fits(type, outer);
        return fits.size() > 1 ? choose_by_number(type, outer, fits) : fits.empty() ? TypeId() : fits.front();
    }
    for (const TypeId id : named(outline_.types[outer].types, outline_.types, instantiated_name(type))) {
        if (outline_.types[id].kind == Type::Kind::member) return id;
    }
    return outer_type == nullptr && !outline_.types[outer].methods.empty() ? Outline::file : TypeId();
}

std::vector<TypeId> Declarations::best_fits(const program::Class& type, TypeId outer) const {
    const bool is_anonymous = simple_name(type.file(), type.name()).empty();
    std::span<const TypeId> namesakes = named(outline_.types[outer].types, outline_.types, instantiated_name(type));
    if (const std::optional<Lines> lines = lines_of(type)) {
        const auto holds = [&](TypeId id) { return outline_.types[id].lines.holds(*lines); };
        const auto first = std::ranges::lower_bound(namesakes, lines->last, {},
                                                    [&](TypeId id) { return outline_.types[id].lines.last; });
        const auto last = std::find_if_not(first, namesakes.end(), holds);
        if (first != last) namesakes = {first, last};
    }

    const std::string_view holder = type.file().enclosing_method.name;
    std::vector<TypeId> fits;
    for (const TypeId id : namesakes) {
        const Type& candidate = outline_.types[id];
        if (candidate.kind != (is_anonymous ? Type::Kind::anonymous : Type::Kind::local)) continue;
        const std::string_view around = outline_.members[candidate.holder].name;
        // Compilers differ on what holds a class in an initialiser or a lambda.
        if (around == holder || (around.empty() && holder.starts_with('<')) || contains(holder, "$"))
            fits.push_back(id);
    }
    if (const program::Class* outer_type = fits.size() > 1 ? outer_class(program_, type) : nullptr) {
        if (const program::Method* method =
                outer_type->find_method({holder, type.file().enclosing_method.descriptor})) {
            keep_best(fits, [&](TypeId id) {
                return parameter_fit(*method, outline_.members[outline_.types[id].holder].parameters);
            });
        }
    }
    keep_best(fits, [&](TypeId id) { return shared_words(type.file().pool, outline_.types[id].text); });
    return fits;
}

/// Classes that nothing else tells apart are numbered in the order of the source.
TypeId Declarations::choose_by_number(const program::Class& type, TypeId outer, const std::vector<TypeId>& fits) const {
    std::vector<TypeId> unclaimed = fits;
    std::size_t earlier = 0;
    std::size_t twins = 0;
    for (const classfile::InnerClass& inner : outer_class(program_, type)->file().inner_classes) {
        const program::Class* other = program_.from(type).find_in_project(inner.name);
        if (other == nullptr || !is_local(*other) || other->file().enclosing_method != type.file().enclosing_method ||
            instantiated_name(*other) != instantiated_name(type)) {
            continue;
        }
        const std::vector<TypeId> others_fits = best_fits(*other, outer);
        if (others_fits.size() == 1) std::erase(unclaimed, others_fits.front());
        if (others_fits != fits) continue;
        ++twins;
        if (std::pair(inner.name.size(), inner.name) < std::pair(type.name().size(), type.name())) ++earlier;
    }
    return twins == unclaimed.size() && earlier < twins ? unclaimed[earlier] : TypeId();
}

/// Top-level code is in a class that the source does not declare, and the code of an interface may be.
TypeId Declarations::find_in_kotlin(const program::Class& type) {
    const program::Class* outer = outer_class(program_, type);
    const TypeId id = find(outer != nullptr && type.name().ends_with("$DefaultImpls") ? *outer : type);
    return id || outer != nullptr ? id : Outline::file;
}

Declaration Declarations::find(const program::Method& method) {
    if (file_of(program_, method).file().source_file.ends_with(".kt")) {
        const TypeId owner = is_local(*method.owner) ? TypeId() : find_in_kotlin(*method.owner);
        return source::find_in_kotlin(program_, outline_, method, owner);
    }
    const TypeId id = find(*method.owner);
    if (!id) return {};
    const Type& type = outline_.types[id];
    std::vector<MemberId> fits;
    for (const MemberId member : named(type.methods, outline_.members, method.name())) {
        if (parameter_fit(method, outline_.members[member].parameters)) fits.push_back(member);
    }
    const auto by_lines = [&](MemberId member) { return lines_fit(method, outline_.members[member]); };
    // ecj leaves no trace of a variable that only a constructor captures, so that it looks like a declared parameter.
    if (method.info->is_constructor() && is_local(*method.owner)) keep_best(fits, by_lines);
    keep_best(fits, [&](MemberId member) { return parameter_fit(method, outline_.members[member].parameters); });
    keep_best(fits, by_lines);
    if (fits.size() == 1) return {id, fits.front(), by_lines(fits.front())};
    const bool implicit = fits.empty() && is_implicit(method, type, outline_);
    return {id, {}, (implicit && !method.info->is_constructor()) || lines_fit(method, type.lines), implicit};
}

}  // namespace fika::source
