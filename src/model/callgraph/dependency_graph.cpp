#include "fika/model/callgraph/dependency_graph.hpp"

#include "fika/input/classfile/descriptor.hpp"
#include "implicit_entries.hpp"
#include "jdk_services.hpp"
#include "open_world.hpp"
#include "reflection_inference.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;

/// What is certain comes first, so that an edge is marked as an assumption only if nothing better explains it.
class DependencyGraphBuilder {
public:
    DependencyGraphBuilder(const program::Program& view, std::span<const Class* const> classes,
                           std::span<const Root> roots, const Context& context)
        : program_(view), classes_(classes), roots_(roots), workers_(context.workers), services_(view, context) {}

    FollowedDependencies run(const CallGraph& project) {
        add_project_classes();
        add_project_code();
        for (const UnresolvedReflection& call : project.unresolved_reflection()) {
            if (std::ranges::binary_search(classes_, call.method->owner->id(), {}, &Class::id)) note_unresolved(call);
        }
        for (std::size_t at = 0; at < roots_.size(); ++at) add_root(NodeId(at), roots_[at]);
        follow_calls();

        rta_.assume(EdgeKind::guess);
        repeat([&] { inference_.apply(); });

        rta_.assume(EdgeKind::handed_in);
        admit_handed_in();
        repeat([&] {
            open_world_.follow_fields();
            inference_.apply();
        });

        std::ranges::copy(implicit_entries_.unexplored(graph_), std::back_inserter(spots_));
        rta_.finish();
        graph_.seal();
        return std::move(result_);
    }

private:
    /// Any class of the project can have objects, since its callers can make them.
    void add_project_classes() {
        for (const Class* type : classes_) {
            const Class* topmost = type;
            bool extends_dependency = false;
            for_each_supertype(program_, *type, [&](const Class& supertype) {
                if (supertype.in_project() && !supertype.access().is_interface()) topmost = &supertype;
                extends_dependency = extends_dependency || is_dependency(&supertype);
            });
            if (!extends_dependency) continue;
            rta_.add_receiver(*type);
            subclasses_[topmost].push_back(type);
            // Where only interfaces are a dependency's, no constructor's site leads to the callbacks.
            for (const Method& method : type->methods()) {
                if (method.info->is_constructor()) implicit_entries_.note_object(method, 0, *type);
            }
        }
    }

    /// What the project's code does besides the roots.
    void add_project_code() {
        std::vector<const Method*> methods;
        for (const Class* type : classes_) {
            for (const Method& method : type->methods()) methods.push_back(&method);
        }
        const auto summaries = workers_.map(methods.size(), [&](std::size_t at) {
            MethodSummary all = summarise(program_, *methods[at]);
            std::erase_if(all.blind_spots,
                          [](const BlindSpot& one) { return one.kind != BlindSpot::Kind::reflection; });
            return MethodSummary{.lambdas = std::move(all.lambdas),
                                 .handed_out = std::move(all.handed_out),
                                 .blind_spots = std::move(all.blind_spots),
                                 .provider_loads = std::move(all.provider_loads)};
        });
        for (std::size_t at = 0; at < methods.size(); ++at) add_project_method(*methods[at], summaries[at]);
    }

    void add_project_method(const Method& method, const MethodSummary& summary) {
        for (const Lambda& lambda : summary.lambdas) {
            rta_.add_receiver(*lambda.type);
            implicit_entries_.note_object(method, lambda.offset, *lambda.type);
        }
        for (const Mention& mention : summary.handed_out) implicit_entries_.note(method, mention);
        std::ranges::copy(summary.blind_spots, std::back_inserter(spots_));
        for (const auto& [offset, loader] : summary.provider_loads) {
            for (const Class* provider : providers_loaded_by(loader, program_, services_, rta_))
                spots_.push_back({BlindSpot::Kind::jdk_service, &method, offset, {provider->name()}});
        }
    }

    void add_root(NodeId node, const Root& root) {
        if (!root.action) return;
        const DependencyEdge from{node, root.action->offset};
        rta_.perform(node, *root.action);
        if (root.entered != nullptr) rta_.call(from, *root.entered);
        if (root.created == nullptr) return;
        if (!root.created->in_project()) return rta_.create(from, *root.created);
        for (const Class* subclass : subclasses_[root.created]) rta_.create(from, *subclass);
    }

    void admit_handed_in() {
        const auto handed_in =
            workers_.map(classes_.size(), [&](std::size_t at) { return handed_in_types(program_, *classes_[at]); });
        for (const auto& types : handed_in) {
            for (const Class* type : types) open_world_.admit(*type);
        }
        follow_calls();
        // The project calls a method on an object that nothing in sight makes, so it comes from somewhere else.
        for_each_root_call([&](const DependencyEdge&, const Action& action) {
            const bool has_receiver = !action.method->access().is_static() && !action.method->info->is_constructor();
            if (has_receiver && is_dependency(action.type) && !rta_.has_receiver_below(*action.type))
                open_world_.admit(*action.type);
        });
        for_each_root_call([&](const DependencyEdge& from, const Action& action) {
            if (action.method->is_virtual()) open_world_.pass_on(from, *action.type);
            for (const classfile::Type type : classfile::parse_method_type(action.method->descriptor()).parameters) {
                if (const Class* argument = program_.find(type.class_name())) open_world_.pass_on(from, *argument);
            }
        });
    }

    template <typename Visit>
    void for_each_root_call(const Visit& visit) {
        for (std::size_t at = 0; at < roots_.size(); ++at) {
            const std::optional<Action>& action = roots_[at].action;
            if (action && action->method != nullptr) visit(DependencyEdge{NodeId(at), action->offset}, *action);
        }
    }

    /// Alternates `assume` with following calls, until it reaches nothing new.
    template <typename Assume>
    void repeat(const Assume& assume) {
        follow_calls();
        for (assume(); !rta_.has_followed_all(); assume()) follow_calls();
    }

    void follow_calls() {
        rta_.follow([&](const Method& method, MethodSummary& summary) {
            if (summary.uses_reflection) add_reflection(method, summary);
            add_providers(method, summary);
            add_method(method, summary);
        });
    }

    void add_method(const Method& method, const MethodSummary& summary) {
        const NodeId node = graph_.find(method);
        if (method.access().is_static() || method.info->is_constructor()) rta_.initialise({node}, *method.owner);
        for (const Lambda& lambda : summary.lambdas) {
            // A lambda has no constructor that would run the initialisers.
            for (const Method* initialiser : initialisers_of_object(program_, *lambda.type))
                graph_.connect({node, lambda.offset, EdgeKind::initialisation}, *initialiser);
            rta_.create({node, lambda.offset}, *lambda.type);
        }
        for (const Mention& mention : summary.handed_out) {
            // `EnumSet`, `EnumMap` and `Enum.valueOf` get the constants through `values`, which is a callback.
            if (mention.kind == Mention::Kind::literal && mention.type->access().is_enum())
                rta_.create({node, mention.offset}, *mention.type);
            implicit_entries_.note(method, mention);
        }
        for (const Action& action : summary.actions) rta_.perform(node, action);
        inference_.note(node, method, summary);
        open_world_.note(node, summary);
        std::ranges::copy(summary.blind_spots, std::back_inserter(spots_));
    }

    void add_providers(const Method& method, MethodSummary& summary) {
        for (const auto& [offset, loader] : summary.provider_loads) {
            for (const Class* provider : providers_loaded_by(loader, program_, services_, rta_))
                summary.add(program_, method, offset, Operation::call, Means::look_up,
                            {provider->name(), "<init>", "()V"});
        }
    }

    void add_reflection(const Method& method, MethodSummary& summary) {
        const Class& type = *method.owner;
        // Constants flow through fields, so one damaged method leaves the reflection of its whole class unknown.
        const auto [known, added] = reflection_.try_emplace(&type);
        if (added && std::ranges::all_of(type.methods(), is_readable))
            known.value() = &result_.reflection.emplace_front(follow_reflection(program_, type, services_));
        if (known->second == nullptr) return spots_.push_back({BlindSpot::Kind::unreadable, &method});
        for (const ReflectiveUse& use : known->second->uses) {
            if (use.method != &method) continue;
            summary.add(program_, method, use.offset, use.operation, use.means, {use.owner, use.name, use.descriptor});
        }
        for (const UnresolvedReflection& call : known->second->unresolved) {
            if (call.method == &method) note_unresolved(call);
        }
    }

    void note_unresolved(const UnresolvedReflection& call) {
        spots_.push_back({BlindSpot::Kind::reflection, call.method, call.offset, call.api});
        inference_.note(call);
    }

    const program::Program& program_;
    std::span<const Class* const> classes_;
    std::span<const Root> roots_;
    const Workers& workers_;
    Services services_;

    FollowedDependencies result_{DependencyGraph(roots_.size())};
    DependencyGraph& graph_ = result_.graph;
    std::vector<BlindSpot>& spots_ = result_.blind_spots;
    RapidTypeAnalysis rta_{program_, graph_, workers_};
    ReflectionInference inference_{program_, graph_, rta_, services_};
    OpenWorld open_world_{program_, graph_, rta_};
    ImplicitEntries implicit_entries_{program_};

    /// For a project class that directly extends a dependency's, itself and its subclasses.
    HashMap<const Class*, std::vector<const Class*>> subclasses_;
    HashMap<const Class*, const Reflection*> reflection_;
};

}  // namespace

FollowedDependencies follow_dependencies(const CallGraph& project, const program::Program& view,
                                         std::span<const Class* const> classes, std::span<const Root> roots,
                                         const Context& context) {
    return DependencyGraphBuilder(view, classes, roots, context).run(project);
}

}  // namespace fika::callgraph
