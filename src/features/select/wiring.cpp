#include "wiring.hpp"

#include "annotations.hpp"
#include "fika/model/sourcemap/class_names.hpp"

namespace fika::select {

using program::Class;
using program::Method;

Wiring::Wiring(const callgraph::CallGraph& call_graph, const Scope& changes, const Layout& places,
               const Context& run_context)
    : calls(call_graph),
      program(calls.program()),
      scope(changes),
      layout(places),
      context(run_context),
      graph(calls),
      names(program, scope),
      container(graph.add({.text = "application start-up"})),
      traits_(survey_classes(program, names, context.workers)) {
    for (std::size_t at = 0; at < program.artifact_count(); ++at) {
        const program::Artifact& artifact = program[program::ArtifactId(at)];
        holds_tests_.push_back(artifact.holds_project && layout.holds_tests(artifact));
        may_hold_tests_.push_back(artifact.holds_project && layout.may_hold_tests(artifact));
    }
    for (const Change& change : scope.changes) {
        const Node node = change_nodes.emplace_back(graph.add({.change = &change}));
        for (const Code code : change.touches) graph.link(graph.code(code), node, Via::change);
        for (const Code code : change.baked_into) graph.link(graph.code(code), node, Via::constant);
    }
    for (const Class* type : program.classes()) {
        for (const ClassNames::Named* used : traits(*type).uses)
            graph.link(Graph::type(*type), node_of(*used), Via::use, Level::classes);
        if (traits(*type).has(Trait::lacks_class))
            blind.push_back({graph.members(*type), Doubt::unknown_class, {{type}}});
        if (type->name().ends_with("/package-info")) link_package(*type);
    }
}

/// A package's annotations hold for all its classes, and can name others, as an adapter of JAXB.
void Wiring::link_package(const Class& info) {
    for (const ClassNames::Named& named : names.starting_with(std::string(info.package()) + '/')) {
        if (named.type == nullptr || named.type == &info || named.type->package() != info.package()) continue;
        for (const ClassNames::Named* used : traits(info).uses) {
            if (used->type != &info) graph.link(Graph::type(*named.type), node_of(*used), Via::reflection);
        }
    }
}

bool Wiring::inherits(const Class& type, Trait trait) const {
    const program::Lineage& lineage = program.lineage(type);
    const auto has_it = [&](const Class* one) { return one->in_project() && traits(*one).has(trait); };
    return std::ranges::any_of(lineage.classes, has_it) || std::ranges::any_of(lineage.interfaces, has_it);
}

bool Wiring::is_test_side(const Class& type) const {
    return holds_tests_[type.artifact().index()] ||
           (may_hold_tests(type) && test_class(source::outermost_class(program, type)) != nullptr);
}

const TestClass* Wiring::test_class(const Class& type) const {
    const auto found =
        std::ranges::lower_bound(suite.classes, type.id(), {}, [](const TestClass& test) { return test.type->id(); });
    return found != suite.classes.end() && found->type == &type ? &*found : nullptr;
}

Node Wiring::node_of(const Change& change) const {
    return change_nodes[static_cast<std::size_t>(&change - scope.changes.data())];
}

Node Wiring::node_of(const ClassNames::Named& named) const {
    return named.type != nullptr ? graph.members(*named.type) : node_of(*named.removal);
}

void Wiring::link_instance(Node from, const Class& type, Via via, std::optional<Level> only) {
    if (only != Level::methods) graph.link(from, Graph::type(type), via, Level::classes);
    const auto link = [&](const Method& method) {
        if (graph.duty(method) == Duty::none) graph.link(from, graph.method(method.id), via, Level::methods);
    };
    graph.link(from, Graph::type(type), via, Level::methods);
    std::vector<std::string_view> annotated;
    const std::vector<const Class*> lineage = lineage_of(program, type);
    for (const Class* owner : lineage) {
        if (owner->origin() == program::Origin::platform) continue;
        for (const Method& method : owner->methods()) {
            if (owner == &type && method.info->is_constructor()) link(method);
            const bool has_duty = owner->in_project() && graph.duty(method) != Duty::none;
            if (!has_duty && is_called_by_annotation(method)) annotated.push_back(method.name());
        }
    }
    // An override need not repeat the annotation.
    for (const Class* owner : lineage) {
        if (!owner->in_project()) continue;
        for (const Method& method : owner->methods()) {
            if (is_one_of(method.name(), annotated)) link(method);
        }
    }
    for (const Method* method : callbacks_of(program, type, true)) link(*method);
}

std::span<const Class* const> Wiring::classes_below(std::string_view name) {
    if (subtypes_.empty()) {
        for (const Class* type : program.classes()) {
            if (source::is_local(*type)) continue;
            for (const Class* supertype : lineage_of(program, *type)) subtypes_[supertype->name()].push_back(type);
            const program::Lineage& lineage = program.lineage(*type);
            subtypes_[lineage.missing_superclass].push_back(type);
            for (const std::string_view missing : lineage.missing_interfaces) subtypes_[missing].push_back(type);
        }
    }
    if (const auto* subtypes = lookup(subtypes_, name)) return *subtypes;
    return {};
}

Node Wiring::subtypes_of(std::string_view name, bool with_test_side) {
    const auto [set, is_new] = sets_.try_emplace((with_test_side ? "+<" : "-<") + std::string(name));
    if (!is_new) return set->second;
    const Node node = set->second = graph.add();
    for (const Class* type : classes_below(name)) {
        const bool is_candidate = with_test_side || !is_test_side(*type) || !annotations_of(*type).empty();
        if (is_candidate && test_class(*type) == nullptr) link_instance(node, *type, Via::inheritance);
    }
    link_former_subtypes(node, name, Via::inheritance);
    return node;
}

void Wiring::link_former_subtypes(Node from, std::string_view name, Via via) {
    const std::string_view simple = after_last(after_last(name, '/'), '$');
    const auto was_below = [&](const std::string& word) {
        const auto has_word = [&](const Class* type) { return source::instantiated_name(*type) == word; };
        return word == simple || std::ranges::any_of(classes_below(name), has_word);
    };
    for (const Change& change : scope.changes) {
        if (change.kind == Change::Kind::type && std::ranges::any_of(change.former_header, was_below))
            graph.link(from, node_of(change), via);
    }
}

Node Wiring::classes_starting(const std::string& prefix, bool with_tests) {
    const auto [set, is_new] = sets_.try_emplace((with_tests ? "+*" : "-*") + prefix);
    if (!is_new) return set->second;
    const Node node = set->second = graph.add({.text = replaced(prefix, '/', '.') + '*'});
    for (const ClassNames::Named& named : names.starting_with(prefix)) {
        const bool is_test =
            named.type != nullptr && test_class(source::outermost_class(program, *named.type)) != nullptr;
        if (with_tests || !is_test) graph.link(node, node_of(named), Via::reflection);
    }
    return node;
}

std::vector<const Method*> callbacks_of(const program::Program& program, const Class& type, bool with_jdk) {
    const program::Lineage& lineage = program.lineage(type);
    const bool lacks_supertype =
        !lineage.missing_interfaces.empty() ||
        (!lineage.missing_superclass.empty() && lineage.missing_superclass != "java/lang/Object");
    const std::vector<const Class*> supertypes = lineage_of(program, type);
    std::vector<const Method*> own;
    std::vector<std::string_view> names;  // By name, since a bridge can stand between a method and what it overrides.
    for (const Class* owner : supertypes) {
        if (!owner->in_project()) continue;
        for (const Method& method : owner->methods()) {
            if (!method.is_virtual() || method.access().is_package_private()) continue;
            own.push_back(&method);
            const auto declares = [&](const Class* other) {
                const bool counts =
                    other->origin() == program::Origin::dependency || (with_jdk && !other->in_project());
                return counts && other->find_method(method.selector(), method.selector_hash) != nullptr;
            };
            if (lacks_supertype || std::ranges::any_of(supertypes, declares)) names.push_back(method.name());
        }
    }
    sort_unique(names);
    std::erase_if(own, [&](const Method* method) { return !std::ranges::binary_search(names, method->name()); });
    return own;
}

}  // namespace fika::select
