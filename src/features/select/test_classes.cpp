#include "annotations.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "wiring.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

constexpr std::string_view test_marks[] = {"org/junit/jupiter/api/Test",
                                           "org/junit/Test",
                                           "org/testng/annotations/Test",
                                           "org/junit/jupiter/params/ParameterizedTest",
                                           "org/junit/jupiter/api/RepeatedTest",
                                           "org/junit/jupiter/api/TestFactory",
                                           "org/junit/jupiter/api/TestTemplate",
                                           "org/junit/experimental/theories/Theory",
                                           "org/junit/platform/commons/annotation/Testable",
                                           "net/jqwik/api/Property",
                                           "net/jqwik/api/Example"};

/// These make a class a test whatever methods it has.
constexpr std::string_view suite_marks[] = {
    "org/junit/platform/suite/api/Suite", "org/junit/platform/commons/annotation/Testable",
    "io/cucumber/junit/platform/engine/Cucumber", "org/testng/annotations/Factory"};

/// With these, a test may count on those before it.
constexpr std::string_view order_marks[] = {"org/junit/FixMethodOrder", "org/junit/runner/OrderWith",
                                            "org/junit/jupiter/api/TestMethodOrder", "org/junit/jupiter/api/Order"};
constexpr std::string_view order_elements[] = {"dependsOnMethods", "dependsOnGroups"};

/// The runners that run each method by its own name.
constexpr std::string_view plain_runners[] = {"/JUnit4;", "/BlockJUnit4ClassRunner;", "/SpringRunner;",
                                              "/SpringJUnit4ClassRunner;", "/MockitoJUnitRunner;"};

constexpr std::string_view known_frameworks[] = {"org/junit/", "org/testng/", "junit/"};
constexpr std::string_view test_suffixes[] = {"Test", "Tests", "TestCase", "IT", "ITCase", "Spec", "Suite"};

bool has_any(const Annotations& annotations, Words types) {
    return std::ranges::any_of(annotations, [&](const Annotation& one) { return is_one_of(one.type, types); });
}

bool is_inner(const Class& type) {
    const classfile::InnerClass* inner = type.file().find_inner_class(type.name());
    return inner != nullptr && !inner->access.is_static();
}

/// Decides whether one class is a test, by the rules of JUnit 3, 4 and the Platform, and of TestNG.
class TestReader {
public:
    TestReader(const program::Program& program, const Class& type)
        : program_(program), type_(type), lineage_(lineage_of(program, type)), test_{&type} {}

    /// It has no class if it is no test.
    TestClass run() {
        std::erase_if(lineage_, [](const Class* one) { return one->origin() == program::Origin::platform; });
        for (const Class* owner : lineage_) read_class(*owner);
        for (const Class* owner : lineage_) {
            if (!starts_with_any(owner->name(), known_frameworks)) read_methods(*owner);
        }
        if (is_inner(type_)) test_.enclosing = source::outer_class(program_, type_);
        if (test_.enclosing != nullptr && !is_nested_test_) return {};

        std::ranges::sort(test_.methods, {}, &Method::selector);
        test_.methods.erase(std::unique(test_.methods.begin(), test_.methods.end()), test_.methods.end());
        // Filters name a method without its parameters.
        const bool has_overloads = std::ranges::adjacent_find(test_.methods, {}, &Method::name) != test_.methods.end();
        if (is_suite_ || has_overloads) test_.is_divisible = false;
        if (!test_.methods.empty() || is_suite_ || has_nested_) return std::move(test_);
        if ((!looks_foreign_ || !ends_with_any(type_.name(), test_suffixes)) && !may_inherit_tests()) return {};
        return {.type = &type_, .is_divisible = false, .is_certain = false};
    }

private:
    /// Without the class path, a library's base class hides that `TestMaps` is a test.
    [[nodiscard]] bool may_inherit_tests() const {
        const std::string_view base = program_.lineage(type_).missing_superclass;
        if (base.empty() || base == "java/lang/Object" || starts_with_any(base, known_frameworks)) return false;
        const auto simple = [](std::string_view name) { return after_last(name, '/'); };
        return has_test_name_ || (simple(type_.name()).starts_with("Test") && contains(simple(base), "Test"));
    }

    /// Most annotations on tests are JUnit's own, whose classes need not be loaded.
    Annotations composed(Annotations annotations) {
        const auto is_foreign = [](const Annotation& one) {
            return !starts_with_any(one.type, known_frameworks) && !is_inert_annotation(one.type);
        };
        if (std::ranges::none_of(annotations, is_foreign)) return annotations;
        looks_foreign_ = true;
        return with_meta(program_, std::move(annotations));
    }

    void read_class(const Class& owner) {
        const program::Lineage& lineage = program_.lineage(owner);
        is_test_case_ |= owner.file().super_name == "junit/framework/TestCase";
        looks_foreign_ |= (!owner.in_project() && !starts_with_any(owner.name(), known_frameworks)) ||
                          (!lineage.missing_superclass.empty() && lineage.missing_superclass != "java/lang/Object");
        const Annotations annotations = composed(annotations_of(owner));
        if (const Annotation* run_with = find_annotation(annotations, "org/junit/runner/RunWith")) {
            is_suite_ |= run_with->values.empty() || !ends_with_any(run_with->values.front().text, plain_runners);
        }
        is_suite_ |=
            has_any(annotations, suite_marks) || owner.file().super_name.ends_with("/AbstractTestNGCucumberTests");
        is_nested_test_ |= find_annotation(annotations, "org/junit/jupiter/api/Nested") != nullptr;
        if (find_annotation(annotations, "org/testng/annotations/Test") != nullptr) all_are_tests_ = true;
        note_order(annotations);

        for (const classfile::InnerClass& inner : owner.file().inner_classes) {
            const Class* nested =
                inner.outer == owner.name() && !inner.access.is_static() ? program_.find(inner.name) : nullptr;
            if (nested == nullptr || !nested->in_project()) continue;
            if (find_annotation(with_meta(program_, annotations_of(*nested)), "org/junit/jupiter/api/Nested") ==
                nullptr)
                continue;
            has_nested_ = true;
            // One that is inherited runs under no name of its own.
            if (&owner != &type_) test_.is_divisible = false;
        }
    }

    void read_methods(const Class& owner) {
        for (const Method& method : owner.methods()) {
            if (method.access().is_synthetic() || method.info->is_class_initialiser()) continue;
            const Annotations annotations = composed(annotations_of(method));
            is_suite_ |= (method.name() == "suite" && method.descriptor() == "()Ljunit/framework/Test;") ||
                         find_annotation(annotations, "org/testng/annotations/Factory") != nullptr;
            if (method.info->is_constructor() ||
                (!has_any(annotations, test_marks) && !is_test_by_name(method, annotations)))
                continue;
            note_order(annotations);
            const Method* selected =
                method.is_virtual() ? select_method(program_, type_, method.selector(), &method) : nullptr;
            test_.methods.push_back(selected != nullptr ? selected : &method);
        }
    }

    bool is_test_by_name(const Method& method, const Annotations& annotations) {
        if (!method.access().is_public()) return false;
        if (all_are_tests_) {
            return std::ranges::none_of(annotations, [](const Annotation& one) {
                return !one.on_parameter && one.type.starts_with("org/testng/") && !one.type.ends_with("/Parameters");
            });
        }
        const bool is_named_so = method.name().starts_with("test") && method.descriptor() == "()V";
        looks_foreign_ |= is_named_so;
        has_test_name_ |= is_named_so;
        return is_named_so && is_test_case_;
    }

    void note_order(const Annotations& annotations) {
        for (const Annotation& annotation : annotations) {
            const auto orders = [](const Annotation::Value& value) { return is_one_of(value.element, order_elements); };
            if (is_one_of(annotation.type, order_marks) || std::ranges::any_of(annotation.values, orders))
                test_.is_divisible = false;
        }
    }

    const program::Program& program_;
    const Class& type_;
    std::vector<const Class*> lineage_;
    TestClass test_;
    bool is_test_case_ = false;
    bool all_are_tests_ = false;
    bool is_suite_ = false;
    bool is_nested_test_ = false;
    bool has_nested_ = false;
    bool looks_foreign_ = false;
    bool has_test_name_ = false;  ///< On a method, as JUnit 3 wants it.
};

}  // namespace

void find_test_classes(Wiring& wiring) {
    const auto classes = wiring.program.classes();
    std::vector<TestClass> found = wiring.context.workers.map(classes.size(), [&](std::size_t at) {
        const Class& type = *classes[at];
        const bool can_run = wiring.may_hold_tests(type) && !type.access().is_abstract() && !source::is_local(type);
        return can_run ? TestReader(wiring.program, type).run() : TestClass();
    });
    for (TestClass& test : found) {
        if (test.type == nullptr) continue;
        for (const Method* method : test.methods) {
            if (method->owner->in_project()) wiring.graph.assign(*method, Duty::test);
        }
        // Outer classes come first.
        if (test.enclosing == nullptr || wiring.test_class(*test.enclosing) != nullptr)
            wiring.suite.classes.push_back(std::move(test));
    }
}

}  // namespace fika::select
