#include "fika/synthesis/construction/examples.hpp"

#include <algorithm>

#include "fika/input/classfile/annotation.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::construction {

bool is_annotated(const classfile::ClassFile& file, const classfile::MethodInfo& method, std::string_view word) {
    try {
        return std::ranges::any_of(annotation_types(file.pool, method.attributes), [&](std::string_view type) {
            const std::string_view name = before_last(after_last(type, '/'), ';');
            return name.starts_with(word) || name.ends_with(word);
        });
    } catch (const FormatError&) {
        return false;
    }
}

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
    for (const classfile::ClassFile* level : test_lineage(code_, test_class)) {
        for (const classfile::MethodInfo& method : level->methods) {
            const bool is_test = method.name.starts_with("test") || is_annotated(*level, method, "Test");
            if (!is_test || method.access.is_static() || examples->size() >= most) continue;
            Example example = read_example(types_, code_, test_class, *level, method);
            if (!example.sequence.empty()) examples->push_back(std::move(example));
        }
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
