#include "resolver.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "intrinsics.hpp"

namespace fika::symbolic {
namespace {

/// Whether the constructor can get a reference to another object of its class than the one that it makes.
bool may_hold_another(const sequence::Types& types, const program::Method& constructor) {
    const std::string own = sequence::descriptor_of(constructor.owner->name());
    const auto is_own = [&](std::string_view type) {
        return types.is_subtype(type.substr(type.find_first_not_of('[')), own);
    };
    for (const classfile::Type type : classfile::parse_method_type(constructor.descriptor()).parameters) {
        if (is_own(type.descriptor)) return true;
    }
    const classfile::ConstantPool& pool = constructor.owner->file().pool;
    for (const classfile::Instruction& each : constructor.code().instructions()) {
        const Opcode opcode = each.opcode;
        if (opcode == Opcode::new_ || opcode == Opcode::checkcast) {
            if (is_own(sequence::descriptor_of(pool.class_name(each.pool_index())))) return true;
        } else if (opcode == Opcode::getfield || opcode == Opcode::getstatic || is_method_call(opcode)) {
            const std::string_view type = pool.member(each.pool_index()).descriptor;
            if (is_own(type.substr(type.rfind(')') + 1))) return true;
        }
    }
    return false;
}

bool assigns_late(const sequence::Types& types, const program::Method& method, const program::Class& owner,
                  const classfile::FieldInfo& field) {
    const bool is_static = field.access.is_static();
    if (method.owner == &owner && method.name() == (is_static ? "<clinit>" : "<init>") &&
        (is_static || !may_hold_another(types, method))) {
        return false;
    }
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.opcode != (is_static ? Opcode::putstatic : Opcode::putfield)) continue;
        if (method.owner->file().pool.member(instruction.pool_index()).name == field.name) return true;
    }
    return false;
}

std::string_view outermost(std::string_view name) { return name.substr(0, name.find('$')); }

}  // namespace

void unsupported(std::string detail) { throw Cutoff{{Gap::Kind::unsupported, std::move(detail)}}; }

std::string simple_name(std::string_view descriptor) {
    const classfile::Type type{descriptor};
    std::string name(type.class_name().empty() ? type.primitive_name() : after_last(type.class_name(), '/'));
    const std::size_t nested = name.rfind('$') + 1;
    if (nested < name.size() && name[nested] > '9') name.erase(0, nested);
    for (std::size_t level = type.dimensions(); level > 0; --level) name += "[]";
    return name;
}

bool Kind::is_open() const {
    if (is_array()) return component->is_open();
    return !is_primitive() && !type->access().is_final() && !type->access().is_enum();
}

std::string Kind::java_name() const {
    if (is_primitive()) return descriptor == "V" ? "void" : simple_name(descriptor);
    return replaced(is_array() ? descriptor : type->name(), '/', '.');
}

std::string Callee::label() const {
    const std::string type = simple_name(owner->descriptor);
    return is_constructor() ? "new " + type : fmt::format("{}.{}", type, method->name());
}

Kind Resolver::describe(std::string_view descriptor) {
    Kind made{std::string(descriptor)};
    if (descriptor.starts_with('[')) {
        made.component = &kind(descriptor.substr(1));
        made.type = kind(sequence::object_type).type;
    } else if (!sequence::is_primitive(descriptor)) {
        made.type = types.find(descriptor);
        const program::Lineage* lineage = made.type != nullptr ? &types.program().lineage(*made.type) : nullptr;
        if (lineage == nullptr || !lineage->missing_superclass.empty()) {
            const std::string_view name = lineage ? lineage->missing_superclass : sequence::class_of(descriptor);
            unsupported(fmt::format("the class {} is missing", replaced(name, '/', '.')));
        }
        for (auto level = lineage->classes.rbegin(); level != lineage->classes.rend(); ++level) {
            for (const classfile::FieldInfo& info : (*level)->file().fields) {
                if (!info.access.is_static()) made.blank_fields.push_back(number(sort_of(info.descriptor[0]), 0));
            }
        }
        made.is_for_jvm = is_left_to_jvm(*made.type) && !types.is_subtype(descriptor, "Ljava/lang/Throwable;");
    }
    made.statics = globals_++;
    made.readiness = globals_++;
    made.mirror = globals_++;
    return made;
}

const Kind& Resolver::kind(std::string_view descriptor) {
    if (const auto found = kinds_.find(descriptor); found != kinds_.end()) return found->second;
    return kinds_.emplace(descriptor, describe(descriptor)).first->second;
}

const Kind& Resolver::class_named(std::string_view name) { return kind(sequence::descriptor_of(name)); }

bool Resolver::is_assigned_late(const program::Class& owner, const classfile::FieldInfo& field) {
    if (field.access.is_final()) return owner.name() == "java/lang/ThreadLocal" && field.name == thread_local_value;
    if (!field.access.is_private() || !owner.in_project()) return true;
    const auto assigns = [&](const program::Method& method) { return assigns_late(types, method, owner, field); };
    return std::ranges::any_of(types.program().classes(), [&](const program::Class* type) {
        return type->module() == owner.module() && outermost(type->name()) == outermost(owner.name()) &&
               std::ranges::any_of(type->methods(), assigns);
    });
}

const Field& Resolver::field(const MemberRef& ref) {
    const auto [info, declarer] = program::resolve_field(types.program(), ref);
    if (info == nullptr)
        unsupported(fmt::format("the field {}.{} is missing", replaced(ref.owner, '/', '.'), ref.name));
    if (const auto found = fields_.find(info); found != fields_.end()) return found->second;
    const Kind& owner = class_named(declarer);
    const std::vector<classfile::FieldInfo>& all = owner.type->file().fields;
    const auto position = info - all.data();
    const auto from_here = std::count_if(all.begin() + position, all.end(),
                                         [](const classfile::FieldInfo& each) { return !each.access.is_static(); });
    const auto slot =
        static_cast<unsigned>(info->access.is_static() ? position : owner.blank_fields.size() - from_here);
    return fields_.emplace(info, Field{&owner, info, slot, !is_assigned_late(*owner.type, *info)}).first->second;
}

const Field& Resolver::field(const Kind& owner, std::string_view name) {
    for (const classfile::FieldInfo& info : owner.type->file().fields) {
        if (info.name != name) continue;
        const auto found = fields_.find(&info);
        return found != fields_.end() ? found->second : field({owner.type->name(), name, info.descriptor});
    }
    unsupported(fmt::format("{} has no field {}", owner.java_name(), name));
}

const Callee& Resolver::callee(const program::Method& method) {
    if (const auto found = callees_.find(&method); found != callees_.end()) return found->second;
    const classfile::MethodType type = classfile::parse_method_type(method.descriptor());
    Callee made{&method, &class_named(method.owner->name()), {}, type.result.descriptor, find_intrinsic(method)};
    for (const classfile::Type parameter : type.parameters) made.parameters.push_back(parameter.descriptor);
    return callees_.emplace(&method, std::move(made)).first->second;
}

const Callee& Resolver::callee(const MemberRef& ref) {
    const program::Method* method = program::resolve_method(types.program(), ref).member;
    if (method != nullptr) return callee(*method);
    if (class_named(ref.owner).type->name().starts_with("java/lang/invoke/")) unsupported("a method handle is invoked");
    unsupported(fmt::format("the method {}.{} is missing", replaced(ref.owner, '/', '.'), ref.name));
}

const Callee& Resolver::select(const Kind& receiver, const Callee& declared) {
    for (const auto& [kind, known] : declared.overrides) {
        if (kind == &receiver) return *known;
    }
    const program::Method& method = *declared.method;
    const program::Method* found = program::select_method(types.program(), *receiver.type, method.selector(), &method);
    if (found == nullptr && !method.access().is_abstract()) unsupported("a receiver lacks " + declared.label());
    return *declared.overrides.emplace_back(&receiver, found != nullptr ? &callee(*found) : &declared).second;
}

const Routine& Resolver::routine(const Callee& callee) {
    if (callee.routine != nullptr) return *callee.routine;
    if (callee.method->code().bytecode.empty()) {
        unsupported(callee.label() + (callee.method->access().is_native() ? " is native" : " has no code"));
    }
    Routine decoded = decode_routine(*callee.method);
    if (decoded.in_project()) {
        decoded.first_branch = std::exchange(branches_, branches_ + decoded.branch_count);
        for (const Goal::Waypoint& waypoint : goal_ ? std::span(goal_->waypoints) : std::span<Goal::Waypoint>()) {
            if (waypoint.calls_left > 0 || waypoint.at.method != callee.method->id) continue;
            for (Step& step : decoded.steps) step.is_goal = step.is_goal || step.offset == waypoint.at.offset;
        }
    }
    return *(callee.routine = &keep(std::move(decoded)));
}

const Routine& Resolver::keep(Routine routine) {
    routine.id = static_cast<std::uint32_t>(routines_.size());
    return routines_.emplace_back(std::move(routine));
}

const Routine& Resolver::routine(const std::string& key, const std::function<void(Assembler&)>& write) {
    if (const auto* found = lookup(assembled_, key)) return **found;
    Assembler code(program::Origin::platform);
    write(code);
    return *(assembled_[key] = &keep(code.finish()));
}

Global Resolver::string_literal(std::string_view text) {
    const auto [position, is_new] = literals_.try_emplace(std::string(text), globals_);
    if (is_new) ++globals_;
    return position->second;
}

bool Resolver::is_subtype(const Kind& kind, const Kind& of) {
    if (&kind == &of) return true;
    const std::uint64_t key = std::uint64_t{kind.mirror} << 32U | of.mirror;
    if (const bool* known = lookup(subtypes_, key)) return *known;
    return subtypes_[key] = types.is_subtype(kind.descriptor, of.descriptor);
}

}  // namespace fika::symbolic
