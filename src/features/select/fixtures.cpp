#include "dependences.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

/// The places in a class that its framework runs for the tests of all classes, as TestNG does with `@BeforeSuite`.
std::vector<Code> shared_places(const Class& type) {
    std::vector<Code> places;
    if (has_any(annotations_of(type), Meaning::shared_set_up)) places.push_back({&type});
    for (const Method& method : type.methods()) {
        if (has_any(annotations_of(method), Meaning::shared_set_up)) places.push_back(Code::of(method));
    }
    return places;
}

class FixtureFinder {
public:
    explicit FixtureFinder(Dependences& deps) : deps_(deps), graph_(deps.graph), shared_(graph_.add()) {}

    void run() {
        for (const TestClass& test : deps_.suite.classes) deps_.class_nodes.push_back(graph_.add({{test.type}}));
        for (const TestClass& test : deps_.suite.classes) link_test(test);
        for (const Class* type : deps_.program.classes()) {
            if (deps_.traits(*type).has(Trait::shares_set_up)) link_shared(*type);
        }
        for (const Change& change : deps_.scope.changes) {
            const auto is_shared = [](std::string_view word) {
                return simple_name_means(word, Meaning::shared_set_up);
            };
            if (std::ranges::any_of(change.former_header, is_shared))
                graph_.link(shared_, deps_.node_of(change), Via::fixture);
        }
        // A test that depends on a group cannot run without it, so they are selected together.
        if (!needs_groups_) return;
        const Node groups = graph_.add({.text = "TestNG groups"});
        for (const TestClass* test : in_groups_) {
            graph_.link(node_of(*test), groups, Via::fixture);
            graph_.link(groups, graph_.members(*test->type), Via::fixture);
        }
    }

private:
    [[nodiscard]] Node node_of(const TestClass& test) const {
        return deps_.class_nodes[static_cast<std::size_t>(&test - deps_.suite.classes.data())];
    }

    void link_test(const TestClass& test) {
        const Node node = node_of(test);
        deps_.link_instance(node, *test.type, Via::fixture);
        if (!test.is_divisible) {
            graph_.link(node, graph_.members(*test.type), Via::fixture);
            // Its runner may run the classes inside it.
            for (const ClassNames::Named& inner : deps_.names.starting_with(std::string(test.type->name()) + '$'))
                graph_.link(node, deps_.node_of(inner), Via::fixture, Level::methods);
        }
        if (test.enclosing != nullptr) graph_.link(node, node_of(*deps_.test_class(*test.enclosing)), Via::fixture);

        for (const Class* owner : lineage_of(deps_.program, *test.type)) {
            if (owner->in_project()) {
                if (deps_.traits(*owner).has(Trait::annotated)) link_annotations(test, *owner);
                if (owner != test.type) link_inherited_nest(node, *owner);
            } else if (owner->origin() == program::Origin::dependency) {
                // A library of tests can be compiled against the project.
                for (const ClassNames::Named* used : library_uses(*owner))
                    graph_.link(node, deps_.node_of(*used), Via::inheritance);
            }
        }
    }

    void link_shared(const Class& owner) {
        const std::vector<Code> places = shared_places(owner);
        if (places.empty()) return;
        for (const Code place : places) graph_.link(shared_, graph_.code(place), Via::fixture);
        const auto inherits_it = [&](const Class& type) {
            return std::ranges::count(deps_.program.lineage(type).classes, &owner) > 0;
        };
        // One class that can run is enough for each folder of tests, and one without tests runs the least.
        std::map<program::ArtifactId, const Class*> holders;
        for (const Class* type : deps_.program.classes()) {
            if (!deps_.may_hold_tests(*type) || type->access().is_abstract() || !inherits_it(*type)) continue;
            const Class*& holder = holders[type->artifact()];
            if (holder == nullptr || deps_.test_class(*type) == nullptr) holder = type;
            if (deps_.test_class(*type) == nullptr) deps_.link_instance(shared_, *type, Via::fixture);
        }
        for (TestClass& test : deps_.suite.classes) {
            const auto holder = holders.find(test.type->artifact());
            if (holder == holders.end() || inherits_it(*test.type) || !deps_.inherits(*test.type, Trait::shares_set_up))
                continue;
            if (std::ranges::count(test.companions, holder->second) == 0) test.companions.push_back(holder->second);
        }
    }

    const std::vector<const ClassNames::Named*>& library_uses(const Class& type) {
        const auto [uses, is_new] = library_uses_.try_emplace(&type);
        if (is_new) uses->second = traits_of(deps_.program, type, deps_.names).uses;
        return uses->second;
    }

    void link_inherited_nest(Node node, const Class& owner) {
        for (const ClassNames::Named& named : deps_.names.starting_with(std::string(owner.name()) + '$')) {
            if (named.type != nullptr && has_any(annotations_of(*named.type), Meaning::nested_test))
                graph_.link(node, deps_.node_of(named), Via::fixture);
        }
    }

    void link_annotations(const TestClass& test, const Class& owner) {
        for (const Annotation& annotation : annotations_of(owner)) link_annotation(test, {&owner}, annotation);
        for (const Method& method : owner.methods()) {
            for (const Annotation& annotation : annotations_of(method))
                link_annotation(test, Code::of(method), annotation);
        }
    }

    void link_annotation(const TestClass& test, Code place, const Annotation& annotation) {
        if (means(annotation.type, Meaning::shares_set_up)) {
            graph_.link(node_of(test), shared_, Via::fixture);
            for (const Annotation::Value& value : annotation.values) {
                const bool needs_group = means(value.element, Meaning::needs_groups);
                needs_groups_ |= needs_group;
                if (needs_group || means(value.element, Meaning::joins_groups)) in_groups_.push_back(&test);
            }
        }
        // Sources of arguments and conditions are named by strings.
        for (const Annotation::Value& value : annotation.values)
            link_named_method(test, place, value.text.substr(0, value.text.find('(')));
        if (means(annotation.type, Meaning::method_source) && annotation.values.empty() && place.method != nullptr)
            link_named_method(test, place, place.method->name());
    }

    void link_named_method(const TestClass& test, Code place, std::string_view name) {
        for (const TestClass* around = &test; around != nullptr;
             around = around->enclosing != nullptr ? deps_.test_class(*around->enclosing) : nullptr) {
            for (const Class* owner : deps_.program.lineage(*around->type).classes) {
                if (!owner->in_project()) continue;
                const auto methods = owner->methods();
                for (auto method = std::ranges::lower_bound(methods, name, {}, &Method::name);
                     method != methods.end() && method->name() == name; ++method) {
                    graph_.link(graph_.code(place), graph_.method(method->id), Via::fixture, Level::methods);
                }
            }
        }
    }

    Dependences& deps_;
    Graph& graph_;
    Node shared_;  ///< The set-up that runs for the tests of all classes.
    bool needs_groups_ = false;
    std::vector<const TestClass*> in_groups_;
    std::map<const Class*, std::vector<const ClassNames::Named*>> library_uses_;
};

}  // namespace

void link_fixtures(Dependences& deps) { FixtureFinder(deps).run(); }

}  // namespace fika::select
