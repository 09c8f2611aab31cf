#include <algorithm>
#include <utility>

#include "comparison.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/strings.hpp"
#include "link_rules.hpp"

namespace fika::upgrade {
namespace {

using classfile::Instruction;
using classfile::Opcode;
using program::Class;
using program::Method;

/// What javac and kotlinc throw where a switch that had a case for everything meets something new.
bool reports_missing_case(const classfile::ConstantPool& pool, const Instruction& instruction) {
    const std::string_view created =
        instruction.opcode == Opcode::new_ ? pool.class_name(instruction.pool_index()) : "";
    return created == "java/lang/MatchException" || created == "java/lang/IncompatibleClassChangeError" ||
           created == "kotlin/NoWhenBranchMatchedException";
}

/// Finds the new constants and subclasses that an exhaustive switch has no case for (JLS 13.4.2, 13.4.26).
class SwitchChecker {
public:
    SwitchChecker(const Comparison& comparison, const Method& method, Effects& found)
        : comparison_(comparison), method_(method), file_(method.owner->file()), found_(found) {}

    void run() {
        std::string_view switched_enum;
        ClassNames labels;
        classfile::Offset patterns_at = 0;
        for (const Instruction& instruction : method_.code().instructions()) {
            if (instruction.opcode == Opcode::invokevirtual) {
                const classfile::MemberRef called = file_.pool.member(instruction.pool_index());
                switched_enum = called.name == "ordinal" ? called.owner : "";
            } else if (instruction.opcode == Opcode::invokedynamic) {
                switched_enum = read_patterns(file_.pool.dynamic(instruction.pool_index()), labels);
            } else if (instruction.opcode == Opcode:: instanceof) {
                labels.push_back(class_loaded_by(file_.pool, instruction));
            } else if (is_switch(instruction.opcode)) {
                check_enum(std::exchange(switched_enum, {}), instruction);
            } else if (reports_missing_case(file_.pool, instruction) && !labels.empty()) {
                patterns_at = instruction.offset;
            }
        }
        if (patterns_at != 0) check_sealed(labels, patterns_at);
    }

private:
    /// Returns the enum, if the switch is on one.
    std::string_view read_patterns(const classfile::DynamicRef& site, ClassNames& labels) const {
        if (site.name == "enumSwitch") {
            const auto parameters = classfile::parse_method_type(site.descriptor).parameters;
            return parameters.empty() ? "" : parameters[0].class_name();
        }
        if (site.name != "typeSwitch") return {};
        for (const std::uint16_t argument : file_.bootstrap_methods[site.bootstrap].arguments) {
            if (file_.pool.tag(argument) == classfile::Tag::class_) labels.push_back(file_.pool.class_name(argument));
        }
        return {};
    }

    void check_enum(std::string_view name, const Instruction& jump) {
        const std::string_view code = method_.code().bytecode;
        const Class* old = comparison_.before.program.find(name);
        const Class* next = comparison_.after.program.find(name);
        if (old == nullptr || next == nullptr ||
            !reports_missing_case(file_.pool, classfile::decode(code, jump.target())))
            return;
        const auto is_constant = [](const classfile::FieldInfo& field) { return field.access.is_enum(); };
        const auto cases =
            std::ranges::count_if(switch_cases(code, jump), [&](auto one) { return one.target != jump.target(); });
        // The project may have been built against the new version.
        if (cases != std::ranges::count_if(old->file().fields, is_constant)) return;
        for (const classfile::FieldInfo& field : next->file().fields) {
            if (is_constant(field) && old->find_field({field.name, field.descriptor}) == nullptr)
                add({next->name(), field.name, field.descriptor}, jump.offset);
        }
    }

    /// Adds to `left` the classes below `type` that fit no label.
    static void find_unmatched(const program::Program& program, const Class& type, const ClassNames& labels,
                               ClassNames& left) {
        if (std::ranges::any_of(labels, [&](auto label) { return inherits(program, type, label); })) return;
        const auto permitted = permitted_subclasses(type);
        if (!permitted || !type.access().is_abstract()) return left.push_back(type.name());
        for (const std::string_view name : *permitted) {
            const Class* subclass = program.find(name);
            if (subclass != nullptr && !program.lineage(type).includes(*subclass) &&
                program.lineage(*subclass).includes(type))
                find_unmatched(program, *subclass, labels, left);
        }
    }

    void check_sealed(const ClassNames& labels, classfile::Offset offset) {
        const program::Program& before = comparison_.before.program;
        for (const std::string_view label : labels) {
            const Class* type = before.find(label);
            if (type == nullptr) continue;
            for_each_supertype(before, *type, [&](const Class& supertype) {
                const Class* next = comparison_.after.program.find(supertype.name());
                if (next == nullptr || !comparison_.versions.before.holds(supertype)) return;
                ClassNames left;
                find_unmatched(before, supertype, labels, left);
                if (!left.empty()) return;
                find_unmatched(comparison_.after.program, *next, labels, left);
                for (const std::string_view name : left) add({name}, offset);
            });
        }
    }

    void add(const classfile::MemberRef& subject, classfile::Offset offset) {
        found_.add({BreakKind::case_missing, subject}, comparison_.before.use(method_, offset));
    }

    const Comparison& comparison_;
    const Method& method_;
    const classfile::ClassFile& file_;
    Effects& found_;
};

}  // namespace

Effects check_switches(const Comparison& comparison) {
    const CodeInUse& before = comparison.before;
    return check_each(before.owners, comparison.context, [&](const Class& type, Effects& found) {
        const std::string_view bytes = type.file().bytes.view();
        if (before.version.holds(type) || (!contains(bytes, "Match") && !contains(bytes, "IncompatibleClass"))) return;
        for (const Method& method : type.methods()) {
            if (before.has(method)) SwitchChecker(comparison, method, found).run();
        }
    });
}

}  // namespace fika::upgrade
