#include "dependences.hpp"
#include "fika/model/frameworks/tests.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/model/sourcemap/class_names.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

/// It has no class if `type` is no test.
TestClass test_class_of(const program::Program& view, const Class& type) {
    const frameworks::Tests tests = frameworks::find_tests(type.file(), view);
    if (!tests.is_test_class) return {};
    TestClass test{.type = &type, .is_divisible = tests.is_divisible, .is_certain = tests.is_certain};
    if (tests.is_nested) test.enclosing = source::outer_class(view, type);
    if (!tests.is_certain) return test;

    for (const frameworks::TestMethod& found : tests.methods) {
        const Class& owner = found.owner == &type.file() ? type : *view.find(found.owner->name);
        const Method* method = owner.find_method({found.info->name, found.info->descriptor});
        const Method* selected = method->is_virtual() ? select_method(view, type, method->selector(), method) : nullptr;
        test.methods.push_back(selected != nullptr ? selected : method);
    }
    std::ranges::sort(test.methods, {}, &Method::selector);
    test.methods.erase(std::unique(test.methods.begin(), test.methods.end()), test.methods.end());
    // Filters name a method without its parameters.
    if (std::ranges::adjacent_find(test.methods, {}, &Method::name) != test.methods.end()) test.is_divisible = false;
    return test;
}

}  // namespace

const TestClass* Suite::find(const Class& type) const {
    const auto found =
        std::ranges::lower_bound(classes, type.id(), {}, [](const TestClass& test) { return test.type->id(); });
    return found != classes.end() && found->type == &type ? &*found : nullptr;
}

const Class& Suite::entry_of(const Class& type) const {
    const TestClass* test = find(type);
    return test != nullptr && test->enclosing != nullptr ? entry_of(*test->enclosing) : type;
}

void find_test_classes(Dependences& deps) {
    const auto classes = deps.program.classes();
    std::vector<TestClass> found = deps.context.workers.map(classes.size(), [&](std::size_t at) {
        const Class& type = *classes[at];
        return deps.may_hold_tests(type) ? test_class_of(deps.program.from(type), type) : TestClass();
    });
    for (TestClass& test : found) {
        if (test.type == nullptr) continue;
        for (const Method* method : test.methods) {
            if (method->owner->in_project()) deps.graph.set_kind(*method, MethodKind::test);
        }
        // Outer classes come first.
        if (test.enclosing == nullptr || deps.test_class(*test.enclosing) != nullptr)
            deps.suite.classes.push_back(std::move(test));
    }
}

}  // namespace fika::select
