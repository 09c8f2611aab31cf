#include "class_uses.hpp"

#include <algorithm>
#include <utility>

#include "fika/callgraph/compiler_made.hpp"
#include "fika/program/resolution.hpp"

namespace fika::callgraph {

using program::MethodId;

/// Turns instructions into uses, resolving each constant of the pool at most once.
class ClassUses::Scanner {
public:
    Scanner(ClassUses& result, const program::Program& program, const program::Class& type, const Subtypes& subtypes)
        : result_(result), program_(program), type_(type), subtypes_(subtypes), resolved_(type.file().pool.size()) {}

    void scan(const program::Method& method) {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            const std::optional<Reference> reference = reference_of(type_.file(), instruction);
            if (!reference) continue;
            const Symbol* symbol = symbol_of(*reference);
            if (symbol == nullptr || indexes_switch_map(method, instruction, *symbol)) continue;
            result_.uses_.push_back({{method.id, instruction.offset}, reference->operation, reference->means, symbol});
        }
    }

    [[nodiscard]] bool saw_reflection() const { return saw_reflection_; }

    void add(const ReflectiveUse& use) {
        if (const Symbol* symbol = resolve({use.owner, use.name, use.descriptor}, use.operation)) {
            result_.uses_.push_back({{use.method->id, use.offset}, use.operation, use.means, symbol});
        }
    }

private:
    const Symbol* symbol_of(const Reference& reference) {
        std::optional<const Symbol*>& known = resolved_[reference.pool_index];
        if (known) return *known;
        const classfile::ConstantPool& pool = type_.file().pool;
        if (reference.operation == Operation::instantiate) {
            const std::string_view name = pool.class_name(reference.pool_index);
            known = program_.find_in_project(name) != nullptr ? keep({{name, {}, {}}, name}) : nullptr;
        } else {
            // One constant can serve `super.m()` and `x.m()`, so it is resolved for the wider use.
            const bool is_field = reference.operation == Operation::static_field;
            known =
                resolve(pool.member(reference.pool_index), is_field ? reference.operation : Operation::virtual_call);
        }
        return *known;
    }

    const Symbol* resolve(const classfile::MemberRef& named, Operation operation) {
        if (named.owner.starts_with('[')) return nullptr;
        // No one else may define a class in java.*, and most calls go there.
        if (named.owner.starts_with("java/") && program_.find_in_project(named.owner) == nullptr) {
            saw_reflection_ = saw_reflection_ || is_reflective(named);
            const bool may_come_back = operation == Operation::virtual_call && !subtypes_.below(named.owner).empty();
            if (!may_come_back) return nullptr;
        }
        if (named.name == "<clinit>") return keep({named, named.owner});
        if (operation == Operation::static_field) {
            const auto [field, declarer] = resolve_field(program_, named);
            return keep(
                {named, declarer, nullptr, field != nullptr && field->constant_value != 0 && field->access.is_final()});
        }
        const auto [method, declarer] = resolve_method(program_, named);
        return keep({named, declarer, method});
    }

    const Symbol* keep(const Symbol& symbol) { return &result_.symbols_.emplace_front(symbol); }

    /// A switch on an enum calls `ordinal()`. Without the enum's class, only the table look-up after it tells.
    static bool indexes_switch_map(const program::Method& method, const classfile::Instruction& call,
                                   const Symbol& symbol) {
        const std::string_view bytecode = method.code().bytecode;
        return symbol.method == nullptr && symbol.named.name == "ordinal" && symbol.named.descriptor == "()I" &&
               call.next < bytecode.size() &&
               classfile::decode(bytecode, call.next).opcode == classfile::Opcode::iaload;
    }

    ClassUses& result_;
    const program::Program& program_;
    const program::Class& type_;
    const Subtypes& subtypes_;
    std::vector<std::optional<const Symbol*>> resolved_;
    bool saw_reflection_ = false;
};

ClassUses::ClassUses(const program::Program& program, const program::Class& type, const Subtypes& subtypes,
                     const Services& services) {
    if (type.methods().empty()) return;
    first_method_ = type.methods().front().id;
    Scanner scanner(*this, program, type, subtypes);
    for (const program::Method& method : type.methods()) scanner.scan(method);
    if (scanner.saw_reflection()) {
        reflection_ = follow_reflection(program, type, services);
        for (const ReflectiveUse& use : reflection_.uses) scanner.add(use);
        std::ranges::stable_sort(uses_, {}, &Use::at);
    }
    assign_roles(type);
    find_holders(type);
}

std::span<const Use> ClassUses::uses_in(MethodId method) const {
    const auto method_of = [](const Use& use) { return use.at.method; };
    return {std::ranges::lower_bound(uses_, method, {}, method_of),
            std::ranges::upper_bound(uses_, method, {}, method_of)};
}

void ClassUses::assign_roles(const program::Class& type) {
    roles_.reserve(type.methods().size());
    for (const program::Method& method : type.methods()) {
        roles_.push_back(is_scaffolding(method) ? Role::scaffolding
                         : is_forwarder(method) ? Role::forwarder
                                                : Role::ordinary);
    }
    for (const Use& use : uses_) {
        const program::Method* target = use.symbol->method;
        if (use.means != Means::handle || target == nullptr || target->owner != &type) continue;
        if (role(use.at.method) != Role::scaffolding && is_lambda_body(*target))
            roles_[local(target->id).index()] = Role::lambda_body;
    }
}

void ClassUses::find_holders(const program::Class& type) {
    std::vector<std::pair<LocalId, MethodId>> held;
    std::vector<MethodId> last_holder(roles_.size());
    for (const program::Method& holder : type.methods()) {
        if (role(holder.id) != Role::ordinary) continue;
        std::size_t next = held.size();
        held.emplace_back(local(holder.id), holder.id);
        for (; next < held.size(); ++next) {
            for (const Use& use : uses_in(type.methods()[held[next].first.index()].id)) {
                const program::Method* body = use.symbol->method;
                if (body == nullptr || body->owner != &type || role(body->id) != Role::lambda_body) continue;
                if (std::exchange(last_holder[local(body->id).index()], holder.id) != holder.id) {
                    held.emplace_back(local(body->id), holder.id);
                }
            }
        }
    }
    // A body that only itself or a forwarder makes would otherwise be lost with its calls.
    for (const program::Method& body : type.methods()) {
        if (role(body.id) == Role::lambda_body && !last_holder[local(body.id).index()])
            held.emplace_back(local(body.id), body.id);
    }
    holders_ = {roles_.size(), [&](const auto& add) {
                    for (const auto& [method, holder] : held) add(method, holder);
                }};
}

}  // namespace fika::callgraph
