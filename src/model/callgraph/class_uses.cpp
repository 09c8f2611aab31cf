#include "class_uses.hpp"

#include <algorithm>
#include <utility>

#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/program/resolution.hpp"

namespace fika::callgraph {

using program::MethodId;
using program::Subtypes;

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

    /// Reflection and service loaders can find a class of another module, one that uses this one.
    void add(const ReflectiveUse& use) {
        for (const program::Class* other : program_.namesakes(use.owner)) {
            if (program_.find(use.owner) == nullptr && subtypes_.can_meet(type_.artifact(), *other))
                return Scanner(result_, program_.from(*other), type_, subtypes_).add_from_own_view(use);
        }
        add_from_own_view(use);
    }

private:
    void add_from_own_view(const ReflectiveUse& use) {
        if (const Symbol* symbol = resolve({use.owner, use.name, use.descriptor}, use.operation)) {
            result_.uses_.push_back({{use.method->id, use.offset}, use.operation, use.means, symbol});
        }
    }

    const Symbol* symbol_of(const Reference& reference) {
        std::optional<const Symbol*>& known = resolved_[reference.pool_index];
        if (known) return *known;
        const classfile::ConstantPool& pool = type_.file().pool;
        if (reference.operation == Operation::instantiate) {
            const std::string_view name = pool.class_name(reference.pool_index);
            const program::Class* type = program_.find_in_project(name);
            known =
                type != nullptr ? keep({.named = {name, {}, {}}, .declarer = name, .project_declarer = type}) : nullptr;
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
        const bool overridable = operation == Operation::virtual_call && !named.name.starts_with('<');
        const auto receivers = overridable ? subtypes_.below(named.owner) : std::span<const program::Class* const>();
        // No one else may define a class in java.*, and most calls go there.
        const bool in_jdk = named.owner.starts_with("java/") && program_.find_in_project(named.owner) == nullptr;
        if (in_jdk) {
            saw_reflection_ = saw_reflection_ || is_reflective(named);
            if (receivers.empty()) return nullptr;
        }
        const Symbol symbol = operation == Operation::static_field ? field_symbol(named) : method_symbol(named);
        const bool dispatched = is_dispatched(symbol, receivers);
        if (in_jdk && !dispatched) return nullptr;
        Symbol* kept = keep(symbol);
        if (dispatched) result_.dispatched_.push_back(kept);
        return kept;
    }

    [[nodiscard]] Symbol field_symbol(const classfile::MemberRef& named) const {
        if (named.name == "<clinit>")
            return {named, named.owner, nullptr, false, program_.find_in_project(named.owner)};
        const auto [field, declarer] = resolve_field(program_, named);
        const bool is_constant = field != nullptr && field->constant_value != 0 && field->access.is_final();
        return {named, declarer, nullptr, is_constant, program_.find_in_project(declarer)};
    }

    [[nodiscard]] Symbol method_symbol(const classfile::MemberRef& named) const {
        const auto [method, declarer] = resolve_method(program_, named);
        return {named, declarer, method, false,
                method != nullptr && method->owner->in_project() ? method->owner : nullptr};
    }

    static bool is_dispatched(const Symbol& called, std::span<const program::Class* const> receivers) {
        if (receivers.empty() || called.method == nullptr) return !receivers.empty();
        // The common case: a project class with no subclass that declares the method itself.
        const bool alone = receivers.size() == 1 && called.method->owner == receivers[0];
        return !alone && called.method->is_virtual() && !called.method->access().is_final();
    }

    Symbol* keep(const Symbol& symbol) { return &result_.symbols_.emplace_front(symbol); }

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
    uses_.reserve(type.file().pool.size() / 4);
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
    const auto by_method = [](const Use& one, const Use& other) { return one.at.method < other.at.method; };
    const auto [first, last] = std::equal_range(uses_.begin(), uses_.end(), Use{.at = {method}}, by_method);
    return {first, last};
}

void ClassUses::assign_roles(const program::Class& type) {
    roles_.reserve(type.methods().size());
    for (const program::Method& method : type.methods()) {
        roles_.push_back(is_scaffolding(method) ? Role::scaffolding
                         : is_forwarder(method) ? Role::forwarder
                                                : Role::ordinary);
    }
    std::vector<std::pair<LocalId, program::CodeLocation>> made;
    for (const Use& use : uses_) {
        const program::Method* target = use.symbol->method;
        if (use.means != Means::handle || target == nullptr || target->owner != &type) continue;
        if (role(use.at.method) == Role::scaffolding || !is_lambda_body(*target)) continue;
        roles_[local(target->id).index()] = Role::lambda_body;
        made.emplace_back(local(target->id), use.at);
    }
    makers_ = {roles_.size(), [&](const auto& add) {
                   for (const auto& [body, maker] : made) add(body, maker);
               }};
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
                if (use.symbol->project_declarer != &type || body == nullptr || role(body->id) != Role::lambda_body)
                    continue;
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
