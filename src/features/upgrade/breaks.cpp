#include "fika/features/upgrade/breaks.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/callgraph/method_summary.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "new_code.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

/// A class, and those of its methods that can run.
struct Client {
    const Class* type;
    std::vector<const Method*> methods;
};

/// Links one class against both versions, and keeps the faults that are new.
class BreakFinder {
public:
    BreakFinder(const Versions& versions, const Class& type)
        : versions_(versions),
          before_(versions.before.program),
          after_(versions.after.program),
          type_(type),
          old_(before_, type),
          new_(after_, *after_.find(type.name())) {}

    std::vector<FaultyUse> find(std::span<const Method* const> methods) {
        add(fresh([](const LinkRules& rules) { return rules.declaration(); }), {&type_});
        for (const Method* method : methods) {
            // The table behind a switch catches the error for an enum constant that is gone.
            if (!callgraph::is_scaffolding(*method)) scan(*method);
        }
        return std::move(found_);
    }

private:
    void scan(const Method& method) {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (!has_pool_operand(instruction.opcode)) continue;
            add(faults_of(instruction.opcode, instruction.pool_index()), method, instruction);
        }
        for (const classfile::Handler& handler : method.code().handlers()) {
            if (handler.catch_type == 0) continue;
            add(faults_of(classfile::Opcode::checkcast, handler.catch_type), {&type_, &method, handler.target});
        }
        for (const Conversion& conversion : find_conversions(method)) {
            if (conversion.actual.starts_with("java/")) continue;
            add(fresh([&](const LinkRules& rules) { return rules.conversion(conversion); }), method,
                conversion.instruction);
        }
    }

    const LinkFaults& faults_of(classfile::Opcode opcode, std::uint16_t index) {
        const auto [known, added] =
            linked_.try_emplace(std::uint32_t{index} << 8U | static_cast<std::uint32_t>(opcode));
        if (added) known.value() = fresh([&](const LinkRules& rules) { return rules.instruction(opcode, index); });
        return known->second;
    }

    template <typename Link>
    [[nodiscard]] LinkFaults fresh(const Link& link) const {
        LinkFaults faults = link(new_);
        if (faults.empty()) return faults;
        const LinkFaults known = link(old_);
        std::erase_if(faults, [&](const LinkFault& fault) {
            return std::ranges::any_of(known, [&](const LinkFault& other) { return is_same(fault, other); });
        });
        // Of two defaults in conflict, the one that was there before is not to blame, unless both were.
        if (!std::ranges::all_of(faults, [&](const LinkFault& fault) { return is_old_default(fault); })) {
            std::erase_if(faults, [&](const LinkFault& fault) { return is_old_default(fault); });
        }
        for (LinkFault& fault : faults) explain(fault);
        return faults;
    }

    /// A method that a class already lacked may have moved to another supertype.
    static bool is_same(const LinkFault& one, const LinkFault& other) {
        const auto key = [](const LinkFault& fault) {
            const MemberRef& subject = fault.subject;
            return std::tuple(fault.kind, subject.name.empty() ? subject.owner : "", subject.name, subject.descriptor);
        };
        return key(one) == key(other);
    }

    [[nodiscard]] bool is_old_default(const LinkFault& fault) const {
        if (fault.kind != BreakKind::conflicting_defaults) return false;
        const Method* method = resolve_method(before_, fault.subject).member;
        return method != nullptr && !method->access().is_abstract();
    }

    /// Names a member by the class that declared it, and looks for the cause behind one that is gone.
    void explain(LinkFault& fault) const {
        if (fault.subject.name.empty() || fault.kind >= BreakKind::unimplemented_method) return;
        const auto [old, declarer] = link_target(before_, fault.subject);
        if (old == nullptr) return;
        const MemberRef declared{declarer, fault.subject.name, fault.subject.descriptor};
        if (fault.kind != BreakKind::method_removed && fault.kind != BreakKind::field_removed) {
            fault.subject = declared;
            return;
        }
        const std::string_view missing = link_target(after_, fault.subject).owner;
        const Class* lost = missing.empty() ? nullptr : before_.find(missing);
        if (lost != nullptr && versions_.before.holds(*lost)) {
            fault = {BreakKind::class_removed, {missing}};
            return;
        }
        if (has_other_type(fault.subject)) fault.kind = BreakKind::descriptor_changed;
        // Where the member is still there, it is the named class that no longer inherits it.
        if (link_target(after_, declared).member == nullptr) fault.subject = declared;
    }

    /// Whether the new version has the field with another type, or the method with another result.
    [[nodiscard]] bool has_other_type(const MemberRef& ref) const {
        const auto matches = [&](const classfile::Member& member) {
            return member.name == ref.name && !member.access.is_private() &&
                   before_last(member.descriptor, ')') == before_last(ref.descriptor, ')');
        };
        const auto declares = [&](const Class* type) {
            return ref.descriptor.starts_with('(') ? std::ranges::any_of(type->file().methods, matches)
                                                   : std::ranges::any_of(type->file().fields, matches);
        };
        const program::Lineage& lineage = after_.lineage(*after_.find(ref.owner));
        return ref.name != "<init>" &&
               (std::ranges::any_of(lineage.classes, declares) || std::ranges::any_of(lineage.interfaces, declares));
    }

    void add(const LinkFaults& faults, const BrokenUse& use) {
        for (const LinkFault& fault : faults) found_.push_back({fault, use});
    }

    void add(const LinkFaults& faults, const Method& method, const classfile::Instruction& instruction) {
        for (const LinkFault& fault : faults) {
            found_.push_back({fault, {&type_, &method, instruction.offset, called_by(instruction, fault)}});
        }
    }

    /// The library's method that cannot be called because of the fault.
    [[nodiscard]] std::optional<MemberRef> called_by(const classfile::Instruction& instruction,
                                                     const LinkFault& fault) const {
        if (fault.kind >= BreakKind::unimplemented_method) return std::nullopt;
        if (fault.subject.descriptor.starts_with('(')) return fault.subject;
        const auto reference = callgraph::reference_of(type_.file(), instruction);
        if (!reference || reference->operation > callgraph::Operation::virtual_call) return std::nullopt;
        const MemberRef named = type_.file().pool.member(reference->pool_index);
        const Method* method = resolve_method(before_, named).member;
        if (method == nullptr || !versions_.before.holds(*method->owner)) return std::nullopt;
        if (method->owner->name() == fault.subject.owner) return method->ref();
        return named.owner == fault.subject.owner ? std::optional(named) : std::nullopt;
    }

    const Versions& versions_;
    const program::Program& before_;
    const program::Program& after_;
    const Class& type_;
    const LinkRules old_;
    const LinkRules new_;
    HashMap<std::uint32_t, LinkFaults> linked_;
    std::vector<FaultyUse> found_;
};

/// The methods of other dependencies that either version reaches, as the program before the upgrade has them.
std::vector<const Method*> reached_by_either(const Versions& versions, const reach::LibraryReach& reach,
                                             std::span<const Method* const> after) {
    std::vector<const Method*> methods(reach.methods().begin(), reach.methods().end());
    for (const Method* method : after) {
        const Class* type =
            versions.after.holds(*method->owner) ? nullptr : versions.before.program.find(method->owner->name());
        const Method* same = type != nullptr && !type->in_project() ? type->find_method(method->selector()) : nullptr;
        if (same != nullptr && !reach.reaches(*same) && callgraph::is_readable(*same)) methods.push_back(same);
    }
    std::ranges::sort(methods, {}, &Method::ref);
    return methods;
}

std::vector<Client> clients_of(const Versions& versions, std::span<const Class* const> project,
                               std::span<const Method* const> reached) {
    std::vector<Client> clients;
    for (const Class* type : project) {
        Client& client = clients.emplace_back(Client{type, {}});
        for (const Method& method : type->methods()) client.methods.push_back(&method);
    }
    for (const Method* method : reached) {
        if (versions.before.holds(*method->owner)) continue;
        if (clients.empty() || clients.back().type != method->owner) clients.push_back({method->owner, {}});
        clients.back().methods.push_back(method);
    }
    return clients;
}

std::vector<FaultyUse> link_client(const Versions& versions, const Client& client, Diagnostics& diagnostics) {
    // The new version can take the place of a class that another jar supplied.
    const Class* successor = versions.after.program.find(client.type->name());
    if (successor == nullptr || successor->origin() != client.type->origin() ||
        versions.after.program[successor->artifact()].root.location() !=
            versions.before.program[client.type->artifact()].root.location()) {
        return {};
    }
    try {
        return BreakFinder(versions, *client.type).find(client.methods);
    } catch (const FormatError& error) {
        diagnostics.add(
            "unlinked-class", replaced(client.type->name(), '/', '.'),
            fmt::format("it or a class that it uses is malformed ({}), so its breaks are not known", error.what()));
        return {};
    }
}

}  // namespace

std::vector<FaultyUse> find_breaks(const Versions& versions, const reach::LibraryReach& reach, const Context& context) {
    const std::vector<const Method*> after = reached_after(versions, reach, context.workers);
    const std::vector<Client> clients =
        clients_of(versions, reach.class_path().classes, reached_by_either(versions, reach, after));
    auto by_client = context.workers.map(
        clients.size(), [&](std::size_t at) { return link_client(versions, clients[at], context.diagnostics); });
    by_client.push_back(link_new_code(versions, after, context));

    std::vector<FaultyUse> all;
    for (const std::vector<FaultyUse>& found : by_client) all.insert(all.end(), found.begin(), found.end());
    std::ranges::stable_sort(all, {},
                             [](const FaultyUse& one) { return std::pair(one.fault.subject, one.fault.kind); });
    return all;
}

}  // namespace fika::upgrade
