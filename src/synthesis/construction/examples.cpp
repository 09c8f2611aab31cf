#include "fika/synthesis/construction/examples.hpp"

#include "fika/model/frameworks/tests.hpp"

namespace fika::construction {

std::vector<const classfile::ClassFile*> test_lineage(const TestCode& code, const classfile::ClassFile& test_class) {
    constexpr std::size_t deepest = 8;  // Class files can make a cycle.
    std::vector<const classfile::ClassFile*> lineage;
    for (const auto* level = &test_class; level != nullptr && lineage.size() < deepest;
         level = code.find(level->super_name)) {
        lineage.push_back(level);
    }
    return lineage;
}

const std::vector<Example>& Examples::in(const classfile::ClassFile& test_class) {
    constexpr std::size_t most = 150;
    auto& examples = by_test_class_[&test_class];
    if (examples) return *examples;
    examples = std::make_unique<std::vector<Example>>();
    const frameworks::Tests tests =
        frameworks::find_tests(test_class, types_.program(), [&](auto name) { return code_.find(name); });
    for (const auto& [owner, method] : tests.methods) {
        if (code_.find(owner->name) == nullptr || method->access.is_static() || examples->size() >= most) continue;
        Example example = read_example(types_, code_, test_class, *owner, *method);
        if (!example.sequence.empty()) examples->push_back(std::move(example));
    }
    return *examples;
}

const std::vector<const Example*>& Examples::of(const program::Class& type) {
    auto& examples = by_class_[&type];
    if (examples) return *examples;
    examples = std::make_unique<std::vector<const Example*>>();
    for (const classfile::ClassFile* test_class : code_.tests_of(type)) {
        for (const Example& example : in(*test_class)) examples->push_back(&example);
    }
    return *examples;
}

}  // namespace fika::construction
