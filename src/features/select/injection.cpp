#include "annotations.hpp"
#include "expressions.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "statements.hpp"
#include "wiring.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

constexpr std::string_view injecting_names[] = {"Inject",    "Autowired", "Resource", "EJB",
                                                "Reference", "Bean",      "Provides", "Produces"};

bool is_live(const Annotation& annotation) {
    return !is_inert_annotation(annotation.type) && !annotation.type.starts_with("org/junit/");
}

bool injects(const Annotations& annotations) {
    return std::ranges::any_of(
        annotations, [](const Annotation& one) { return is_one_of(after_last(one.type, '/'), injecting_names); });
}

class InjectionWirer {
public:
    explicit InjectionWirer(Wiring& wiring) : wiring_(wiring), graph_(wiring.graph) {}

    void run() {
        bool has_container = !wiring_.handlers.empty();
        for (const Class* type : wiring_.program.classes()) {
            if (wiring_.traits(*type).has(Trait::annotated)) wire_injection_points(*type);
            if (!starts_container(*type)) continue;
            graph_.link(Graph::type(*type), wiring_.container, Via::container);
            has_container = true;
        }
        if (!has_container) return;
        for (const Class* type : wiring_.program.classes()) {
            for_each_utf8(type->file().pool, [&](std::string_view text) {
                for (std::string& member : members_in_expressions(text)) wiring_.evaluated.insert(std::move(member));
            });
        }
        for (const Class* type : wiring_.program.classes()) {
            if (is_component(*type)) wire_component(*type);
        }
        for (const Change& change : wiring_.scope.changes) {
            const bool is_in_test = change.owner != nullptr && wiring_.test_class(*change.owner) != nullptr;
            if (change.rewires && !is_in_test) graph_.link(wiring_.container, wiring_.node_of(change), Via::container);
        }
    }

private:
    /// A library can hide that in a base class or an annotation of its own.
    [[nodiscard]] bool starts_container(const Class& type) const {
        if (wiring_.traits(type).has(Trait::starts_container)) return true;
        if (wiring_.test_class(type) == nullptr) return false;
        return std::ranges::any_of(wiring_.program.lineage(type).classes, [&](const Class* owner) {
            const Annotations annotations = annotations_of(*owner);
            if (std::ranges::none_of(annotations, is_live)) return confers(owner->name(), Trait::starts_container);
            return std::ranges::any_of(with_meta(wiring_.program, annotations), [](const Annotation& one) {
                return confers(one.type, Trait::starts_container);
            });
        });
    }

    [[nodiscard]] bool is_component(const Class& type) const {
        if (type.access().is_annotation() || source::is_local(type)) return false;
        if (wiring_.test_class(type) != nullptr || (wiring_.is_test_side(type) && starts_container(type))) return false;
        return std::ranges::any_of(lineage_of(wiring_.program, type), [&](const Class* owner) {
            if (owner->name().starts_with("org/springframework/data/")) return true;
            if (!owner->in_project()) return false;
            return std::ranges::any_of(annotations_of(*owner), is_live) ||
                   std::ranges::any_of(owner->file().interfaces,
                                       [](auto name) { return name.starts_with("org/springframework/data/"); });
        });
    }

    /// Starting an application runs little of a plain component. One that the framework calls may serve any request.
    void wire_component(const Class& type) {
        const auto is_called = [&](const Method& method) {
            const bool is_factory =
                find_annotation(annotations_of(method), "org/springframework/context/annotation/Bean") != nullptr;
            return graph_.duty(method) == Duty::none && is_called_by_annotation(method) &&
                   (is_factory || !injects(annotations_of(method)));
        };
        if (type.access().is_interface()) {
            graph_.link(wiring_.container, graph_.members(type), Via::container, Level::methods);
        } else if (std::ranges::any_of(type.methods(), is_called) ||
                   !callbacks_of(wiring_.program, type, false).empty()) {
            wiring_.link_instance(wiring_.container, type, Via::container);
        } else {
            wiring_.link_instance(wiring_.container, type, Via::container, Level::methods);
        }
        // Properties are bound, and expressions evaluated, by reflection. So what no code calls, the framework may.
        const bool is_bound = std::ranges::any_of(
            annotations_of(type), [](const Annotation& one) { return one.type.ends_with("Properties"); });
        for (const Method& method : type.methods()) {
            const bool is_open =
                method.access().is_public() && method.is_virtual() && graph_.duty(method) == Duty::none;
            const bool is_evaluated =
                wiring_.evaluated.contains(method.name()) || wiring_.evaluated.contains(property_of(method.name()));
            if (is_open && (is_bound || is_evaluated || !has_main_caller(method)))
                graph_.link(wiring_.container, graph_.method(method.id), Via::reflection, Level::methods);
        }
    }

    [[nodiscard]] bool has_main_caller(const Method& method) const {
        const auto is_in_main = [&](const callgraph::Edge& edge) {
            return !wiring_.is_test_side(*wiring_.program[edge.caller].owner);
        };
        return std::ranges::any_of(wiring_.calls.callers(method.id), is_in_main) ||
               std::ranges::any_of(wiring_.calls.groups_of(method.id), [&](callgraph::GroupId group) {
                   return std::ranges::any_of(wiring_.calls.callers(group), is_in_main);
               });
    }

    void wire_injection_points(const Class& type) {
        const bool is_managed = std::ranges::any_of(annotations_of(type), is_live);
        for (const classfile::FieldInfo& field : type.file().fields) {
            if (std::ranges::any_of(annotations_of(type, field.attributes), is_live)) wire_member(type, field);
        }
        for (const Method& method : type.methods()) {
            if (graph_.duty(method) == Duty::test && method.descriptor().starts_with("()")) continue;
            if ((is_managed && method.info->is_constructor()) || injects(annotations_of(method)))
                wire_member(type, *method.info);
        }
        // A mapper, a repository or a JSON type gets its implementations from a generator or a library.
        if (!type.access().is_abstract() || type.access().is_annotation() || wiring_.is_test_side(type)) return;
        const auto is_for_tools = [](std::string_view descriptor) {
            return contains(descriptor, "org/mapstruct/") || contains(descriptor, "org/immutables/");
        };
        if (is_managed || std::ranges::any_of(annotation_types(type.file().pool, type.file().attributes), is_for_tools))
            graph_.link(Graph::type(type), wiring_.subtypes_of(type.name(), false), Via::injection);
    }

    void wire_member(const Class& type, const classfile::Member& member) {
        for (const std::string_view name : classes_in_signature(type, member)) {
            if (name.starts_with("java/lang/") && name != "java/lang/Runnable") continue;
            if (before_last(name, '/') == "java/util") continue;
            graph_.link(Graph::type(type), wiring_.subtypes_of(name, wiring_.is_test_side(type)), Via::injection);
        }
    }

    Wiring& wiring_;
    Graph& graph_;
};

}  // namespace

void wire_injection(Wiring& wiring) { InjectionWirer(wiring).run(); }

}  // namespace fika::select
