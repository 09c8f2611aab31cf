#include "fika/model/callgraph/callbacks.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "resources.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

/// Whether a container could heed the annotation.
bool is_heeded(const Annotation& annotation) {
    return !means(annotation.type, Meaning::inert_annotation) && !means(annotation.type, Meaning::own_injection);
}

/// CDI and Spring find these in a class that has no annotation itself.
bool serves_container(const Method& method) {
    const Annotations annotations = annotations_of(method);
    return has_any(annotations, Meaning::observes) || has_any(annotations, Meaning::bean_factory);
}

class InjectionFinder {
public:
    explicit InjectionFinder(Dependences& deps) : deps_(deps), graph_(deps.graph) {}

    void run() {
        bool has_container = !deps_.handlers.empty();
        for (const Class* type : deps_.program.classes()) {
            if (deps_.traits(*type).has(Trait::annotated)) link_injection_points(*type);
            if (!starts_container(*type)) continue;
            graph_.link(Graph::type(*type), deps_.container, Via::container);
            has_container = true;
        }
        if (!has_container) return;
        for (const Class* type : deps_.program.classes()) {
            for_each_utf8(type->file().pool, [&](std::string_view text) {
                for (std::string& member : members_in_expressions(text)) deps_.evaluated.insert(std::move(member));
            });
        }
        for (const Class* type : deps_.program.classes()) {
            if (is_component(*type)) link_component(*type);
        }
        for (const Change& change : deps_.scope.changes) {
            const bool is_in_test = change.owner != nullptr && deps_.test_class(*change.owner) != nullptr;
            if (change.changes_metadata && !is_in_test)
                graph_.link(deps_.container, deps_.node_of(change), Via::container);
        }
    }

private:
    /// A library can hide that in a base class or an annotation of its own.
    [[nodiscard]] bool starts_container(const Class& type) const {
        if (deps_.traits(type).has(Trait::starts_container)) return true;
        if (deps_.test_class(type) == nullptr) return false;
        return std::ranges::any_of(deps_.program.lineage(type).classes, [&](const Class* owner) {
            const Annotations annotations = annotations_of(*owner);
            if (std::ranges::none_of(annotations, is_heeded)) return means(owner->name(), Meaning::starts_container);
            return has_any(frameworks::with_meta(deps_.program.from(type), annotations), Meaning::starts_container);
        });
    }

    [[nodiscard]] bool is_component(const Class& type) const {
        if (type.access().is_annotation() || source::is_local(type)) return false;
        if (deps_.test_class(type) != nullptr || (deps_.is_test_side(type) && starts_container(type))) return false;
        return std::ranges::any_of(lineage_of(deps_.program, type), [&](const Class* owner) {
            if (means(owner->name(), Meaning::repository)) return true;
            if (!owner->in_project()) return false;
            return std::ranges::any_of(annotations_of(*owner), is_heeded) ||
                   (deps_.traits(*owner).has(Trait::annotated) &&
                    std::ranges::any_of(owner->methods(), serves_container)) ||
                   std::ranges::any_of(owner->file().interfaces,
                                       [](auto name) { return means(name, Meaning::repository); });
        });
    }

    /// Starting an application runs little of a plain component. One that the framework calls may serve any request.
    void link_component(const Class& type) {
        const auto is_called = [&](const Method& method) {
            const Annotations annotations = annotations_of(method);
            return graph_.kind_of(method) == MethodKind::ordinary && frameworks::is_called_by_annotation(method) &&
                   (has_any(annotations, Meaning::bean_factory) || !has_any(annotations, Meaning::injects));
        };
        if (type.access().is_interface()) {
            graph_.link(deps_.container, graph_.members(type), Via::container, Level::methods);
        } else if (std::ranges::any_of(type.methods(), is_called) ||
                   !callbacks_of(deps_.program.from(type), type, callgraph::Side::project,
                                 {.overrides_jdk = false, .found_by_name = false})
                        .empty()) {
            deps_.link_instance(deps_.container, type, Via::container);
        } else {
            deps_.link_instance(deps_.container, type, Via::container, Level::methods);
        }
        // Properties are bound, and expressions evaluated, by reflection. So what no code calls, the framework may.
        const bool is_bound = has_any(annotations_of(type), Meaning::binds_properties);
        for (const Method& method : type.methods()) {
            const bool is_open =
                method.access().is_public() && method.is_virtual() && graph_.kind_of(method) == MethodKind::ordinary;
            const bool is_evaluated =
                deps_.evaluated.contains(method.name()) || deps_.evaluated.contains(property_of(method.name()));
            if (is_open && (is_bound || is_evaluated || !has_main_caller(method)))
                graph_.link(deps_.container, graph_.method(method.id), Via::reflection, Level::methods);
        }
    }

    [[nodiscard]] bool has_main_caller(const Method& method) const {
        const auto is_in_main = [&](const callgraph::Edge& edge) {
            return !deps_.is_test_side(*deps_.program[edge.caller].owner);
        };
        return std::ranges::any_of(deps_.calls.callers(method.id), is_in_main) ||
               std::ranges::any_of(deps_.calls.groups_of(method.id), [&](callgraph::GroupId group) {
                   return std::ranges::any_of(deps_.calls.callers(group), is_in_main);
               });
    }

    void link_injection_points(const Class& type) {
        const bool is_managed = std::ranges::any_of(annotations_of(type), is_heeded);
        for (const classfile::FieldInfo& field : type.file().fields) {
            if (std::ranges::any_of(annotations_of(type, field.attributes), is_heeded)) link_member(type, field);
        }
        for (const Method& method : type.methods()) {
            if (graph_.kind_of(method) == MethodKind::test && method.descriptor().starts_with("()")) continue;
            if ((is_managed && method.info->is_constructor()) || has_any(annotations_of(method), Meaning::injects))
                link_member(type, *method.info);
        }
        // A mapper, a repository or a JSON type gets its implementations from a generator or a library.
        if (!type.access().is_abstract() || type.access().is_annotation() || deps_.is_test_side(type)) return;
        const auto is_for_tools = [](std::string_view descriptor) {
            return means(descriptor.substr(descriptor.empty() ? 0 : 1), Meaning::generates_subtype);
        };
        if (is_managed || std::ranges::any_of(annotation_types(type.file().pool, type.file().attributes), is_for_tools))
            graph_.link(Graph::type(type), deps_.subtypes_of(type.name(), type, false), Via::injection);
    }

    void link_member(const Class& type, const classfile::Member& member) {
        for (const std::string_view name : classes_in_signature(type, member)) {
            if (name.starts_with("java/lang/") && name != "java/lang/Runnable") continue;
            if (before_last(name, '/') == "java/util") continue;
            graph_.link(Graph::type(type), deps_.subtypes_of(name, type, deps_.is_test_side(type)), Via::injection);
        }
    }

    Dependences& deps_;
    Graph& graph_;
};

}  // namespace

void link_injection(Dependences& deps) { InjectionFinder(deps).run(); }

}  // namespace fika::select
