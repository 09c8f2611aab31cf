#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "comparison.hpp"
#include "conversions.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using classfile::Opcode;
using program::Class;
using program::Method;

/// Whether the JDK casts the elements to `Comparable` for this call.
bool orders_naturally(const MemberRef& called) {
    if (!called.owner.starts_with("java/util/")) return false;
    const std::string_view type = after_last(called.owner, '/');
    if (called.name == "naturalOrder" || called.name == "reverseOrder") return called.descriptor.starts_with("()");
    if (contains(before_last(called.descriptor, ')'), "Comparator")) return false;
    if (called.name == "<init>")
        return type.starts_with("Tree") || type.starts_with("Priority") || type.starts_with("ConcurrentSkipList");
    if (type == "Stream") return called.name == "sorted";
    return (type == "Collections" || type == "Arrays") &&
           (called.name == "sort" || called.name == "parallelSort" || called.name == "binarySearch" ||
            called.name == "min" || called.name == "max");
}

/// Finds the objects that lose a supertype on their way through a collection, a field or an array of a wider type.
/// Nothing shows where they come out, so any cast to that supertype may meet them.
class CastFinder {
public:
    explicit CastFinder(const Comparison& comparison) : comparison_(comparison), before_(comparison.before) {
        for (const auto* classes : {&before_.project, &before_.loaded}) {
            for (const Class* type : *classes) {
                for (const Class* lost : comparison.supertypes_lost_by(type->name()))
                    losers_[lost->name()].push_back(type);
            }
        }
    }

    Effects find() {
        if (losers_.empty()) return {};
        add_clones();
        std::vector<const Class*> classes = before_.owners;
        std::erase_if(classes, [&](const Class* type) { return before_.version.holds(*type); });
        const auto widened =
            comparison_.context.workers.map(classes.size(), [&](std::size_t at) { return widened_in(*classes[at]); });
        for (const ClassNames& names : widened) widened_.insert(names.begin(), names.end());
        found_.add(check_each(classes, comparison_.context, [&](const Class& type, Effects& found) {
            const auto is_lost = [&](std::string_view name) { return losers_.contains(name); };
            if (!type.in_project() && std::ranges::none_of(classes_mentioned_by(type.file()), [&](auto name) {
                    return !name.starts_with("java/") && is_lost(name);
                })) {
                return;
            }
            for (const Method& method : type.methods()) {
                if (before_.has(method)) scan(method, found);
            }
        }));
        return std::move(found_);
    }

private:
    /// The classes whose objects its code passes on as something that they still are.
    [[nodiscard]] ClassNames widened_in(const Class& type) const try {
        ClassNames names;
        if (!comparison_.changes_hierarchy_for(type)) return names;
        for (const Method& method : type.methods()) {
            for (const Conversion& one : before_.has(method) ? find_conversions(method) : std::vector<Conversion>()) {
                const bool is_generic = one.expected.starts_with("java/") && one.check != Conversion::Check::cast;
                if (is_generic && !one.is_receiver) names.push_back(one.actual);
            }
        }
        return names;
    } catch (const FormatError& error) {
        note_malformed(binary_name(type.name()), error, comparison_.context);
        return {};
    }

    void scan(const Method& method, Effects& found) const {
        const classfile::ConstantPool& pool = method.owner->file().pool;
        bool casts = false;
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            const Use use = before_.use(method, instruction.offset);
            if (is_method_call(instruction.opcode)) {
                if (method.owner->in_project() && orders_naturally(pool.member(instruction.pool_index())))
                    add("java/lang/Comparable", use, false, found);
            } else if (instruction.opcode == Opcode:: instanceof) {
                add_test(class_loaded_by(pool, instruction), use, found);
            } else if (instruction.opcode == Opcode::checkcast || instruction.opcode == Opcode::anewarray) {
                casts = casts || losers_.contains(class_loaded_by(pool, instruction));
            }
        }
        for (const Conversion& one : casts ? find_conversions(method) : std::vector<Conversion>()) {
            const Use use = before_.use(method, one.instruction.offset);
            if (one.of_arrays && one.expected == "java/lang/Object") {
                add(one.actual, use, false, found);
            } else if (one.check == Conversion::Check::cast && one.actual.starts_with("java/") &&
                       !tests_for(method, one.expected)) {
                add(one.expected, use, follows_call_into_library(method, one.instruction), found);
            }
        }
    }

    [[nodiscard]] bool follows_call_into_library(const Method& method, const classfile::Instruction& cast) const {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (instruction.next != cast.offset || !is_method_call(instruction.opcode)) continue;
            const MemberRef called = method.owner->file().pool.member(instruction.pool_index());
            const Method* target = resolve_method(before_.program, called).member;
            // The library's compiler has checked a generic result.
            return target != nullptr && before_.version.holds(*target->owner) &&
                   !target->info->attributes.find(target->owner->file().pool, "Signature");
        }
        return false;
    }

    [[nodiscard]] bool is_created(const Class& type) const {
        const Class* next = comparison_.after.program.find(type.name());
        return !next->access().is_abstract() && std::ranges::any_of(next->methods(), [&](const Method& method) {
            return method.info->is_constructor() && comparison_.after.has(method);
        });
    }

    [[nodiscard]] std::span<const Class* const> losers_of(std::string_view supertype, const Use& use) const {
        const auto* classes = lookup(losers_, supertype);
        // Casts to the JDK's types are everywhere in libraries.
        if (classes == nullptr || (!use.in_project() && supertype.starts_with("java/"))) return {};
        return comparison_.removes(supertype) ? std::span<const Class* const>() : *classes;
    }

    void add(std::string_view supertype, const Use& use, bool from_library, Effects& found) const {
        for (const Class* type : losers_of(supertype, use)) {
            if (widened_.contains(type->name()) || (from_library && is_created(*type)))
                found.add({BreakKind::supertype_removed, {type->name()}, supertype, false}, use);
        }
    }

    void add_test(std::string_view supertype, const Use& use, Effects& found) const {
        for (const Class* type : losers_of(supertype, use)) {
            if (is_created(*type))
                found.add_declaration(type->name(), fmt::format("it is no longer a {}", binary_name(supertype)), use);
        }
    }

    /// `Object.clone` refuses an object that is not `Cloneable`.
    void add_clones() {
        constexpr std::string_view cloneable = "java/lang/Cloneable";
        const CodeInUse& after = comparison_.after;
        const auto* classes = lookup(losers_, cloneable);
        for (const Class* type : classes != nullptr ? *classes : std::vector<const Class*>()) {
            for (const Class* owner : after.program.lineage(*after.program.find(type->name())).classes) {
                for (const Method& method : owner->methods()) {
                    if (const auto offset = after.has(method) ? call_of_clone(method) : std::nullopt)
                        found_.add({BreakKind::supertype_removed, {type->name()}, cloneable},
                                   after.use(method, offset));
                }
            }
        }
    }

    [[nodiscard]] std::optional<classfile::Offset> call_of_clone(const Method& method) const {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (!is_method_call(instruction.opcode)) continue;
            const MemberRef called = method.owner->file().pool.member(instruction.pool_index());
            if (called.name == "clone" && !called.owner.starts_with('[') &&
                resolve_method(comparison_.after.program, called).owner == "java/lang/Object") {
                return instruction.offset;
            }
        }
        return std::nullopt;
    }

    const Comparison& comparison_;
    const CodeInUse& before_;
    std::map<std::string_view, std::vector<const Class*>> losers_;  ///< By the supertype that they lose.
    HashSet<std::string_view> widened_;
    Effects found_;
};

}  // namespace

Effects check_casts(const Comparison& comparison) { return CastFinder(comparison).find(); }

}  // namespace fika::upgrade
