#include <algorithm>
#include <utility>

#include "comparison.hpp"
#include "fika/model/program/subtypes.hpp"

namespace fika::upgrade {
namespace {

using program::Class;
using program::Method;

/// Such a call loads the classes in the signatures of all members, whichever it is after.
bool lists_members(const classfile::MemberRef& called) {
    if (called.owner == "java/beans/Introspector") return called.name == "getBeanInfo";
    if (called.owner != "java/lang/Class" || !called.name.starts_with("get")) return false;
    std::string_view what = called.name.substr(called.name.starts_with("getDeclared") ? 11 : 3);
    if (what.ends_with('s')) what.remove_suffix(1);
    return what == "Method" || what == "Field" || what == "Constructor" || what == "RecordComponent";
}

/// The classes of dependencies whose members reflection describes.
struct ReflectedClasses {
    explicit ReflectedClasses(const CodeInUse& code) {
        for (const Class* type : code.project) add(code, *type);
        for (const Method* method : code.methods) {
            const classfile::ConstantPool& pool = method->owner->file().pool;
            const Class* literal = nullptr;
            for (const classfile::Instruction& instruction : method->code().instructions()) {
                const std::uint16_t index = instruction.pool_index();
                if (instruction.opcode == classfile::Opcode::ldc && pool.tag(index) == classfile::Tag::class_) {
                    literal = literal != nullptr ? literal : code.program.find(pool.class_name(index));
                } else if (is_method_call(instruction.opcode)) {
                    const Class* receiver = std::exchange(literal, nullptr);
                    if (!lists_members(pool.member(index))) continue;
                    if (receiver != nullptr) add(code, *receiver);
                    may_be_any = may_be_any || receiver == nullptr;
                }
            }
        }
    }

    void add(const CodeInUse& code, const Class& type) {
        for_each_supertype(code.program, type, [&](const Class& supertype) { named.insert(&supertype); });
    }

    HashSet<const Class*> named;  ///< By a literal, or as a supertype of the project.
    bool may_be_any = false;
};

/// Calls `visit(name, method)` for each class in a signature. The method is null for the class itself and its fields.
template <typename Visit>
void for_each_declared_class(const Class& type, const Visit& visit) {
    const classfile::ClassFile& file = type.file();
    ClassNames names;
    add_generic_classes(file.pool, file.attributes, names);
    for (const classfile::FieldInfo& field : file.fields)
        std::ranges::copy(classes_in_signature(file, field), std::back_inserter(names));
    for (const std::string_view name : names) visit(name, nullptr);
    for (const Method& method : type.methods()) {
        // The instruction that makes a lambda names the same classes.
        if (method.access().is_synthetic() && method.access().is_private()) continue;
        for (const std::string_view name : classes_in_signature(file, *method.info)) visit(name, &method);
    }
}

}  // namespace

Effects check_signatures(const Comparison& comparison) {
    const CodeInUse& after = comparison.after;
    const ReflectedClasses reflected(after);
    std::vector<const Class*> classes = after.project;
    for (const Class* type : after.loaded) {
        const auto is_run = [&](const Method& method) { return method.info->is_constructor() && after.has(method); };
        if (reflected.named.contains(type) ||
            (reflected.may_be_any && !after.version.holds(*type) && std::ranges::any_of(type->methods(), is_run))) {
            classes.push_back(type);
        }
    }
    return check_each(classes, comparison.context, [&](const Class& type, Effects& found) {
        const Class* old = after.version.holds(type) ? comparison.before.program.find(type.name()) : nullptr;
        const auto is_missing = [&](const program::Program& program, std::string_view name) {
            return !name.starts_with("java/") && program.provenance(name).origin == program::Origin::missing;
        };
        // Reflection on a class of the new version also fails for a dependency that it gained.
        bool was_whole = old != nullptr;
        if (old != nullptr) {
            for_each_declared_class(*old, [&](std::string_view name, const Method*) {
                was_whole = was_whole && !is_missing(comparison.before.program, name);
            });
        }
        for_each_declared_class(type, [&](std::string_view name, const Method* method) {
            if (!(was_whole ? is_missing(after.program, name) : comparison.removes(name))) return;
            found.add({BreakKind::class_removed, {name}, {}, !is_dependency(&type)},
                      method != nullptr ? after.use(*method) : after.use(type));
        });
    });
}

}  // namespace fika::upgrade
