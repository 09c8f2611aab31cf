#include "excerpts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/input/source/kotlin_text.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

using source::Member;
using source::MemberId;
using source::Place;

/// A class file's names can hold line ends, and backslashes that javac would take for Unicode escapes.
std::string line_comment(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == '\\'; }, '?');
    return "// " + text;
}

std::string short_name(const program::Program& program, const classfile::MemberRef& method,
                       const program::Class* witness) {
    const std::size_t package_length = method.owner.rfind('/') + 1;
    return fmt::format("{}.{}", dotted_name(program, method.owner, witness).substr(package_length), method.name);
}

std::string type_text(const classfile::ClassFile& file, classfile::Type type) {
    if (type.descriptor == "V") return "void";
    std::string text(type.class_name().empty() ? type.primitive_name() : source::simple_name(file, type.class_name()));
    for (std::size_t left = type.dimensions(); left > 0; --left) text += "[]";
    return text;
}

std::string parameters_text(const program::Method& method) {
    const classfile::ClassFile& file = method.owner->file();
    // Of implicit constructors, only a record's has parameters that the source could pass.
    if (method.info->is_constructor() && file.super_name != "java/lang/Record") return {};
    std::string text;
    std::size_t number = 0;
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters) {
        text += fmt::format("{}{} arg{}", number > 0 ? ", " : "", type_text(file, type), number);
        ++number;
    }
    return text;
}

/// A declaration that shows a member which the compiler supplies, and says so.
std::string implicit_declaration(const program::Method& method, std::string_view comment_on_super) {
    const classfile::ClassFile& file = method.owner->file();
    std::string header = method.access().is_public() ? "public " : "";
    if (method.access().is_static()) header += "static ";
    std::string statement;
    if (method.info->is_constructor()) {
        const std::string_view name = source::simple_name(file, file.name);
        header += name.empty() ? "Anonymous" : name;
        statement = fmt::format("    super({});{}\n", name.empty() ? "/* the arguments that its creation gives */" : "",
                                comment_on_super);
    } else {
        header += fmt::format("{} {}", type_text(file, classfile::parse_method_type(method.descriptor()).result),
                              method.name());
    }
    return fmt::format("{}({}) {{\n    // Implicit: the compiler supplies it.\n{}}}", header, parameters_text(method),
                       statement);
}

/// In that text, from 0, the line where a constructor calls its superclass's.
constexpr std::uint32_t implicit_super_line = 2;

}  // namespace

ExcerptMaker::ExcerptMaker(ParsedFile& file, const program::Method& method)
    : file_(file), method_(method), declaration_(file.find(method)) {
    if (!declaration_.type) return;
    uses_.emplace(file.program(), method);
    if (file.is_kotlin()) kotlin_.emplace(file, method, declaration_, *uses_);
    declaration_.lines_fit = kotlin_ ? kotlin_->lines_fit() : declaration_.lines_fit && calls_fit_their_lines();
}

/// Code that has moved by a few lines can still lie within its method.
bool ExcerptMaker::calls_fit_their_lines() const {
    return std::ranges::all_of(uses_->all(), [&](const NamedUse& use) {
        if (!use.is_written || !use.with_line.line) return true;
        const auto own = mentions_of(own_mentions(), use.name);
        const auto brought = mentions_of(initialiser_mentions(), use.name);
        return (own.empty() && brought.empty()) || !find_places(own, use.with_line).empty() ||
               !find_places(brought, use.with_line).empty() || place_in_hidden_code(*use.with_line.line);
    });
}

Excerpt ExcerptMaker::make(const Lead& lead) {
    Excerpt excerpt{method_.id};
    excerpt.comment =
        ' ' + line_comment(fmt::format("PATH: Test should invoke the next {}(...) [step in execution path]",
                                       short_name(file_.program(), lead.next, method_.owner)));
    Marks marks;
    const bool all_found = mark_all(lead, marks);

    const bool is_class_initialiser = method_.info->is_class_initialiser();
    if (is_class_initialiser && declaration_.type) add_static_initialisers(marks);
    const bool is_shown = is_class_initialiser ? !marks.empty() : declaration_.member || declaration_.is_implicit;
    if (!is_shown) {
        add_gap(excerpt, file_.explain_absence(method_));
    } else if (!declaration_.lines_fit && !all_found) {
        // Moved, and without the call: it is not the method that was compiled.
        add_gap(excerpt, file_.report_stale());
        return excerpt;
    } else {
        if (!declaration_.lines_fit) file_.report_stale();
        if (!all_found) file_.explain_absence(method_);
        if (!is_class_initialiser) {
            std::vector<source::Line>& own = marks[declaration_.member];
            if (lead.at.empty()) own.push_back(declaration_.member ? file_[declaration_.member].name_line : 0);
        }
    }

    for (const auto& [member, lines] : marks) {
        excerpt.parts.push_back(member ? part_of(member, lines) : implicit_part(lines));
        if (member) excerpt.conditions += file_[member].conditions;
    }
    return excerpt;
}

bool ExcerptMaker::mark_all(const Lead& lead, Marks& marks) {
    bool all_found = true;
    for (const program::CodeLocation at : lead.at) {
        const NamedUse* use = uses_ ? uses_->find(at) : nullptr;
        if (kotlin_) all_found &= mark_in_kotlin(at, marks);
        if (use == nullptr) continue;
        for (const NamedUse* same : lead.mark_repeats ? uses_->same_as(*use) : std::vector{use})
            all_found &= kotlin_ ? mark_in_kotlin(same->at, marks) : mark(*same, lead.is_site, marks);
    }
    return all_found;
}

bool ExcerptMaker::mark_in_kotlin(program::CodeLocation at, Marks& marks) {
    const std::vector<Place> places = kotlin_ ? kotlin_->places_of(at) : std::vector<Place>();
    for (const Place& place : places) marks[place.member].push_back(place.line);
    return !places.empty();
}

bool ExcerptMaker::mark(const NamedUse& use, bool is_site, Marks& marks) const {
    if (declaration_.is_implicit && (!method_.info->is_constructor() || uses_->is_first_constructor_call(use))) {
        marks[{}].push_back(method_.info->is_constructor() ? implicit_super_line : 0);
        return true;
    }
    const std::vector<Place> places = places_of(use);
    const source::Line reported = is_site && declaration_.lines_fit ? use.with_line.line.value_or(0) : 0;
    for (const Place& place : places) {
        marks[place.member].push_back(place.line);
        if (file_[place.member].lines.holds(reported)) marks[place.member].push_back(reported);
    }
    return !places.empty();
}

std::vector<Place> ExcerptMaker::places_of(const NamedUse& use) const {
    const auto own = mentions_of(own_mentions(), use.name);
    const auto brought = mentions_of(initialiser_mentions(), use.name);
    const std::optional<source::Line> line = declaration_.lines_fit ? use.with_line.line : std::nullopt;
    if (!line) {
        std::vector<Place> places = find_places(own, use.without_line);
        for (const Place& place : find_places(brought, use.without_line)) places.push_back(place);
        return places;
    }
    for (const auto mentions : {own, brought}) {
        std::vector<Place> places = find_places(mentions, use.with_line);
        if (!places.empty()) return places;
    }
    if (const std::optional<Place> place = place_in_hidden_code(*line)) return {*place};
    if (own.empty() && brought.empty()) return {};
    return {nearest_place(own.empty() ? brought : own, *line)};
}

std::span<const source::Mention> ExcerptMaker::own_mentions() const {
    if (!declaration_.member) return {};
    return file_[declaration_.member].mentions;
}

/// Compilers copy initialisers into `<clinit>` and into each constructor.
std::span<const source::Mention> ExcerptMaker::initialiser_mentions() const {
    const source::Type& type = file_[declaration_.type];
    if (method_.info->is_class_initialiser()) return type.static_mentions;
    if (method_.info->is_constructor()) return type.instance_mentions;
    return {};
}

std::optional<Place> ExcerptMaker::place_in_hidden_code(source::Line line) const {
    const auto hides = [&](MemberId id) { return id && file_[id].hides_calls && file_[id].lines.holds(line); };
    if (hides(declaration_.member)) return Place{declaration_.member, line};
    if (!method_.name().starts_with('<')) return {};
    const std::vector<MemberId>& initialisers = file_[declaration_.type].initialisers;
    const auto found = std::ranges::find_if(initialisers, hides);
    return found != initialisers.end() ? std::optional(Place{*found, line}) : std::nullopt;
}

/// A class initialiser is shown as its static blocks, beside the fields that are marked.
void ExcerptMaker::add_static_initialisers(Marks& marks) const {
    for (const MemberId id : file_[declaration_.type].initialisers) {
        if (file_[id].is_static && file_[id].kind == Member::Kind::initialiser) marks[id];
    }
}

Excerpt::Part ExcerptMaker::part_of(MemberId id, const std::vector<source::Line>& lines) {
    Shown& shown = shown_[id];
    if (!shown.text) {
        const Member& member = file_[id];
        const auto comment_lines = std::count(member.documented.data(), member.text.data(), '\n');
        shown.first_line = member.lines.first - static_cast<source::Line>(comment_lines);
        const std::string_view text = source::with_trailing_comment(file_.text(), member.documented);
        if (member.kind == Member::Kind::enum_constant) {
            // A constant cannot stand alone.
            shown.text = file_.add(
                fmt::format("enum {}{} {{\n    {}\n}}", kotlin_ ? "class " : "", file_[declaration_.type].name, text));
            --shown.first_line;
        } else {
            shown.text = file_.share(text);
        }
        shown.commentable_lines =
            (kotlin_ ? source::kotlin_commentable_lines : source::commentable_lines)(file_[shown.text]);
    }
    Excerpt::Part part{shown.text};
    for (const source::Line line : lines) {
        const std::size_t index = std::max(line, shown.first_line) - shown.first_line;
        part.marked_lines.push_back(shown.commentable_lines[std::min(index, shown.commentable_lines.size() - 1)]);
    }
    sort_unique(part.marked_lines);
    return part;
}

Excerpt::Part ExcerptMaker::implicit_part(std::vector<source::Line> lines) {
    Shown& shown = shown_[{}];
    if (!shown.text) {
        const std::string_view origin = line_of_implicit_constructor();
        shown.text =
            file_.add(implicit_declaration(method_, origin.empty() ? "" : ' ' + line_comment(std::string(origin))));
    }
    sort_unique(lines);
    return {shown.text, std::move(lines)};
}

/// The line of the class or of its `new`, which compilers give to the constructor that they supply.
std::string_view ExcerptMaker::line_of_implicit_constructor() const {
    constexpr std::size_t longest_shown = 400;
    const source::Type& type = file_[declaration_.type];
    const std::optional<source::Line> line = method_.line_table().line_at(0);
    if (!method_.info->is_constructor() || !line || !type.lines.holds(*line)) return {};
    std::string_view rest = file_.text();
    rest.remove_prefix(static_cast<std::size_t>(type.text.data() - rest.data()));
    for (source::Line at = type.lines.first; at < *line; ++at) rest.remove_prefix(rest.find('\n') + 1);
    const std::size_t end = rest.substr(0, longest_shown).find('\n');
    return end == std::string_view::npos ? std::string_view() : trim(rest.substr(0, end));
}

void ExcerptMaker::add_gap(Excerpt& excerpt, std::string reason) {
    const std::string name = short_name(file_.program(), method_.ref(), method_.owner);
    excerpt.parts.push_back({file_.add(line_comment(fmt::format("No source for {}: {}.", name, reason)))});
    excerpt.gap = std::move(reason);
}

}  // namespace fika::excerpts
