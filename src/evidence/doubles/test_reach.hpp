#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "code_index.hpp"
#include "fika/model/frameworks/tests.hpp"
#include "requests.hpp"

namespace fika::doubles {

/// A class whose tests may have run.
struct TestClass {
    const Class* type;
    std::vector<const Class*> fixture;  ///< Itself, the classes around it, and the supertypes of those.
    bool starts_container = false;
    std::vector<std::string_view> controllers;  ///< If it names any, the container serves no others.
    std::optional<Requests> requests;
};

/// Positions among the test methods that may have run.
using Tests = std::set<std::size_t>;

/// How the tests get to a method.
struct Reach {
    Tests tests;
    std::set<const Method*> methods;  ///< Those on the way, and itself.
    bool is_indirect = false;         ///< A way leads through a lambda or a callback, so perhaps on another thread.
};

/// Says which tests can have led to a method. In doubt, they can.
class TestReach {
public:
    explicit TestReach(CodeIndex& code) : code_(code) {}

    const Reach& of(const Method& method);
    /// The tests that an annotation in this class holds for.
    const Tests& using_fixture(const Class& holder);
    /// Whether the class is in the fixture of any test, as a shared configuration is not.
    bool is_fixture(const Class& holder);
    const Tests& all();
    /// Those of these tests that start a container.
    Tests in_container(const Tests& tests);
    /// Each once.
    std::vector<const TestClass*> classes_of(const Tests& tests);

private:
    struct Test {
        TestClass* owner;
        const classfile::MethodInfo* method;
    };

    void list_tests();
    void add_tests(TestClass described, std::span<const frameworks::TestMethod> methods);
    void add_scenarios();
    void find_containers_of_helpers();
    TestClass describe(const Class& type) const;
    void visit(const Method& method, Reach& reach, std::vector<const Method*>& pending);
    void visit_test_code(const Method& method, Reach& reach);
    const Tests& requesters_of(const Method& method);
    const Requests& requests_of(TestClass& test);

    CodeIndex& code_;
    bool is_listed_ = false;
    std::deque<TestClass> classes_;
    std::vector<Test> tests_;
    Tests all_;
    Tests in_container_;
    HashMap<const classfile::MethodInfo*, Tests> by_method_;
    HashMap<const Class*, Tests> by_fixture_;
    std::optional<Requests> redirects_;
    std::map<const Method*, Reach> known_;
    std::map<const Method*, Tests> requesters_;
};

inline bool overlap(const Tests& one, const Tests& other) {
    if (other.size() < one.size()) return overlap(other, one);
    for (const std::size_t test : one) {
        if (other.contains(test)) return true;
    }
    return false;
}

}  // namespace fika::doubles
