#include "site_actions.hpp"

#include "exact_receiver.hpp"
#include "fika/model/program/resolution.hpp"
#include "linker.hpp"

namespace fika::library {

using callgraph::Operation;

Scan scan_site(const callgraph::CallGraph& graph, const reach::Site& site) {
    const program::Method& method = graph.program()[site.at().method];
    const auto uses = graph.outward_uses(method.owner->id());
    Scan scan;
    for (auto use = std::ranges::lower_bound(uses, site.at(), {}, &callgraph::Use::at);
         use != uses.end() && use->at == site.at(); ++use) {
        // A service loader or an accessor has several uses at one instruction.
        const callgraph::Symbol& symbol = *use->symbol;
        const bool same_class = symbol.named.owner == site.target.owner || symbol.declarer == site.target.owner;
        const bool same_member =
            use->operation == Operation::static_field
                ? site.target.name == "<clinit>"
                : symbol.named.name == site.target.name && symbol.named.descriptor == site.target.descriptor;
        if (!same_class || !same_member) continue;
        scan.add(graph.program(), method, site.at().offset, use->operation, use->means, symbol.named);
        break;
    }
    return scan;
}

bool calls_super_constructor(const program::Program& program, const reach::Site& site) {
    const program::Method& method = program[site.at().method];
    const classfile::ClassFile& file = method.owner->file();
    if (site.kind != reach::SiteKind::constructor || !method.info->is_constructor() ||
        file.super_name != site.target.owner) {
        return false;
    }
    // Each `new` of the superclass is answered by the next call of one of its constructors.
    unsigned unanswered = 0;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.offset == site.at().offset) break;
        if (instruction.opcode == classfile::Opcode::new_) {
            if (file.pool.class_name(instruction.pool_index()) == file.super_name) ++unanswered;
        } else if (instruction.opcode == classfile::Opcode::invokespecial && unanswered > 0) {
            const classfile::MemberRef called = file.pool.member(instruction.pool_index());
            if (called.owner == file.super_name && called.name == "<init>") --unanswered;
        }
    }
    return unanswered == 0;
}

const program::Method* method_run_by(const program::Program& program, const reach::Site& site, const Action& action) {
    if (!is_immediate(action.means)) return nullptr;
    if (action.operation == Operation::static_field) return action.type->class_initialiser();

    const program::Method* method = only_target(program, action);
    if (method == nullptr && action.means == callgraph::Means::instruction) {
        // Any of the copies may be the one that ran.
        const program::Class* receiver = exact_receiver(program, site.at(), action.method->selector());
        const auto agrees = [&](const reach::SiteCopy& copy) {
            return copy.at == site.at() || exact_receiver(program, copy.at, action.method->selector()) == receiver;
        };
        if (receiver != nullptr && std::ranges::all_of(site.copies, agrees))
            method = select_method(program, *receiver, action.method->selector(), action.method);
    }
    return method != nullptr && !method->access().is_abstract() ? method : nullptr;
}

}  // namespace fika::library
