#pragma once

#include "fika/synthesis/construction/test_code.hpp"
#include "fika/synthesis/sequence/types.hpp"

namespace fika::construction {

/// What one of the project's tests does to the project, without its assertions and helpers.
struct Example {
    sequence::Sequence sequence;
    /// Zeros and nulls that stand for what a scenario cannot repeat, such as a mock.
    std::vector<sequence::Variable> holes;
    std::string_view package;
};

/// Follows one way through a test's set-up and body, and into its helpers.
Example read_example(const sequence::Types& types, const TestCode& code, const classfile::ClassFile& test_class,
                     const classfile::ClassFile& declarer, const classfile::MethodInfo& test);

/// Reads the tests of a class when they are first asked for.
class Examples {
public:
    Examples(const sequence::Types& types, const TestCode& code) : types_(types), code_(code) {}

    const std::vector<const Example*>& of(const program::Class& type);

private:
    const std::vector<Example>& in(const classfile::ClassFile& test_class);

    const sequence::Types& types_;
    const TestCode& code_;
    HashMap<const classfile::ClassFile*, std::unique_ptr<std::vector<Example>>> by_test_class_;
    HashMap<const program::Class*, std::unique_ptr<std::vector<const Example*>>> by_class_;
};

/// The test class, then its superclasses among the tests.
std::vector<const classfile::ClassFile*> test_lineage(const TestCode& code, const classfile::ClassFile& test_class);

}  // namespace fika::construction
