#include "kotlin_marks.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

/// Whether an operator, a property or a convention of the language can stand for a call of this name.
bool may_be_unspoken(std::string_view name) {
    constexpr auto starts = std::to_array<std::string_view>(
        {"get",       "set",    "is",        "plus",   "minus",    "times",          "div",
         "rem",       "inc",    "dec",       "not",    "unary",    "range",          "contains",
         "compareTo", "invoke", "component", "equals", "hashCode", "provideDelegate"});
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

}  // namespace

KotlinMarks::KotlinMarks(const ParsedFile& file, const program::Method& method, const source::Declaration& declaration,
                         const MethodUses& uses)
    : file_(file),
      method_(method),
      declaration_(declaration),
      uses_(uses),
      code_(file.program(), *method.owner),
      lines_fit_(declaration.lines_fit) {
    if (declaration.member) members_.push_back(declaration.member);
    if (method.info->is_class_initialiser()) add_static_initialisers();
    if (method.info->is_constructor() || method.name() == "constructor-impl") add_initialisers(declaration.type);
    lines_fit_ = lines_fit_ && std::ranges::none_of(uses.all(), [&](const NamedUse& use) { return is_misplaced(use); });
}

std::optional<source::Line> KotlinMarks::line_of(program::CodeLocation at) {
    const program::Method& method = file_.program()[at.method];
    if (method.owner == method_.owner && !method.owner->file().source_file.empty())
        return code_.place_of(method, at.offset).line;
    return source::place_of(file_.program(), method, at.offset).line;
}

/// Code that has moved by a few lines can still lie within its function.
bool KotlinMarks::is_misplaced(const NamedUse& use) {
    const std::optional<source::Line> line = use.with_line.line;
    if (!use.is_written || may_be_unspoken(use.name.text) || contains(use.name.text, "$") || !line) return false;
    // What a compiler adds to a class passes a call on to a method of the same name.
    const bool passes_on =
        use.name.text == method_.name() || (declaration_.member && file_[declaration_.member].name == use.name.text);
    if (passes_on || method_.owner->file().pool.member(use.pool_index).owner.starts_with("kotlin/") ||
        line_of(use.at) != line)
        return false;
    const std::vector<source::Place> places = places_by_name(&use);
    if (std::ranges::count(places, *line, &source::Place::line) > 0) return false;
    // With `@JvmName` it may be written otherwise, so it takes a call in the source that no other accounts for.
    const auto is_unmatched_call = [&](const source::Mention& mention) {
        const auto matches = [&](const NamedUse& other) {
            return other.name == use.name && other.with_line.line == mention.line;
        };
        const std::string_view rest = file_.text().substr(mention.end);
        return (rest.starts_with('(') || rest.starts_with(" {")) && std::ranges::none_of(uses_.all(), matches);
    };
    return std::ranges::any_of(
        members_, [&](source::MemberId id) { return std::ranges::any_of(mentions_in(id, &use), is_unmatched_call); });
}

std::span<const source::Mention> KotlinMarks::mentions_in(source::MemberId member, const NamedUse* use) const {
    if (use == nullptr) return {};
    const std::string_view name = use->name.text;
    return mentions_of(file_[member].mentions, {source::Name::Kind::method, name.substr(0, name.find_first_of("$-"))});
}

/// A header has the call of the superclass's constructor, and what the class delegates to.
void KotlinMarks::add_initialisers(source::TypeId type) {
    const auto is_header = [&](source::MemberId id) { return file_[id].text.data() == file_[type].text.data(); };
    std::ranges::copy_if(file_[type].methods, std::back_inserter(members_), is_header);
    // The properties in a header are shown with it.
    const auto is_new = [&](source::MemberId id) {
        const auto holds = [&](source::MemberId other) {
            return file_[other].text.begin() <= file_[id].text.begin() &&
                   file_[id].text.end() <= file_[other].text.end();
        };
        return std::ranges::none_of(members_, holds);
    };
    for (const source::MemberId id : file_[type].initialisers) {
        if (is_new(id)) members_.push_back(id);
    }
}

/// A companion is initialised by the class around it.
void KotlinMarks::add_static_initialisers() {
    const source::Type& type = file_[declaration_.type];
    const auto companion = std::ranges::find_if(type.types, [&](source::TypeId id) {
        return contains(file_[id].text.substr(0, file_[id].text.find('{')), "companion");
    });
    if (companion == type.types.end() || declaration_.type == source::Outline::file)
        return add_initialisers(declaration_.type);
    std::ranges::copy_if(type.initialisers, std::back_inserter(members_),
                         [&](source::MemberId id) { return file_[id].kind == source::Member::Kind::enum_constant; });
    add_initialisers(*companion);
}

std::vector<source::Place> KotlinMarks::places_by_name(const NamedUse* use) const {
    std::vector<source::Place> places;
    for (const source::MemberId member : members_) {
        for (const source::Mention& mention : mentions_in(member, use)) places.push_back({member, mention.line});
    }
    return places;
}

std::vector<source::Place> KotlinMarks::places_of(program::CodeLocation at) {
    const NamedUse* use = uses_.find(at);
    const auto has_lines = [](const program::Method& method) { return !method.line_table().entries().empty(); };
    if (!lines_fit_ || std::ranges::none_of(method_.owner->methods(), has_lines)) {
        std::vector<source::Place> places = places_by_name(use);
        if (!places.empty() || !lines_fit_) return places;
    }
    const source::Line line = line_of(at).value_or(0);
    // Code without a line is the compiler's, as in the overloads of `@JvmOverloads` and the making of an object.
    const bool has_header = !members_.empty() && file_[members_.front()].kind == source::Member::Kind::constructor;
    if (line == 0 && (declaration_.member || has_header))
        return {{members_.front(), file_[members_.front()].name_line}};
    std::vector<source::Place> places;
    for (const source::MemberId member : members_) {
        if (!file_[member].lines.holds(line)) continue;
        // Of the members that share the line, the first that names the callee, or else the first.
        if (!mentions_in(member, use).empty()) return {{member, line}};
        if (places.empty()) places.push_back({member, line});
    }
    return places;
}

}  // namespace fika::excerpts
