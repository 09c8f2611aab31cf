#include "explore.hpp"

#include "fika/input/classfile/descriptor.hpp"
#include "guesses.hpp"
#include "handed_in.hpp"
#include "jdk_services.hpp"
#include "side_doors.hpp"
#include "site_actions.hpp"
#include "strangers.hpp"

namespace fika::library {
namespace {

using program::Class;
using program::Method;
using reach::SiteId;

/// Code is read on all threads, a wave of newly reached methods at a time, and joined to the graph in their order.
/// What is certain comes first, so that an edge is marked as an assumption only if nothing better explains it.
class Explorer {
public:
    Explorer(const callgraph::CallGraph& project, const reach::Sites& sites, const Context& context)
        : project_(project),
          program_(project.program()),
          sites_(sites),
          workers_(context.workers),
          services_(program_, context),
          subtypes_(program_, workers_),
          result_{Graph(sites.size()), {}, IdVector<SiteId, const Method*>(sites.size())},
          linker_(program_, graph_),
          guesses_(graph_, linker_, subtypes_, program_, services_),
          strangers_(graph_, linker_, subtypes_, program_),
          side_doors_(program_) {}

    Exploration run() {
        add_project_classes();
        add_project_code();
        add_sites();
        follow_calls();

        linker_.assume(Link::guess);
        repeat([&] { guesses_.apply(); });

        linker_.assume(Link::handed_in);
        admit_strangers();
        repeat([&] {
            strangers_.follow_fields();
            guesses_.apply();
        });

        spots_.jdk_entries = side_doors_.unexplored(graph_);
        linker_.receivers().finish();
        graph_.seal();
        return std::move(result_);
    }

private:
    /// Any class of the project can have objects, since its callers can make them.
    void add_project_classes() {
        for (const Class* type : program_.classes()) {
            const Class* topmost = type;
            bool extends_dependency = false;
            for_each_supertype(program_, *type, [&](const Class& supertype) {
                if (supertype.in_project() && !supertype.access().is_interface()) topmost = &supertype;
                extends_dependency = extends_dependency || is_dependency(&supertype);
            });
            if (!extends_dependency) continue;
            linker_.receivers().add(*type, Link::dispatch);
            heirs_[topmost].push_back(type);
            // Where only interfaces are a dependency's, no constructor's site leads to the callbacks.
            for (const Method& method : type->methods()) {
                if (method.info->is_constructor()) side_doors_.note_object(method, 0, *type);
            }
        }
    }

    /// What the project's code does besides its sites.
    void add_project_code() {
        const auto scans = workers_.map(program_.method_count(), [&](std::size_t at) {
            Scan scan = scan_method(program_, program_[program::MethodId(at)]);
            return Scan{.lambdas = std::move(scan.lambdas),
                        .handed_out = std::move(scan.handed_out),
                        .deserialisations = std::move(scan.deserialisations),
                        .provider_loads = std::move(scan.provider_loads)};
        });
        for (std::size_t at = 0; at < scans.size(); ++at) {
            const Method& method = program_[program::MethodId(at)];
            for (const Lambda& lambda : scans[at].lambdas) {
                linker_.receivers().add(*lambda.type, Link::dispatch);
                side_doors_.note_object(method, lambda.offset, *lambda.type);
            }
            for (const Mention& mention : scans[at].handed_out) side_doors_.note(method, mention);
            append(spots_.reflection, scans[at].deserialisations);
            for (const auto& [offset, loader] : scans[at].provider_loads) {
                for (const Class* provider : providers_loaded_by(loader, program_, services_, subtypes_))
                    spots_.jdk_services.push_back({&method, offset, provider->name()});
            }
        }
        for (const callgraph::UnresolvedReflection& call : project_.unresolved_reflection()) note_unresolved(call);
    }

    void add_sites() {
        site_scans_ = workers_.map(sites_.size(), [&](std::size_t at) {
            const reach::Site& site = sites_[SiteId(at)];
            Scan scan = scan_site(project_, site);
            if (site.is_covered() && !scan.actions.empty())
                result_.executed[SiteId(at)] = method_run_by(program_, site, scan.actions.front());
            return scan;
        });
        for (std::size_t at = 0; at < sites_.size(); ++at) {
            append(spots_.broken_references, site_scans_[at].broken);
            for (const Action& action : site_scans_[at].actions) add_site(SiteId(at), action);
        }
    }

    void add_site(SiteId id, const Action& action) {
        const reach::Site& site = sites_[id];
        const Source from{Graph::node_of(id), action.offset};
        linker_.perform(from.node, action);
        if (result_.executed[id] != nullptr) linker_.call(from, *result_.executed[id]);
        if (calls_super_constructor(program_, site)) {
            for (const Class* heir : heirs_[program_[site.at().method].owner]) linker_.create(from, *heir);
        } else if (site.kind == reach::SiteKind::constructor) {
            linker_.create(from, *action.type);
        }
    }

    void admit_strangers() {
        const auto classes = program_.classes();
        const auto handed_in =
            workers_.map(classes.size(), [&](std::size_t at) { return handed_in_types(program_, *classes[at]); });
        for (const auto& types : handed_in) {
            for (const Class* type : types) strangers_.admit(*type);
        }
        follow_calls();
        // The project calls a method on an object that nothing in sight makes, so it comes from somewhere else.
        for_each_call_site([&](const Source&, const Action& action) {
            const bool has_receiver = !action.method->access().is_static() && !action.method->info->is_constructor();
            if (has_receiver && is_dependency(action.type) && !linker_.receivers().has_subtype_of(*action.type))
                strangers_.admit(*action.type);
        });
        for_each_call_site([&](const Source& from, const Action& action) {
            if (action.method->is_virtual()) strangers_.pass_on(from, *action.type);
            for (const classfile::Type type : classfile::parse_method_type(action.method->descriptor()).parameters) {
                if (const Class* argument = program_.find(type.class_name())) strangers_.pass_on(from, *argument);
            }
        });
    }

    template <typename Visit>
    void for_each_call_site(const Visit& visit) {
        for (std::size_t at = 0; at < sites_.size(); ++at) {
            for (const Action& action : site_scans_[at].actions) {
                if (action.method != nullptr) visit(Source{Graph::node_of(SiteId(at)), action.offset}, action);
            }
        }
    }

    /// Alternates `assume` with following calls, until it reaches nothing new.
    template <typename Assume>
    void repeat(const Assume& assume) {
        follow_calls();
        for (assume(); followed_ < graph_.size(); assume()) follow_calls();
    }

    void follow_calls() {
        while (followed_ < graph_.size()) {
            std::vector<const Method*> wave;
            for (; followed_ < graph_.size(); ++followed_) {
                if (const Method* method = graph_.method_at(NodeId(followed_))) wave.push_back(method);
            }
            std::vector<Scan> scans =
                workers_.map(wave.size(), [&](std::size_t at) { return scan_method(program_, *wave[at]); });
            for (std::size_t at = 0; at < wave.size(); ++at) {
                if (scans[at].uses_reflection) add_reflection(*wave[at], scans[at]);
                add_providers(*wave[at], scans[at]);
                add_method(*wave[at], scans[at]);
            }
        }
    }

    void add_method(const Method& method, const Scan& scan) {
        const NodeId node = graph_.find(method);
        if (method.access().is_static() || method.info->is_constructor()) linker_.initialise({node}, *method.owner);
        for (const Lambda& lambda : scan.lambdas) linker_.create_lambda({node, lambda.offset}, *lambda.type);
        for (const Mention& mention : scan.handed_out) add_handed_out(node, method, mention);
        for (const Action& action : scan.actions) linker_.perform(node, action);
        guesses_.note(node, method, scan);
        strangers_.note(node, scan);

        append(spots_.broken_references, scan.broken);
        append(spots_.reflection, scan.deserialisations);
        if (method.access().is_native()) spots_.native_methods.push_back(&method);
        if (scan.unreadable) spots_.unreadable_methods.push_back(&method);
    }

    void add_handed_out(NodeId node, const Method& method, const Mention& mention) {
        // `EnumSet`, `EnumMap` and `Enum.valueOf` get the constants through `values`, which is a callback.
        if (mention.kind == Mention::Kind::literal && mention.type->access().is_enum())
            linker_.create({node, mention.offset}, *mention.type);
        side_doors_.note(method, mention);
    }

    void add_providers(const Method& method, Scan& scan) const {
        for (const auto& [offset, loader] : scan.provider_loads) {
            for (const Class* provider : providers_loaded_by(loader, program_, services_, subtypes_)) {
                scan.add(program_, method, offset, callgraph::Operation::call, callgraph::Means::look_up,
                         {provider->name(), "<init>", "()V"});
            }
        }
    }

    void add_reflection(const Method& method, Scan& scan) {
        const Class& type = *method.owner;
        // Constants flow through fields, so one damaged method leaves the reflection of its whole class unknown.
        const auto [known, added] = reflection_.try_emplace(&type);
        if (added && std::ranges::all_of(type.methods(), is_readable))
            known.value() = &result_.reflection.emplace_front(follow_reflection(program_, type, services_));
        if (known->second == nullptr) {
            scan.unreadable = true;
            return;
        }
        for (const callgraph::ReflectiveUse& use : known->second->uses) {
            if (use.method != &method) continue;
            scan.add(program_, method, use.offset, use.operation, use.means, {use.owner, use.name, use.descriptor});
        }
        for (const callgraph::UnresolvedReflection& call : known->second->unresolved) {
            if (call.method == &method) note_unresolved(call);
        }
    }

    void note_unresolved(const callgraph::UnresolvedReflection& call) {
        spots_.reflection.push_back(call);
        guesses_.note(call);
    }

    template <typename Value>
    static void append(std::vector<Value>& to, const std::vector<Value>& values) {
        to.insert(to.end(), values.begin(), values.end());
    }

    const callgraph::CallGraph& project_;
    const program::Program& program_;
    const reach::Sites& sites_;
    const Workers& workers_;
    callgraph::Services services_;
    Subtypes subtypes_;

    Exploration result_;
    Graph& graph_ = result_.graph;
    BlindSpots& spots_ = result_.blind_spots;
    Linker linker_;
    Guesses guesses_;
    Strangers strangers_;
    SideDoors side_doors_;

    std::size_t followed_ = 0;  ///< The nodes below this have had their code read.
    std::vector<Scan> site_scans_;
    /// For a project class that directly extends a dependency's, itself and its subclasses.
    HashMap<const Class*, std::vector<const Class*>> heirs_;
    HashMap<const Class*, const callgraph::Reflection*> reflection_;
};

}  // namespace

Exploration explore(const callgraph::CallGraph& project, const reach::Sites& sites, const Context& context) {
    return Explorer(project, sites, context).run();
}

}  // namespace fika::library
