#include "kotlin_declarations.hpp"

#include <algorithm>
#include <tuple>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::source {
namespace {

/// The lines of its code in the file that shows it, in the order of the code.
std::vector<Line> shown_lines(const program::Program& program, const program::Method& method) {
    std::vector<Line> lines;
    if (method.owner->file().source_file.empty()) {
        if (const std::optional<Line> line = place_of(program, method).line) lines.push_back(*line);
        return lines;
    }
    InlinedCode code(program, *method.owner);
    const classfile::LineTable table = method.line_table();
    for (const classfile::LineTable::Entry& entry : table.entries()) {
        if (const Line line = code.place_of(method, entry.start).line.value_or(0); line != 0) lines.push_back(line);
    }
    return lines;
}

/// An overload of `@JvmOverloads` or the copy of `@JvmStatic` has no lines, and ends in a call of what it stands for.
std::vector<Line> lines_behind(const program::Program& program, const program::Method& stub) {
    const program::Method* behind = nullptr;
    for (const classfile::Instruction& instruction : stub.code().instructions()) {
        if (!is_method_call(instruction.opcode)) continue;
        const classfile::MemberRef called = stub.owner->file().pool.member(instruction.pool_index());
        const program::Class* owner = program.from(*stub.owner).find_in_project(called.owner);
        const bool is_namesake = called.name == stub.name() || before_last(called.name, '$') == stub.name();
        const bool is_near =
            owner != nullptr &&
            (owner == stub.owner || (stub.access().is_static() && outer_class(program, *owner) == stub.owner));
        behind = is_namesake && is_near ? owner->find_method({called.name, called.descriptor}) : nullptr;
    }
    return behind != nullptr ? shown_lines(program, *behind) : std::vector<Line>();
}

bool is_accessor_of(std::string_view word, std::string_view property) {
    if (!word.starts_with("get") && !word.starts_with("set")) return false;
    word.remove_prefix(3);
    if (property.starts_with("is") && word == property.substr(2)) return true;
    return !word.empty() && !property.empty() && word[0] == to_upper(property[0]) &&
           word.substr(1) == property.substr(1);
}

/// The compiler joins names with `$`, as in `send$default` and `outer$local`, and adds `-` and a hash for value
/// classes.
bool is_named_in(std::string_view compiled, const Member& member) {
    if (member.kind == Member::Kind::constructor || compiled == "<init>") return member.name == compiled;
    return std::ranges::any_of(split(compiled, '$'), [&](std::string_view word) {
        const std::string_view plain = word.substr(0, word.find('-'));
        if (word.empty() || member.kind == Member::Kind::initialiser) return false;
        return member.name == word || member.name == plain ||
               (member.kind == Member::Kind::field && is_accessor_of(plain, member.name)) ||
               (contains(member.text, "JvmName") && contains(member.text, '"' + std::string(word) + '"'));
    });
}

/// A value class has static methods in place of its constructors.
std::string_view declared_name(const program::Method& method) {
    return method.name() == "constructor-impl" ? "<init>" : method.name();
}

/// Higher for the better of two overloads. A receiver and a continuation are parameters that the source does not list.
std::pair<int, int> overload_fit(const program::Method& method, const Member& member) {
    const std::vector<classfile::Type> actual = classfile::parse_method_type(method.descriptor()).parameters;
    const int surplus = static_cast<int>(actual.size()) - static_cast<int>(member.parameters.size());
    const auto is_there = [&](const Parameter& declared) {
        return std::ranges::any_of(actual, [&](classfile::Type type) {
            return declared.type == after_last(after_last(type.class_name(), '/'), '$') ||
                   lower_case(declared.type) == type.primitive_name();
        });
    };
    return {surplus < 0 ? surplus - 256 : -surplus,
            static_cast<int>(std::ranges::count_if(member.parameters, is_there))};
}

class KotlinMatcher {
public:
    KotlinMatcher(const program::Program& program, const Outline& outline) : program_(program), outline_(outline) {}

    [[nodiscard]] Declaration find(const program::Method& method, TypeId owner) const {
        std::vector<Line> lines = shown_lines(program_, method);
        if (lines.empty()) lines = lines_behind(program_, method);
        const bool is_in_code = is_local(*method.owner) || is_regenerated(*method.owner);
        if (!lines.empty()) {
            const auto has_name = [&](const Member& member) { return is_named_in(declared_name(method), member); };
            Declaration found = innermost(lines.front(), has_name);
            if (found.member && declared_name(method) != "<init>") {
                const Lines declared = outline_.members[found.member].lines;
                found.lines_fit = std::ranges::all_of(lines, [&](Line line) { return declared.holds(line); });
            }
            if (found.member) return found;
        }
        if (is_in_code) return holder_of(*method.owner, lines);
        if (!owner) return {.lines_fit = lines.empty()};
        // What the compiler adds to a class has the line of its header, if any.
        const auto is_header = [](const Member& member) { return member.kind == Member::Kind::constructor; };
        if (method.info->is_class_initialiser() ||
            (!lines.empty() && innermost(lines.front(), is_header).type == owner))
            return {owner, {}};
        // The defaults of an `actual` function have the lines of the file that expects it.
        if (!lines.empty() && method.access().is_synthetic() && method.name().ends_with("$default")) return {owner, {}};
        Declaration found = by_name(method, owner);
        found.lines_fit = lines.empty();
        return found;
    }

private:
    template <typename Visit>
    void for_each_member(TypeId type, const Visit& visit) const {
        for (const MemberId id : outline_.types[type].methods) visit(id);
        for (const MemberId id : outline_.types[type].initialisers) visit(id);
    }

    template <typename Test>
    [[nodiscard]] Declaration innermost(Line line, const Test& passes) const {
        Declaration best;
        for (std::size_t index = 0; index < outline_.types.size(); ++index) {
            const TypeId type(index);
            if (!outline_.types[type].lines.holds(line)) continue;
            for_each_member(type, [&](MemberId id) {
                const Member& member = outline_.members[id];
                const bool is_inner = !best.member || member.text.size() < outline_.members[best.member].text.size();
                if (member.lines.holds(line) && is_inner && passes(member)) best = {type, id};
            });
        }
        return best;
    }

    /// A lambda's class is named after the member that holds it, unless that is an initialiser or a constructor.
    [[nodiscard]] Declaration holder_of(const program::Class& type, std::vector<Line> lines) const {
        const program::Class* around = &type;
        for (; lines.empty() && around != nullptr; around = outer_class(program_, *around))
            lines = lines_in_or_around(*around);
        if (lines.empty()) return {};
        const std::string_view name = after_last(type.name(), '/');
        Declaration found = innermost(lines.front(), [&](const Member& member) { return is_named_in(name, member); });
        if (!found.member) found = innermost(lines.front(), [](const Member&) { return true; });
        found.lines_fit = static_cast<bool>(found.member);
        return found;
    }

    /// The class that resumes a suspend function has no lines of its own.
    [[nodiscard]] std::vector<Line> lines_in_or_around(const program::Class& type) const {
        for (const program::Method& method : type.methods()) {
            if (std::vector<Line> lines = shown_lines(program_, method); !lines.empty()) return lines;
        }
        const classfile::MemberRef& around = type.file().enclosing_method;
        const program::Class* outer = outer_class(program_, type);
        const program::Method* holder =
            outer != nullptr ? outer->find_method({around.name, around.descriptor}) : nullptr;
        return holder != nullptr ? shown_lines(program_, *holder) : std::vector<Line>();
    }

    /// In its class or, as for `@JvmStatic`, in that one's companion. None unless one overload fits best.
    [[nodiscard]] Declaration by_name(const program::Method& method, TypeId owner) const {
        std::vector<std::pair<std::pair<int, int>, Declaration>> fits;
        const auto look_in = [&](TypeId type) {
            for_each_member(type, [&](MemberId id) {
                const Member& member = outline_.members[id];
                if (is_named_in(declared_name(method), member))
                    fits.push_back({overload_fit(method, member), {type, id}});
            });
        };
        look_in(owner);
        for (const TypeId inner : outline_.types[owner].types) {
            if (fits.empty() && method.access().is_static() && outline_.types[inner].name == "Companion")
                look_in(inner);
        }
        std::ranges::stable_sort(fits, std::greater(), [](const auto& fit) { return fit.first; });
        if (fits.empty() || (fits.size() > 1 && fits[0].first == fits[1].first)) return {owner, {}};
        return fits.front().second;
    }

    const program::Program& program_;
    const Outline& outline_;
};

}  // namespace

Declaration find_in_kotlin(const program::Program& program, const Outline& outline, const program::Method& method,
                           TypeId owner) {
    return KotlinMatcher(program, outline).find(method, owner);
}

}  // namespace fika::source
