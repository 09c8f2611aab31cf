#include "fika/model/frameworks/tests.hpp"

#include <algorithm>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::frameworks {
namespace {

using classfile::ClassFile;
using classfile::MethodInfo;

/// How the test classes end that Surefire, Failsafe, Spock and ScalaTest look for.
constexpr std::string_view test_suffixes[] = {"Test", "Tests", "TestCase", "IT", "ITCase", "Spec", "Suite"};

class TestFinder {
public:
    TestFinder(const ClassFile& file, const program::Program& view, const ExtraClasses& extra)
        : file_(file), view_(view), extra_(extra) {}

    Tests run() && {
        add_supertypes();
        for (const Source& owner : owners_) read_class(owner);
        for (const Source& owner : owners_) {
            if (owner.origin == program::Origin::dependency && means(owner.file->name, Meaning::test_framework))
                continue;
            looks_foreign_ |= owner.origin == program::Origin::dependency || !missing_base_.empty();
            for (const MethodInfo& method : owner.file->methods) read_method(owner, method);
        }
        const classfile::InnerClass* inner = file_.find_inner_class(file_.name);
        const bool is_local = inner != nullptr && (inner->outer.empty() || inner->simple_name.empty());
        tests_.is_nested = inner != nullptr && !inner->access.is_static();
        const bool can_run = !file_.access.is_abstract() && !is_local && (!tests_.is_nested || is_marked_nested_);

        tests_.is_certain = !tests_.methods.empty() || is_suite_ || has_nested_;
        if (!tests_.is_certain) tests_.methods = std::move(guessed_);
        if (is_suite_ || !tests_.is_certain) tests_.is_divisible = false;
        tests_.is_test_class = can_run && (tests_.is_certain || looks_like_test());
        return std::move(tests_);
    }

private:
    struct Source {
        const ClassFile* file = nullptr;  ///< Null if it is missing.
        program::Origin origin = program::Origin::missing;
        bool in_project = false;
    };

    [[nodiscard]] Source find(std::string_view name) const {
        if (const ClassFile* file = extra_ ? extra_(name) : nullptr) return {file, program::Origin::test};
        if (name.empty() || name.starts_with("java/")) return {nullptr, program::Origin::platform};
        const program::Class* type = view_.find(name);
        return type != nullptr ? Source{&type->file(), type->origin(), type->in_project()} : Source();
    }

    /// The superclasses come first. Those of the JDK hold no tests.
    void add_supertypes() {
        const auto add = [&](std::string_view name) {
            const Source found = find(name);
            if (found.file != nullptr && found.origin != program::Origin::platform &&
                std::ranges::count(owners_, found.file, &Source::file) == 0)
                owners_.push_back(found);
            return found.origin;
        };
        owners_.push_back({&file_, program::Origin::test, find(file_.name).in_project});
        for (std::size_t at = 0; at < owners_.size(); ++at) {
            const std::string_view name = owners_[at].file->super_name;
            if (add(name) == program::Origin::missing && !means(name, Meaning::test_framework)) missing_base_ = name;
        }
        for (std::size_t at = 0; at < owners_.size(); ++at) std::ranges::for_each(owners_[at].file->interfaces, add);
    }

    /// An unknown framework may run it, or a base class that the class path lacks may hold its tests.
    [[nodiscard]] bool looks_like_test() const {
        if ((looks_foreign_ || !tests_.methods.empty()) && is_named_like_test(file_.name)) return true;
        const bool is_named_so =
            after_last(file_.name, '/').starts_with("Test") && contains(after_last(missing_base_, '/'), "Test");
        return !missing_base_.empty() && (!tests_.methods.empty() || is_named_so);
    }

    /// Most annotations on tests are a framework's own, whose classes need not be loaded.
    Annotations composed(const Source& owner, const classfile::Attributes& attributes) {
        Annotations annotations = annotations_of(*owner.file, attributes, owner.in_project);
        const auto is_foreign = [](const Annotation& one) {
            return !means(one.type, Meaning::test_framework) && !means(one.type, Meaning::inert_annotation);
        };
        if (std::ranges::none_of(annotations, is_foreign)) return annotations;
        looks_foreign_ = true;
        return with_meta(view_, std::move(annotations), extra_);
    }

    void read_class(const Source& owner) {
        const std::string_view base = owner.file->super_name;
        const Annotations annotations = composed(owner, owner.file->attributes);
        is_test_case_ |= means(base, Meaning::test_case);
        is_suite_ |= means(base, Meaning::suite) || has_any(annotations, Meaning::suite) ||
                     std::ranges::any_of(annotations, chooses_own_runner);
        is_marked_nested_ |= has_any(annotations, Meaning::nested_test);
        all_are_tests_ |= has_any(annotations, Meaning::all_methods_test);
        note_order(annotations);

        for (const classfile::InnerClass& inner : owner.file->inner_classes) {
            const Source nested =
                inner.outer == owner.file->name && !inner.access.is_static() ? find(inner.name) : Source();
            if (nested.file == nullptr || nested.origin == program::Origin::dependency) continue;
            const Annotations marks = annotations_of(*nested.file, nested.file->attributes, nested.in_project);
            if (!has_any(with_meta(view_, marks, extra_), Meaning::nested_test)) continue;
            has_nested_ = true;
            // A nested class that is inherited runs under no name of its own.
            if (owner.file != &file_) tests_.is_divisible = false;
        }
    }

    static bool chooses_own_runner(const Annotation& annotation) {
        if (!means(annotation.type, Meaning::chooses_runner)) return false;
        return annotation.values.empty() ||
               !means(before_last(annotation.values.front().text, ';'), Meaning::plain_runner);
    }

    void read_method(const Source& owner, const MethodInfo& method) {
        if (method.access.is_synthetic() || method.is_class_initialiser()) return;
        const Annotations annotations = composed(owner, method.attributes);
        is_suite_ |= has_any(annotations, Meaning::test_factory) ||
                     (method.name == "suite" && method.descriptor.starts_with("()") &&
                      means(classfile::Type{method.descriptor.substr(2)}.class_name(), Meaning::test_factory));
        if (method.is_constructor()) return;

        const bool is_named_so =
            method.access.is_public() && method.name.starts_with("test") && method.descriptor == "()V";
        const bool is_marked_by_class =
            all_are_tests_ && method.access.is_public() && std::ranges::none_of(annotations, gives_other_job);
        // TestNG runs a method that returns a value only if the suite's file says so.
        if (has_any(annotations, Meaning::test) || (is_named_so && is_test_case_) ||
            (is_marked_by_class && method.descriptor.ends_with(")V"))) {
            note_order(annotations);
            tests_.methods.push_back({owner.file, &method});
        } else if (is_named_so || is_marked_by_class) {
            guessed_.push_back({owner.file, &method});
        }
    }

    static bool gives_other_job(const Annotation& one) {
        return !one.on_parameter && means(one.type, Meaning::test_framework) && !means(one.type, Meaning::value_source);
    }

    void note_order(const Annotations& annotations) {
        const auto orders = [](std::string_view name) { return means(name, Meaning::orders_tests); };
        for (const Annotation& one : annotations) {
            if (orders(one.type) || std::ranges::any_of(one.values, orders, &Annotation::Value::element))
                tests_.is_divisible = false;
        }
    }

    const ClassFile& file_;
    const program::Program& view_;
    const ExtraClasses& extra_;
    std::vector<Source> owners_;  ///< The class and its supertypes.
    std::string_view missing_base_;
    Tests tests_;
    std::vector<TestMethod> guessed_;
    bool is_test_case_ = false;
    bool all_are_tests_ = false;
    bool is_suite_ = false;
    bool is_marked_nested_ = false;
    bool has_nested_ = false;
    bool looks_foreign_ = false;  ///< It has a supertype or an annotation of a library that no table lists.
};

}  // namespace

Tests find_tests(const ClassFile& file, const program::Program& view, const ExtraClasses& extra) {
    return TestFinder(file, view, extra).run();
}

bool is_named_like_test(std::string_view name) {
    return std::ranges::any_of(test_suffixes, [&](std::string_view suffix) { return name.ends_with(suffix); });
}

bool is_set_up(const ClassFile& file, const MethodInfo& method) {
    return means(method.name, Meaning::set_up) || has_any(annotations_of(file, method.attributes), Meaning::set_up);
}

}  // namespace fika::frameworks
