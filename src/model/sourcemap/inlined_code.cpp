#include "fika/model/sourcemap/inlined_code.hpp"

#include <algorithm>

#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::source {
namespace {

using classfile::Offset;
using classfile::Opcode;

constexpr std::string_view function_marker = "$i$f$";
constexpr std::string_view lambda_marker = "$i$a$";

/// Calls `visit(name, start, end)`. A damaged table ends early.
template <typename Visit>
void for_each_variable(const program::Method& method, const Visit& visit) {
    const classfile::ConstantPool& pool = method.owner->file().pool;
    try {
        BigEndianReader reader(method.code().attributes.find(pool, "LocalVariableTable").value_or(""));
        for (unsigned count = reader.at_end() ? 0 : reader.u16(); count > 0; --count) {
            const Offset start = reader.u16();
            const Offset end = start + reader.u16();
            const std::string_view name = pool.utf8(reader.u16());
            reader.skip(4);
            // A backslash starts the numbers of its scopes.
            visit(name.substr(0, name.find('\\')), start, end);
        }
    } catch (const FormatError&) {
        return;
    }
}

bool marks_function(std::string_view variable, std::string_view function) {
    return variable.starts_with(function_marker) && variable.substr(function_marker.size()) == function;
}

/// Nothing for a function that is not inline.
std::optional<classfile::Line> start_of_inline_function(const program::Method& method) {
    std::optional<Offset> body;
    for_each_variable(method, [&](std::string_view name, Offset start, Offset) {
        if (marks_function(name, method.name())) body = std::min(start, body.value_or(start));
    });
    return body ? method.line_table().line_at(*body) : std::nullopt;
}

bool has_inline_function_between(const program::Program& program, const program::Class& type, classfile::Line after,
                                 classfile::Line last) {
    const auto starts_there = [&](const program::Method& method) {
        const classfile::Line start = start_of_inline_function(method).value_or(0);
        return start > after && start <= last;
    };
    for (const program::Class* around = &type; around != nullptr; around = outer_class(program, *around)) {
        if (std::ranges::any_of(around->methods(), starts_there)) return true;
    }
    return false;
}

/// The instruction that makes an object of the class, or gets its only one.
std::optional<Offset> find_use(const program::Method& method, std::string_view class_name) {
    const classfile::ConstantPool& pool = method.owner->file().pool;
    try {
        if (!method.owner->in_project()) check_method(method.owner->file(), *method.info);
    } catch (const FormatError&) {
        return std::nullopt;
    }
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if ((instruction.opcode == Opcode::new_ && pool.class_name(instruction.pool_index()) == class_name) ||
            (instruction.opcode == Opcode::getstatic && pool.member(instruction.pool_index()).owner == class_name)) {
            return instruction.offset;
        }
    }
    return std::nullopt;
}

/// Whether a marker is set to zero just before `start`, and no coroutine resumes there.
bool begins_copy(const program::Method& method, Offset start) {
    std::pair last_two{Opcode::nop, Opcode::nop};
    const classfile::ConstantPool& pool = method.owner->file().pool;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.offset < start) {
            last_two = {last_two.second, instruction.opcode};
        } else if (is_method_call(instruction.opcode)) {
            if (pool.member(instruction.pool_index()).name == "throwOnFailure") return false;
            break;
        } else if (!falls_through(instruction.opcode)) {
            break;
        }
    }
    return last_two == std::pair(Opcode::iconst_0, Opcode::istore);
}

/// The facade of `@JvmMultifileClass` has no file. Each of its methods calls one of the class `Facade__FileKt`.
const program::Method* behind_facade(const program::Program& view, const program::Method& method) {
    const classfile::ClassFile& file = method.owner->file();
    if (!file.source_file.empty() || !method.owner->in_project() || !method.access().is_static()) return nullptr;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.opcode != Opcode::invokestatic) continue;
        const classfile::MemberRef called = file.pool.member(instruction.pool_index());
        if (!called.owner.starts_with(file.name) || !called.owner.substr(file.name.size()).starts_with("__")) continue;
        const program::Class* part = view.find_in_project(called.owner);
        return part != nullptr ? part->find_method({called.name, called.descriptor}) : nullptr;
    }
    return nullptr;
}

}  // namespace

bool is_regenerated(const program::Class& type) { return contains(type.name(), "$inlined$"); }

bool is_inline_function(const program::Method& method) { return start_of_inline_function(method).has_value(); }

bool declares_inline_functions(const program::Program& program, const program::Class& type) {
    return has_inline_function_between(program, type, 0, UINT32_MAX);
}

SourcePlace place_of(const program::Program& program, const program::Method& method, Offset offset) {
    if (const program::Method* real = behind_facade(program.from(*method.owner), method)) {
        const classfile::LineTable lines = real->line_table();
        const Offset first = lines.entries().empty() ? 0 : lines.entries().front().start;
        return InlinedCode(program, *real->owner).place_of(*real, first);
    }
    if (method.owner->file().source_file.ends_with(".java")) return {method.owner, method.line_table().line_at(offset)};
    return InlinedCode(program, *method.owner).place_of(method, offset);
}

const program::Class& file_of(const program::Program& program, const program::Method& method) {
    const bool may_differ = is_regenerated(*method.owner) || method.owner->file().source_file.empty();
    const program::Class* file = may_differ ? place_of(program, method).file : method.owner;
    return file->in_project() ? *file : *method.owner;
}

InlinedCode::InlinedCode(const program::Program& program, const program::Class& type)
    : view_(program.from(type)), type_(type), map_(type.file()) {
    if (is_regenerated(type)) find_maker();
}

void InlinedCode::find_maker() {
    std::vector<std::string_view> names{type_.file().enclosing_method.owner};
    for (std::string_view name = type_.name(); contains(name, "$");) names.push_back(name = before_last(name, '$'));
    for (const std::string_view name : names) {
        // Shorter names keep damaged classes from making each other.
        const program::Class* outer = !name.empty() && name.size() < type_.name().size() ? view_.find(name) : nullptr;
        if (outer == nullptr) continue;
        for (const program::Method& method : outer->methods()) {
            const std::optional<Offset> use = find_use(method, type_.name());
            if (!use) continue;
            outer_ = std::make_unique<InlinedCode>(view_, *outer);
            maker_ = &method;
            made_at_ = *use;
            return;
        }
    }
}

const InlinedCode::Tables& InlinedCode::tables_of(const program::Method& method) {
    if (const auto known = tables_.find(&method); known != tables_.end()) return known->second;
    Tables tables{method.line_table(), {}, {}};
    for_each_variable(method, [&](std::string_view name, Offset start, Offset end) {
        if (name.starts_with(lambda_marker)) tables.lambdas.push_back({name, start, end});
        if (name.starts_with(function_marker)) tables.functions.push_back({name, start, end});
    });
    return tables_.emplace(&method, std::move(tables)).first->second;
}

std::optional<InlinedCode::Position> InlinedCode::position_of(std::optional<classfile::Line> line) const {
    if (!line) return std::nullopt;
    return map_.empty() ? Position{{type_.file().source_file, type_.name()}, *line} : map_.origin_of(*line);
}

const program::Class* InlinedCode::project_file(const classfile::SourceMap::File& file) const {
    if (!is_regenerated(type_) && (map_.empty() || file == map_.files().front())) return &type_;
    // An inlined lambda is named like a class, but has none.
    for (std::string_view name = file.class_name; !name.empty(); name = before_last(name, '$')) {
        const program::Origin origin = view_.provenance(name).origin;
        if (origin == program::Origin::missing) continue;
        if (origin != program::Origin::project && origin != program::Origin::test) break;
        const program::Class* type = view_.find(name);
        if (type != nullptr && !is_regenerated(*type) && type->file().source_file == file.name) return type;
    }
    return nullptr;
}

/// The source map has only the outermost call. The one in the project that is nearest to a library's code is the last
/// line of the project before it, other than those of the lambdas that the library has run since.
std::optional<Offset> InlinedCode::find_call(const program::Method& method, Offset offset) {
    const Tables& tables = tables_of(method);
    const std::optional<Position> outermost = map_.inlined_at(tables.lines.line_at(offset).value_or(0));
    const auto is_over = [&](const Marker& lambda) {
        return std::ranges::none_of(tables.lambdas,
                                    [&](const Marker& own) { return own.name == lambda.name && own.covers(offset); });
    };
    const auto entries = tables.lines.entries();
    auto entry = std::ranges::upper_bound(entries, offset, {}, &classfile::LineTable::Entry::start);
    while (outermost && entry != entries.begin()) {
        --entry;
        const std::optional<Position> position = position_of(entry->line);
        if (!position || (position != outermost && map_.inlined_at(entry->line) != outermost)) continue;
        const auto holds_entry = [&](const Marker& lambda) {
            return entry->start >= lambda.start && entry->start <= lambda.end && is_over(lambda);
        };
        if (project_file(position->file) == nullptr || std::ranges::any_of(tables.lambdas, holds_entry)) continue;
        if (tables.lines.line_at(entry->start) == entry->line) return entry->start;
    }
    return std::nullopt;
}

/// Kotlin compiles an inline function again for its default arguments, and once more if it suspends.
bool InlinedCode::repeats_its_function(const program::Method& method, Offset offset) {
    if (method.name().ends_with("$$forInline")) return true;
    return method.name().ends_with("$default") &&
           std::ranges::any_of(tables_of(method).functions, [&](const Marker& function) {
               return function.covers(offset) && marks_function(function.name, before_last(method.name(), '$'));
           });
}

/// Whether a line of a regenerated class is that of a lambda which the call hands to the inline function.
bool InlinedCode::is_handed_lambda(const program::Class& file, classfile::Line line) {
    if (!outer_) return false;
    const SourcePlace call = outer_->place_of(*maker_, made_at_);
    return file.artifact() == call.file->artifact() && file.source_path() == call.file->source_path() && call.line &&
           *call.line <= line && !has_inline_function_between(view_, file, *call.line, line);
}

InlinedCode::Origin InlinedCode::origin_of_class() {
    return outer_ ? outer_->origin_of(*maker_, made_at_) : Origin{{&type_, std::nullopt}, std::nullopt};
}

InlinedCode::Origin InlinedCode::origin_of(const program::Method& method, Offset offset) {
    const std::optional<classfile::Line> line = tables_of(method).lines.line_at(offset);
    const std::optional<Position> written = position_of(line);
    if (!written) return origin_of_class();

    const std::optional<Position> call = map_.inlined_at(*line);
    const auto in_project = [&](const Position& position, bool is_inlined) -> std::optional<Origin> {
        const program::Class* file = project_file(position.file);
        if (file == nullptr) return std::nullopt;
        const bool is_copy = is_inlined || repeats_its_function(method, offset) ||
                             (is_regenerated(type_) && !is_handed_lambda(*file, position.line));
        return Origin{{file, position.line}, std::nullopt, is_copy};
    };
    std::optional<Origin> origin = in_project(*written, call.has_value());
    if (origin) return *origin;

    if (const std::optional<Offset> nearest = find_call(method, offset)) origin = origin_of(method, *nearest);
    if (!origin && call) origin = in_project(*call, false);
    if (!origin) origin = origin_of_class();
    origin->library_line = written->line;
    return *origin;
}

SourcePlace InlinedCode::place_of(const program::Method& method, Offset offset) {
    const std::optional<classfile::Line> line = tables_of(method).lines.line_at(offset);
    std::optional<Position> position = map_.inlined_at(line.value_or(0));
    if (!position) position = position_of(line);
    const program::Class* file = position ? project_file(position->file) : nullptr;
    if (!outer_) return {&type_, file == &type_ ? std::optional(position->line) : std::nullopt};

    SourcePlace place = outer_->place_of(*maker_, made_at_);
    if (file != nullptr && is_handed_lambda(*file, position->line)) place.line = position->line;
    return place;
}

std::optional<InlinedCode::Expansion> InlinedCode::lambda_at(const program::Method& method, Offset offset) {
    return innermost_of(tables_of(method).lambdas, method, offset);
}

std::optional<InlinedCode::Expansion> InlinedCode::function_at(const program::Method& method, Offset offset) {
    return innermost_of(tables_of(method).functions, method, offset);
}

std::optional<InlinedCode::Expansion> InlinedCode::innermost_of(const std::vector<Marker>& markers,
                                                                const program::Method& method, Offset offset) {
    std::optional<Expansion> innermost;
    for (const Marker& around : markers) {
        if (!around.covers(offset)) continue;
        for (const Marker& piece : markers) {
            const bool is_later = piece.start <= offset && (!innermost || piece.start > innermost->start);
            if (is_later && piece.name == around.name && begins_copy(method, piece.start))
                innermost = {piece.name, piece.start};
        }
    }
    return innermost;
}

const program::Method& InlinedCode::holder_of(const program::Method& method) const {
    return outer_ ? outer_->holder_of(*maker_) : method;
}

}  // namespace fika::source
