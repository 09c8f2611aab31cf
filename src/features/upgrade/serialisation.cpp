#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "comparison.hpp"
#include "fika/model/callgraph/method_summary.hpp"
#include "fika/model/program/subtypes.hpp"
#include "serial_version.hpp"
#include "serialised.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

bool is_written(const classfile::FieldInfo& field) {
    constexpr unsigned static_or_transient = 0x0088;
    return (field.access.bits & static_or_transient) == 0;
}

/// Calls `visit(instruction, previous)` for the code of each method of `type` that has this name.
template <typename Visit>
void for_each_instruction_of(const Class& type, std::string_view name, const Visit& visit) {
    for (const Method& method : type.methods()) {
        if (method.name() != name || !callgraph::is_readable(method)) continue;
        classfile::Instruction previous;
        for (const classfile::Instruction& instruction : method.code().instructions())
            visit(instruction, std::exchange(previous, instruction));
    }
}

/// Whether the stream gets the fields that the class declares, and not what its own code chooses.
bool writes_its_fields(const Class& type) {
    if (type.find_field({"serialPersistentFields", "[Ljava/io/ObjectStreamField;"}) != nullptr) return false;
    bool writes = type.find_method({"writeObject", "(Ljava/io/ObjectOutputStream;)V"}) == nullptr;
    for_each_instruction_of(type, "writeObject", [&](const classfile::Instruction& instruction, auto) {
        writes = writes || (is_method_call(instruction.opcode) &&
                            type.file().pool.member(instruction.pool_index()).name == "defaultWriteObject");
    });
    return writes;
}

/// The classes that a field is declared to hold, and those that a constructor creates for it.
ClassNames classes_held_by(const Class& type, const classfile::FieldInfo& field) {
    ClassNames names = classes_in_signature(type.file(), field);
    std::erase(names, "java/lang/Object");
    const classfile::ConstantPool& pool = type.file().pool;
    for_each_instruction_of(type, "<init>", [&](const classfile::Instruction& store, classfile::Instruction previous) {
        if (store.opcode != classfile::Opcode::putfield || previous.opcode != classfile::Opcode::invokespecial) return;
        const MemberRef called = pool.member(previous.pool_index());
        if (called.name == "<init>" && pool.member(store.pool_index()).name == field.name)
            names.push_back(called.owner);
    });
    // These name a class, and hold no object of it.
    if (field.descriptor == "Ljava/lang/Class;") names.clear();
    return names;
}

/// Follows the fields of serialised classes in one version, and finds what a stream refuses.
class SerialGraph {
public:
    struct Place {
        const SerialisedClass* root;
        bool certain;
        MemberRef field;  ///< The one that holds the object, unless it is the root.
    };

    /// `subtypes` are the classes that can stand in for a declared type.
    SerialGraph(const program::Program& program, const program::Subtypes& subtypes, const Serialised& serialised)
        : program_(program), subtypes_(subtypes) {
        for (const SerialisedClass& root : serialised.classes) {
            pending_.emplace_back(root.name, Place{&root, root.evidence == SerialisedClass::Evidence::written, {}});
            for (std::size_t at = 0; at < pending_.size(); ++at) visit(pending_[at]);
            pending_.clear();
        }
    }

    std::map<std::string_view, Place> written;  ///< The classes that the stream describes.
    /// By class and by the field that holds it, with the reason.
    std::map<std::pair<std::string_view, MemberRef>, std::pair<Place, std::string_view>> refused;

private:
    void visit(std::pair<std::string_view, Place> next) {
        const auto& [name, place] = next;
        const Class* type = program_.find(name);
        if (type == nullptr) return;
        const bool is_new = seen_.insert(type).second;
        if (is_new && type->origin() != program::Origin::platform) {
            for (const Class* subtype : subtypes_.below(name))
                pending_.emplace_back(subtype->name(), Place{place.root, false, place.field});
        }
        if (type->access().is_abstract() && !type->access().is_enum()) return;
        if (!inherits(program_, *type, serializable)) return refuse(*type, place, "it is no longer Serializable");
        if (!is_new || type->origin() == program::Origin::platform) return;
        if (!can_be_created(*type)) refuse(*type, place, "it has no constructor by which a stream can create it");
        const bool has_own_form = type->access().is_enum() || inherits(program_, *type, "java/io/Externalizable") ||
                                  std::ranges::any_of(program_.lineage(*type).classes, [](const Class* owner) {
                                      return owner->find_method({"writeReplace", "()Ljava/lang/Object;"}) != nullptr;
                                  });
        for (const Class* owner : program_.lineage(*type).classes) {
            if (owner->origin() == program::Origin::platform || !inherits(program_, *owner, serializable)) break;
            if (written.emplace(owner->name(), place).second && !has_own_form && writes_its_fields(*owner))
                follow_fields(*owner, place);
        }
    }

    void follow_fields(const Class& owner, const Place& place) {
        for (const classfile::FieldInfo& field : owner.file().fields) {
            if (!is_written(field)) continue;
            for (const std::string_view held : classes_held_by(owner, field))
                pending_.emplace_back(held,
                                      Place{place.root, place.certain, {owner.name(), field.name, field.descriptor}});
        }
    }

    [[nodiscard]] bool can_be_created(const Class& type) const {
        if (type.file().super_name == "java/lang/Record") return true;
        const bool is_external = inherits(program_, type, "java/io/Externalizable");
        for (const Class* owner : program_.lineage(type).classes) {
            if (!is_external && inherits(program_, *owner, serializable)) continue;
            const Method* constructor = owner->find_method({"<init>", "()V"});
            if (constructor == nullptr || is_external)
                return constructor != nullptr && constructor->access().is_public();
            return !constructor->access().is_private() &&
                   (!constructor->access().is_package_private() || owner->package() == type.package());
        }
        return true;
    }

    void refuse(const Class& type, const Place& place, std::string_view reason) {
        refused.try_emplace({type.name(), place.field}, place, reason);
    }

    const program::Program& program_;
    const program::Subtypes& subtypes_;
    std::vector<std::pair<std::string_view, Place>> pending_;
    HashSet<const Class*> seen_;
};

/// Why a stream that the old class wrote does not fit the new. Empty if it does.
std::string change_of_form(const Class& old, const Class& next) {
    for (const classfile::FieldInfo& field : old.file().fields) {
        const auto same = std::ranges::find(next.file().fields, field.name, &classfile::FieldInfo::name);
        const bool is_gone = same == next.file().fields.end();
        if (field.access.is_enum() && is_gone) return fmt::format("the constant {} is gone", field.name);
        if (!is_gone && is_written(field) && is_written(*same) && same->descriptor != field.descriptor &&
            (field.descriptor.size() == 1 || same->descriptor.size() == 1 || same->descriptor == "Ljava/lang/String;" ||
             field.descriptor == "Ljava/lang/String;")) {
            return fmt::format("the field {} has another type", field.name);
        }
    }
    if (old.access().is_enum() || next.file().super_name == "java/lang/Record") return {};
    return serial_version_of(old) != serial_version_of(next) ? "its serialVersionUID differs" : "";
}

/// The serialisable classes of which the code creates objects.
program::Subtypes created_classes(const CodeInUse& code) {
    program::Subtypes subtypes;
    for (const Class* type : code.owners) {
        const auto is_run = [&](const Method& method) { return method.info->is_constructor() && code.has(method); };
        if (!type->access().is_abstract() && std::ranges::any_of(type->methods(), is_run) &&
            inherits(code.program, *type, serializable)) {
            subtypes.add(code.program, *type);
        }
    }
    return subtypes;
}

void add_refusals(const Comparison& comparison, const SerialGraph& old, const SerialGraph& next, Effects& found) {
    const program::Program& before = comparison.before.program;
    for (const auto& [key, refusal] : next.refused) {
        const auto& [place, reason] = refusal;
        if (old.refused.contains(key)) continue;
        const Class* type = before.find(key.first);
        if (type != nullptr && comparison.is_renumbered(*type)) continue;
        if (type != nullptr && inherits(before, *type, serializable)) {
            found.add({BreakKind::not_serializable, {key.first}, {}, place.certain, {}, std::string(reason)},
                      place.root->use);
        } else if (!place.field.name.empty() && old.written.contains(place.field.owner)) {
            // The field may stay null.
            found.add({BreakKind::not_serializable,
                       place.field,
                       {},
                       false,
                       {},
                       fmt::format("it holds a {}, which is not Serializable", binary_name(key.first))},
                      place.root->use);
        } else if (!place.field.name.empty()) {
            found.add({BreakKind::not_serializable,
                       {place.field.owner},
                       {},
                       false,
                       {},
                       fmt::format("it is now part of the stream, and holds a {}", binary_name(key.first))},
                      place.root->use);
        }
    }
}

}  // namespace

Effects check_serialisation(const Comparison& comparison) try {
    const Serialised serialised = find_serialised(comparison.before);
    Effects found;
    if (serialised.classes.empty()) return found;
    const program::Subtypes subtypes = created_classes(comparison.before);
    const SerialGraph old(comparison.before.program, subtypes, serialised);
    const SerialGraph next(comparison.after.program, subtypes, serialised);
    add_refusals(comparison, old, next, found);
    for (const auto& [name, place] : old.written) {
        const Class& type = *comparison.before.program.find(name);
        if (!comparison.versions.before.holds(type) || !next.written.contains(name)) continue;
        std::string change = change_of_form(type, *comparison.after.program.find(name));
        if (change.empty()) continue;
        // Nothing shows whether a stream is older than the upgrade.
        if (serialised.reads_streams) {
            found.add({BreakKind::serial_form_changed, {name}, {}, false, {}, std::move(change)}, place.root->use);
        } else {
            found.add_declaration(name, std::move(change), place.root->use);
        }
    }
    return found;
} catch (const FormatError& error) {
    note_malformed(comparison.versions.after.location(), error, comparison.context);
    return {};
}

}  // namespace fika::upgrade
