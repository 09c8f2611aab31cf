#include "fika/model/callgraph/call_graph.hpp"

#include <algorithm>
#include <tuple>

#include "class_uses.hpp"
#include "dispatch.hpp"
#include "fika/model/callgraph/exact_receivers.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;
using program::MethodId;

/// An edge with its end: a method or a group.
struct Link {
    Edge edge;
    MethodId method;
    GroupId group;

    [[nodiscard]] auto ends() const { return std::tuple(edge.caller.index(), method.index(), group.index()); }

    /// Of the edges between the same ends, paths prefer a certain one, then one that a line of source shows.
    [[nodiscard]] auto preference() const {
        return std::tuple(is_dynamic(edge.kind), edge.kind == EdgeKind::initialisation, edge.at, edge.kind);
    }

    bool operator<(const Link& other) const {
        return ends() != other.ends() ? ends() < other.ends() : preference() < other.preference();
    }
};

/// Works out where the uses of one class lead.
class EdgeFinder {
public:
    /// Without `exact`, every virtual call leads to its whole group.
    EdgeFinder(const program::Program& program, std::span<const ClassUses> classes, const Dispatch& dispatch,
               ExactReceivers* exact, const Class& type, std::vector<Use>& outward)
        : program_(program),
          classes_(classes),
          dispatch_(dispatch),
          exact_(exact),
          type_(type),
          own_(classes[type.id().index()]),
          outward_(outward) {}

    std::vector<Link> run() {
        links_.reserve(own_.uses().size());
        for (const Use& use : own_.uses()) {
            if (!own_.holders(use.at.method).empty()) follow(use, 0);
        }
        link_class_initialiser();
        std::sort(links_.begin(), links_.end());
        links_.erase(std::unique(links_.begin(), links_.end(),
                                 [](const Link& a, const Link& b) { return a.ends() == b.ends(); }),
                     links_.end());
        return std::move(links_);
    }

private:
    void follow(const Use& use, unsigned depth) {
        const Symbol& symbol = *use.symbol;
        const Class* declarer = symbol.project_declarer;
        if (declarer == nullptr && !symbol.named.owner.starts_with("java/")) outward_.push_back(use);
        switch (use.operation) {
            case Operation::instantiate:
                if (declarer != nullptr) link(use, EdgeKind::callback, Dispatch::callbacks_of(*declarer));
                break;
            case Operation::static_field:
                // An `assert` reads a field that the compiler made, and is no use of the class in the source.
                if (declarer != nullptr && !symbol.is_constant && symbol.named.name != "$assertionsDisabled")
                    link(use, EdgeKind::static_field, declarer->class_initialiser());
                break;
            case Operation::virtual_call:
            case Operation::call: follow_call(use, declarer != nullptr ? symbol.method : nullptr, depth); break;
        }
    }

    /// `callee` is what the call resolves to, if that is in the project.
    void follow_call(const Use& use, const Method* callee, unsigned depth) {
        const GroupId group = use.operation == Operation::virtual_call ? use.symbol->targets : GroupId();
        const auto targets = group ? dispatch_.members(group) : std::span<const MethodId>();
        const bool only_callee = !group || (callee != nullptr && targets.size() == 1 && targets[0] == callee->id);
        if (!only_callee && !targets.empty()) follow_virtual_call(use, depth);
        if (callee == nullptr) return;

        // With no `new` instruction, the constructor's call stands for it.
        if (callee->info->is_constructor() && use.means != Means::instruction) {
            link(use, EdgeKind::callback, Dispatch::callbacks_of(*callee->owner));
        }
        const ClassUses& theirs = classes_[callee->owner->id().index()];
        if (theirs.role(callee->id) == Role::forwarder && depth < deepest_forwarding) {
            for (const Use& passed : theirs.uses_in(callee->id)) {
                follow({use.at, passed.operation, is_immediate(passed.means) ? use.means : passed.means, passed.symbol},
                       depth + 1);
            }
        } else if (theirs.role(callee->id) == Role::ordinary && only_callee) {
            link(use, EdgeKind::direct, callee);
        }
    }

    void follow_virtual_call(const Use& use, unsigned depth) {
        const classfile::MemberRef& named = use.symbol->named;
        const Class* receiver =
            exact_ != nullptr && depth == 0 ? exact_->at(program_, use.at, {named.name, named.descriptor}) : nullptr;
        if (receiver == nullptr || use.means != Means::instruction)
            return link(use, EdgeKind::dispatch, use.symbol->targets);
        link(use, EdgeKind::direct, dispatch_.target(*receiver, *use.symbol));
    }

    void link_class_initialiser() {
        const Method* initialiser = type_.class_initialiser();
        if (initialiser == nullptr) return;
        for (const Method& method : type_.methods()) {
            const bool initialises = method.access().is_static() || method.info->is_constructor();
            if (initialises && &method != initialiser && own_.role(method.id) == Role::ordinary) {
                links_.push_back({{method.id, {method.id, 0}, EdgeKind::initialisation}, initialiser->id, {}});
            }
        }
    }

    void link(const Use& use, EdgeKind kind, const Method* callee) {
        if (callee != nullptr) add_links(use, kind, callee->id, {});
    }

    void link(const Use& use, EdgeKind kind, GroupId group) {
        if (!dispatch_.members(group).empty()) add_links(use, kind, {}, group);
    }

    void add_links(const Use& use, EdgeKind kind, MethodId method, GroupId group) {
        if (use.means != Means::instruction && kind != EdgeKind::callback) {
            kind = use.means == Means::handle ? EdgeKind::reference : EdgeKind::reflective;
        }
        for (const MethodId holder : own_.holders(use.at.method)) {
            if (holder != method) links_.push_back({{holder, use.at, kind}, method, group});
        }
    }

    const program::Program& program_;
    std::span<const ClassUses> classes_;
    const Dispatch& dispatch_;
    ExactReceivers* exact_;
    const Class& type_;
    const ClassUses& own_;
    std::vector<Use>& outward_;
    std::vector<Link> links_;
};

/// The edges that end in a method, or those that end in a group, by their end.
template <typename End>
Adjacency<End, Edge> edges_by_end(std::size_t ends, const std::vector<std::vector<Link>>& links_by_class,
                                  End Link::*end) {
    return {ends, [&](const auto& add) {
                for (const std::vector<Link>& links : links_by_class) {
                    for (const Link& link : links) {
                        if (link.*end) add(link.*end, link.edge);
                    }
                }
            }};
}

}  // namespace

CallGraph::CallGraph(const program::Program& program, const Context& context, Precision precision)
    : program_(program),
      subtypes_(program::Subtypes::of_project(program, context.workers)),
      outward_uses_(program.classes().size()) {
    const auto types = program.classes();
    const Services services(program, context);
    classes_ = context.workers.map(types.size(), [&](std::size_t at) {
        return ClassUses(program.from(*types[at]), *types[at], subtypes_, services);
    });
    const Dispatch dispatch(program, subtypes_, classes_, precision, context.workers);
    std::vector<ExactReceivers> exact(context.workers.threads());
    std::vector<std::vector<Link>> links(types.size());
    context.workers.for_each(types.size(), [&](std::size_t at, unsigned thread) {
        ExactReceivers* receivers = precision == Precision::rta ? &exact[thread] : nullptr;
        links[at] =
            EdgeFinder(program.from(*types[at]), classes_, dispatch, receivers, *types[at], outward_uses_[at]).run();
    });

    group_count_ = dispatch.size();
    for (const std::vector<Link>& of_class : links) edge_count_ += of_class.size();
    method_callers_ = edges_by_end(program.method_count(), links, &Link::method);
    group_callers_ = edges_by_end(group_count_, links, &Link::group);
    groups_of_ = {program.method_count(), [&](const auto& add) {
                      for (std::size_t at = 0; at < group_count_; ++at) {
                          if (callers(GroupId(at)).empty()) continue;
                          for (const MethodId member : dispatch.members(GroupId(at))) add(member, GroupId(at));
                      }
                  }};
}

CallGraph::~CallGraph() = default;

std::span<const MethodId> CallGraph::holders(MethodId method) const {
    return classes_[program_[method].owner->id().index()].holders(method);
}

std::span<const program::CodeLocation> CallGraph::makers(MethodId body) const {
    return classes_[program_[body].owner->id().index()].makers(body);
}

std::vector<UnresolvedReflection> CallGraph::unresolved_reflection() const {
    std::vector<UnresolvedReflection> all;
    for (const ClassUses& type : classes_) {
        for (const UnresolvedReflection& call : type.reflection().unresolved) {
            if (!type.holders(call.method->id).empty()) all.push_back(call);
        }
    }
    return all;
}

}  // namespace fika::callgraph
