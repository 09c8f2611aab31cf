#pragma once

#include "fika/model/frameworks/annotations.hpp"

namespace fika::frameworks {

struct TestMethod {
    const classfile::ClassFile* owner;
    const classfile::MethodInfo* info;
};

/// What the test frameworks find in one class.
struct Tests {
    /// Its own in the order of its file, then those that it inherits, also where it overrides them.
    std::vector<TestMethod> methods;
    bool is_test_class = false;  ///< A runner can be given the class. An abstract one only lends its methods.
    bool is_certain = true;      ///< False if only names suggest that, as with a framework that no table lists.
    bool is_divisible = true;    ///< False if its runner, or the order of its tests, needs all of them to run together.
    bool is_nested = false;      ///< It also runs as a part of the class around it.
};

/// The one answer to what a test is. `view` is the class path of the tests.
Tests find_tests(const classfile::ClassFile& file, const program::Program& view, const ExtraClasses& extra = {});

/// Whether the name ends as those of the classes do that build tools take for tests.
bool is_named_like_test(std::string_view name);

/// Whether a framework runs the method before the tests of its class.
bool is_set_up(const classfile::ClassFile& file, const classfile::MethodInfo& method);

}  // namespace fika::frameworks
