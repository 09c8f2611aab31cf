#include "fika/model/callgraph/reflection.hpp"

#include <algorithm>
#include <map>

#include "reflection_api.hpp"

namespace fika::callgraph {
namespace {

using classfile::Instruction;
using classfile::MemberRef;
using classfile::Opcode;
using Kind = Constant::Kind;

/// A call into the reflection API, with all that is certain about its operands.
struct ApiCall {
    const program::Method* method;
    classfile::Offset offset;
    MemberRef api;
    std::vector<Constant> operands;
    Constant result;
};

/// Finds the operands of a class's reflective calls. Look-ups are often kept in fields, so those take part.
class ClassConstants {
public:
    ClassConstants(const program::Program& program, const program::Class& type) : program_(program), type_(type) {
        const classfile::ClassFile& file = type.file();
        const bool has_nestmates =
            file.attributes.find(file.pool, "NestHost") || file.attributes.find(file.pool, "NestMembers");
        for (const classfile::FieldInfo& field : file.fields) {
            // Only where this class makes every store.
            const bool closed = field.access.is_final() || (field.access.is_private() && !has_nestmates);
            if (closed && can_hold_reflection(field.descriptor))
                fields_[{field.name, field.descriptor}].kind = Kind::unset;
        }
    }

    std::vector<ApiCall> solve() {
        std::vector<const program::Method*> methods;
        for (const program::Method& method : type_.methods()) {
            if (takes_part(method)) methods.push_back(&method);
        }
        // Fields start with nothing and only widen, so this ends.
        do {
            fields_changed_ = false;
            calls_.clear();
            for (const program::Method* method : methods) follow(*method);
        } while (fields_changed_);

        std::vector<ApiCall> calls;
        calls.reserve(calls_.size());
        for (auto& [where, call] : calls_) calls.push_back(std::move(call));
        return calls;
    }

private:
    static bool can_hold_reflection(std::string_view descriptor) {
        return descriptor == "Ljava/lang/Class;" || descriptor.starts_with("Ljava/lang/reflect/") ||
               descriptor.starts_with("Ljava/lang/invoke/");
    }

    Constant* tracked_field(const MemberRef& field) {
        const auto found = fields_.find({field.name, field.descriptor});
        return field.owner == type_.name() && found != fields_.end() ? &found->second : nullptr;
    }

    [[nodiscard]] MemberRef member_of(const Instruction& instruction) const {
        return type_.file().pool.member(instruction.pool_index());
    }

    static bool stores_field(Opcode opcode) { return opcode == Opcode::putstatic || opcode == Opcode::putfield; }

    bool takes_part(const program::Method& method) {
        for (const Instruction& instruction : method.code().instructions()) {
            if (is_method_call(instruction.opcode) && is_reflective(member_of(instruction))) return true;
            if (stores_field(instruction.opcode) && tracked_field(member_of(instruction)) != nullptr) return true;
        }
        return false;
    }

    void follow(const program::Method& method) {
        const Transfer transfer = [&](const Instruction& instruction, std::span<const Constant> operands) {
            return evaluate(method, instruction, operands);
        };
        if (propagate_constants(method, transfer)) return;
        for (const Instruction& instruction : method.code().instructions()) {
            if (is_method_call(instruction.opcode) || stores_field(instruction.opcode))
                transfer(instruction, {{Constant()}});
        }
    }

    Constant evaluate(const program::Method& method, const Instruction& instruction,
                      std::span<const Constant> operands) {
        const MemberRef member = member_of(instruction);
        if (is_method_call(instruction.opcode)) {
            Constant result = evaluate_api(program_, member, operands);
            if (is_reflective(member)) {
                calls_[{&method, instruction.offset}] = {
                    &method, instruction.offset, member, {operands.begin(), operands.end()}, result};
            }
            return result;
        }
        Constant* field = tracked_field(member);
        if (field == nullptr) return primitive_class(member);
        if (stores_field(instruction.opcode)) fields_changed_ |= field->join(operands.back());
        return *field;
    }

    const program::Program& program_;
    const program::Class& type_;
    std::map<program::Selector, Constant> fields_;
    std::map<std::pair<const program::Method*, classfile::Offset>, ApiCall> calls_;
    bool fields_changed_ = false;
};

class Interpretation {
public:
    Interpretation(const std::vector<ApiCall>& calls, const Services& services) : calls_(calls), services_(services) {}

    Reflection run() {
        for (const ApiCall& call : calls_) {
            if (!resolve(call)) found_.unresolved.push_back({call.method, call.offset, call.api});
        }
        return std::move(found_);
    }

private:
    /// False if the call can run code, and which is not certain.
    bool resolve(const ApiCall& call) {
        if (call.operands.empty()) return false;
        const Constant& first = call.operands.front();
        switch (api_of(call.api)) {
            case Api::for_name: return !initialises(call) || add_initialiser(call);
            case Api::invoke: return add_member(call, first, Means::reflection);
            case Api::new_instance: return add_constructor(call, class_named_by(first), Means::reflection);
            case Api::load_services: return add_providers(call);
            default:
                if (!is_invoked(call.result)) add_member(call, call.result, Means::look_up);
                return true;
        }
    }

    static bool initialises(const ApiCall& for_name) {
        const bool takes_module = for_name.operands.size() == 2;
        const bool told_not_to = for_name.operands.size() == 3 && for_name.operands[1] == Constant{Kind::integer, 0};
        return !takes_module && !told_not_to;
    }

    [[nodiscard]] bool is_invoked(const Constant& member) const {
        return std::ranges::any_of(calls_, [&](const ApiCall& call) {
            return api_of(call.api) == Api::invoke && !call.operands.empty() && call.operands.front() == member;
        });
    }

    bool add_initialiser(const ApiCall& call) {
        const bool certainly = call.operands.size() == 1 || call.operands[1].kind == Kind::integer;
        return add(call, Operation::static_field, certainly ? Means::reflection : Means::look_up,
                   class_named_by(call.result), "<clinit>", "()V");
    }

    bool add_member(const ApiCall& call, const Constant& member, Means means) {
        if (member.kind != Kind::member) return false;
        const Operation operation = member.number == bound_by_receiver ? Operation::virtual_call : Operation::call;
        return add(call, operation, means, member.parts[0], member.parts[1], member.parts[2]);
    }

    bool add_constructor(const ApiCall& call, std::string owner, Means means) {
        return add(call, Operation::call, means, std::move(owner), "<init>", "()V");
    }

    /// A loader makes its providers only when it is iterated.
    bool add_providers(const ApiCall& call) {
        const bool takes_layer = call.api.descriptor.starts_with("(Ljava/lang/ModuleLayer;");
        const std::string service = class_named_by(takes_layer ? call.operands.back() : call.operands.front());
        if (service.empty()) return false;
        for (std::string& provider : services_.providers(
                 service, call.method->owner->in_project() ? call.method->owner->artifact() : program::ArtifactId()))
            add_constructor(call, std::move(provider), Means::look_up);
        return true;
    }

    bool add(const ApiCall& call, Operation operation, Means means, std::string owner, std::string name,
             std::string descriptor) {
        if (owner.empty()) return false;
        found_.uses.push_back(
            {call.method, call.offset, operation, means, std::move(owner), std::move(name), std::move(descriptor)});
        return true;
    }

    const std::vector<ApiCall>& calls_;
    const Services& services_;
    Reflection found_;
};

}  // namespace

Reflection follow_reflection(const program::Program& program, const program::Class& type, const Services& services) {
    const std::vector<ApiCall> calls = ClassConstants(program, type).solve();
    return Interpretation(calls, services).run();
}

}  // namespace fika::callgraph
