#include "annotations.hpp"
#include "wiring.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

/// What TestNG runs around the tests of all classes, wherever it is declared.
constexpr std::string_view shared_marks[] = {"/BeforeSuite",  "/AfterSuite",  "/BeforeTest", "/AfterTest",
                                             "/BeforeGroups", "/AfterGroups", "/Listeners"};

bool is_of_testng(const Annotation& annotation) { return annotation.type.starts_with("org/testng/"); }

/// The places in a class that TestNG runs for the tests of all classes.
std::vector<Code> shared_places(const Class& type) {
    std::vector<Code> places;
    const auto is_shared = [](const Annotation& one) {
        return is_of_testng(one) && ends_with_any(one.type, shared_marks);
    };
    if (std::ranges::any_of(annotations_of(type), is_shared)) places.push_back({&type});
    for (const Method& method : type.methods()) {
        if (std::ranges::any_of(annotations_of(method), is_shared)) places.push_back(Code::of(method));
    }
    return places;
}

class FixtureWirer {
public:
    explicit FixtureWirer(Wiring& wiring) : wiring_(wiring), graph_(wiring.graph), testng_(graph_.add()) {}

    void run() {
        for (const TestClass& test : wiring_.suite.classes) wiring_.class_nodes.push_back(graph_.add({{test.type}}));
        for (const TestClass& test : wiring_.suite.classes) wire(test);
        for (const Class* type : wiring_.program.classes()) {
            if (wiring_.traits(*type).has(Trait::testng)) wire_shared(*type);
        }
        for (const Change& change : wiring_.scope.changes) {
            const auto was_shared = [&](std::string_view mark) {
                return std::ranges::count(change.former_header, mark.substr(1)) > 0;
            };
            if (std::ranges::any_of(shared_marks, was_shared))
                graph_.link(testng_, wiring_.node_of(change), Via::fixture);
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
        return wiring_.class_nodes[static_cast<std::size_t>(&test - wiring_.suite.classes.data())];
    }

    void wire(const TestClass& test) {
        const Node node = node_of(test);
        wiring_.link_instance(node, *test.type, Via::fixture);
        if (!test.is_divisible) graph_.link(node, graph_.members(*test.type), Via::fixture);
        if (test.enclosing != nullptr) graph_.link(node, node_of(*wiring_.test_class(*test.enclosing)), Via::fixture);

        for (const Class* owner : lineage_of(wiring_.program, *test.type)) {
            if (owner->in_project()) {
                if (wiring_.traits(*owner).has(Trait::annotated)) wire_annotations(test, *owner);
                if (owner != test.type) wire_inherited_nest(node, *owner);
            } else if (owner->origin() == program::Origin::dependency) {
                // A library of tests can be compiled against the project.
                for (const ClassNames::Named* used : library_uses(*owner))
                    graph_.link(node, wiring_.node_of(*used), Via::inheritance);
            }
        }
    }

    void wire_shared(const Class& owner) {
        const std::vector<Code> places = shared_places(owner);
        if (places.empty()) return;
        for (const Code place : places) graph_.link(testng_, graph_.code(place), Via::fixture);
        const auto inherits_it = [&](const Class& type) {
            return std::ranges::count(wiring_.program.lineage(type).classes, &owner) > 0;
        };
        // One class that can run is enough for each folder of tests, and one without tests of its own is best.
        std::map<program::ArtifactId, const Class*> carriers;
        for (const Class* type : wiring_.program.classes()) {
            if (!wiring_.may_hold_tests(*type) || type->access().is_abstract() || !inherits_it(*type)) continue;
            const Class*& carrier = carriers[type->artifact()];
            if (carrier == nullptr || wiring_.test_class(*type) == nullptr) carrier = type;
            if (wiring_.test_class(*type) == nullptr) wiring_.link_instance(testng_, *type, Via::fixture);
        }
        for (TestClass& test : wiring_.suite.classes) {
            const auto carrier = carriers.find(test.type->artifact());
            if (carrier == carriers.end() || inherits_it(*test.type) || !wiring_.inherits(*test.type, Trait::testng))
                continue;
            if (std::ranges::count(test.companions, carrier->second) == 0) test.companions.push_back(carrier->second);
        }
    }

    const std::vector<const ClassNames::Named*>& library_uses(const Class& type) {
        const auto [uses, is_new] = library_uses_.try_emplace(&type);
        if (is_new) uses->second = traits_of(wiring_.program, type, wiring_.names).uses;
        return uses->second;
    }

    void wire_inherited_nest(Node node, const Class& owner) {
        for (const ClassNames::Named& named : wiring_.names.starting_with(std::string(owner.name()) + '$')) {
            if (named.type != nullptr &&
                find_annotation(annotations_of(*named.type), "org/junit/jupiter/api/Nested") != nullptr)
                graph_.link(node, wiring_.node_of(named), Via::fixture);
        }
    }

    void wire_annotations(const TestClass& test, const Class& owner) {
        for (const Annotation& annotation : annotations_of(owner)) wire_annotation(test, {&owner}, annotation);
        for (const Method& method : owner.methods()) {
            for (const Annotation& annotation : annotations_of(method))
                wire_annotation(test, Code::of(method), annotation);
        }
    }

    void wire_annotation(const TestClass& test, Code place, const Annotation& annotation) {
        if (is_of_testng(annotation)) {
            graph_.link(node_of(test), testng_, Via::fixture);
            const bool needs_group = !annotation.texts("dependsOnGroups").empty();
            needs_groups_ |= needs_group;
            if (needs_group || !annotation.texts("groups").empty()) in_groups_.push_back(&test);
        }
        // Sources of arguments and conditions are named by strings.
        for (const Annotation::Value& value : annotation.values)
            wire_named_method(test, place, value.text.substr(0, value.text.find('(')));
        if (annotation.type.ends_with("/MethodSource") && annotation.values.empty() && place.method != nullptr)
            wire_named_method(test, place, place.method->name());
    }

    void wire_named_method(const TestClass& test, Code place, std::string_view name) {
        for (const TestClass* around = &test; around != nullptr;
             around = around->enclosing != nullptr ? wiring_.test_class(*around->enclosing) : nullptr) {
            for (const Class* owner : wiring_.program.lineage(*around->type).classes) {
                if (!owner->in_project()) continue;
                const auto methods = owner->methods();
                for (auto method = std::ranges::lower_bound(methods, name, {}, &Method::name);
                     method != methods.end() && method->name() == name; ++method) {
                    graph_.link(graph_.code(place), graph_.method(method->id), Via::fixture, Level::methods);
                }
            }
        }
    }

    Wiring& wiring_;
    Graph& graph_;
    Node testng_;
    bool needs_groups_ = false;
    std::vector<const TestClass*> in_groups_;
    std::map<const Class*, std::vector<const ClassNames::Named*>> library_uses_;
};

}  // namespace

void wire_fixtures(Wiring& wiring) { FixtureWirer(wiring).run(); }

}  // namespace fika::select
