#include "facts.hpp"

#include <set>

#include "fika/input/source/java_text.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

using program::Class;

std::vector<Line> lines_of_unit(const std::vector<CodeLine>& lines, UnitId unit) {
    std::vector<Line> numbers;
    for (const CodeLine& line : lines) {
        if (line.unit == unit) numbers.push_back(line.line);
    }
    return numbers;
}

/// The names that a file can use without declaring them or importing them by name.
class AmbientNames {
public:
    AmbientNames(const Codebase& codebase, UnitId unit) : codebase_(codebase), unit_(unit) {
        const std::string_view package = before_last(codebase[unit].path, '/');
        prefixes_ = {"java/lang/", package.empty() ? "" : std::string(package) + '/'};
        for (const Class* type : codebase[unit].classes) {
            add_members_of(*type);
            if (!codebase[unit].mentions("lombok")) continue;
            // Lombok may write a method once the file no longer does.
            for (const classfile::Member& method : type->file().methods) members_.insert(method.name);
        }
        for (const source::Import& import : source::declared_imports(codebase[unit].source->text)) {
            is_open_ |= import.modifier == "module";
            if (!import.name.ends_with(".*")) continue;
            const std::string name = replaced(before_last(import.name, '.'), '.', '/');
            if (const Class* type = find_nested(name)) {
                add_members_of(*type);
            } else {
                is_open_ |= import.modifier == "static";
                prefixes_.push_back(name + '/');
            }
        }
    }

    bool operator()(const std::string& name) const {
        const auto has_class = [&](const std::string& prefix) {
            const Class* type = codebase_.program().find(prefix + name);
            return type != nullptr && !is_own(*type);
        };
        return is_open_ || members_.contains(name) || std::ranges::any_of(prefixes_, has_class);
    }

private:
    [[nodiscard]] bool is_own(const Class& type) const { return type.in_project() && codebase_.unit_of(type) == unit_; }

    [[nodiscard]] const Class* find_nested(std::string name) const {
        const Class* type = codebase_.program().find(name);
        for (; type == nullptr && contains(name, "/"); type = codebase_.program().find(name)) {
            name[name.rfind('/')] = '$';
        }
        return type;
    }

    void add_members_of(const Class& type) {
        const program::Lineage& lineage = codebase_.program().lineage(type);
        is_open_ |= !lineage.missing_superclass.empty() || !lineage.missing_interfaces.empty();
        for_each_supertype(codebase_.program(), type, [&](const Class& supertype) {
            if (is_own(supertype)) return;
            const classfile::ClassFile& file = supertype.file();
            for (const classfile::Member& field : file.fields) add(field.name, field.access);
            for (const classfile::Member& method : file.methods) add(method.name, method.access);
            for (const classfile::InnerClass& nested : file.inner_classes) {
                if (nested.outer == file.name) add(nested.simple_name, nested.access);
            }
        });
    }

    void add(std::string_view name, classfile::Access access) {
        if (!access.is_private()) members_.insert(name);
    }

    const Codebase& codebase_;
    UnitId unit_;
    std::vector<std::string> prefixes_;  ///< The packages whose classes are all in scope.
    std::set<std::string_view> members_;
    bool is_open_ = false;  ///< A class that cannot be read could supply any name.
};

}  // namespace

std::vector<Facts> gather_facts(const Codebase& codebase, std::span<const UnitId> units, const Evidence& evidence) {
    std::vector<Facts> all;
    for (const UnitId unit : units) {
        Facts facts{.code = lines_of_unit(evidence.traced, unit),
                    .ran = lines_of_unit(evidence.ran, unit),
                    .declarations = find_declarations(codebase, units, unit),
                    .is_ambient = AmbientNames(codebase, unit)};
        for (const worker::Thrown& thrown : evidence.failure) {
            for (const worker::StackFrame& frame : thrown.frames) {
                facts.fails_at_brace |= frame.method == "close";
                if (source_path_of(frame) == codebase[unit].path && frame.line != 0) facts.trace.push_back(frame.line);
            }
        }
        sort_unique(facts.trace);
        if (evidence.heuristic == Heuristic::with_lines && !facts.trace.empty()) facts.numbered = facts.trace.back();
        all.push_back(std::move(facts));
    }
    return all;
}

}  // namespace fika::reduce
