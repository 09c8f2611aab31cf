#include "test_reach.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "fika/model/program/nesting.hpp"

namespace fika::doubles {
namespace {

/// A method with more callers than this, at all levels, is taken to be reached by every test.
constexpr std::size_t most_callers = 2000;

void add_all(Tests& tests, const Tests& more) { tests.insert(more.begin(), more.end()); }

bool is_constructor(const Method& method) { return method.info->is_constructor(); }

bool is_container_api(std::string_view type) {
    return means(type, Meaning::starts_container) || means(type, Meaning::bean_lookup);
}

/// Whether the class has steps, hooks or the configuration of Cucumber's scenarios.
bool is_glue(const Class& type) {
    const classfile::ClassFile& file = type.file();
    const auto has = [&](const classfile::Attributes& attributes, Meaning meaning) {
        return frameworks::has_any(frameworks::annotations_of(file, attributes), meaning);
    };
    return has(file.attributes, Meaning::glue_context) ||
           std::ranges::any_of(file.interfaces, [](auto name) { return means(name, Meaning::lambda_glue); }) ||
           std::ranges::any_of(file.methods, [&](const auto& method) { return has(method.attributes, Meaning::glue); });
}

/// The handlers before or after which a framework calls the method: itself, or else those beside it.
std::vector<const Method*> handlers_served_by(const CodeIndex& code, const Method& method) {
    if (is_request_handler(code, method)) return {&method};
    std::vector<const Method*> handlers;
    const frameworks::Annotations annotations =
        frameworks::annotations_of(method.owner->file(), method.info->attributes);
    if (!frameworks::has_any(annotations, Meaning::http_server) || code.below(method.owner->name()).size() > 1)
        return handlers;
    for (const Method& other : method.owner->methods()) {
        if (is_request_handler(code, other)) handlers.push_back(&other);
    }
    return handlers;
}

}  // namespace

TestClass TestReach::describe(const Class& type) const {
    const program::Program& view = code_.view_of(type);
    TestClass test{&type};
    for (const Class* level = &type; level != nullptr && std::ranges::count(test.fixture, level) == 0;) {
        for_each_supertype(view, *level, [&](const Class& above) { test.fixture.push_back(&above); });
        level = view.find(program::enclosing_class(level->file(), level->name()));
    }
    for (const Class* part : test.fixture) {
        test.starts_container |= means(part->name(), Meaning::starts_container);
        if (!code_.is_test(*part)) continue;
        for (const auto& one : with_meta(view, frameworks::annotations_of(part->file(), part->file().attributes))) {
            test.starts_container |= means(one.type, Meaning::starts_container);
            for (const classfile::Annotation::Value& value : one.values) {
                test.starts_container |= means(class_given_by(value.text), Meaning::starts_container);
                if (means(one.type, Meaning::names_controllers) &&
                    (value.element == "value" || value.element == "controllers"))
                    test.controllers.push_back(class_given_by(value.text));
            }
        }
        for_each_member(*part, [&](std::uint16_t, const MemberRef& member) {
            test.starts_container |= is_container_api(member.owner);
        });
    }
    return test;
}

void TestReach::list_tests() {
    if (std::exchange(is_listed_, true)) return;
    for (const Class* type : code_.tests()) {
        const frameworks::Tests found = frameworks::find_tests(type->file(), code_.view_of(*type));
        if (!found.is_test_class || code_.ran(*type) == coverage::Ran::no) continue;
        // Making an object of the class fires a probe, and only a static `suite()` does without.
        if (!found.methods.empty() && left_no_trace(code_.ran(*type))) continue;
        add_tests(describe(*type), found.methods);
    }
    add_scenarios();
    find_containers_of_helpers();
}

void TestReach::add_tests(TestClass described, std::span<const frameworks::TestMethod> methods) {
    TestClass& owner = classes_.emplace_back(std::move(described));
    const std::size_t first = tests_.size();
    for (const frameworks::TestMethod& method : methods) tests_.push_back({&owner, method.info});
    if (methods.empty()) tests_.push_back({&owner, nullptr});
    for (std::size_t at = first; at < tests_.size(); ++at) {
        all_.insert(at);
        if (owner.starts_container) in_container_.insert(at);
        by_method_[tests_[at].method].insert(at);
        for (const Class* part : owner.fixture) by_fixture_[part].insert(at);
    }
}

/// Cucumber's scenarios count as one test, since any of them can combine any steps.
void TestReach::add_scenarios() {
    TestClass scenarios{nullptr};
    for (const Class* type : code_.tests()) {
        if (!is_glue(*type)) continue;
        const TestClass glue = describe(*type);
        scenarios.fixture.insert(scenarios.fixture.end(), glue.fixture.begin(), glue.fixture.end());
        scenarios.starts_container |= glue.starts_container;
        if (!left_no_trace(code_.ran(*type))) scenarios.type = type;
    }
    if (scenarios.type != nullptr) add_tests(std::move(scenarios), {});
}

/// A test may leave it to a helper, or to the project's `main`, to start the container.
void TestReach::find_containers_of_helpers() {
    const auto is_in_helper = [&](const Class& user, const MemberRef& called) {
        return is_container_api(called.owner) && !by_fixture_.contains(&user);
    };
    Tests starting;
    for (const Place call : code_.all_uses("containers started", is_in_helper)) {
        if (left_no_trace(code_.ran(*call.method))) continue;
        const Reach& reach = of(*call.method);
        // That is a callback of a container which something else has started.
        if (!reach.is_indirect || reach.tests != all_) add_all(starting, reach.tests);
    }
    for (const std::size_t at : starting) tests_[at].owner->starts_container = true;
    add_all(in_container_, starting);
    known_.clear();
    requesters_.clear();
}

Tests TestReach::in_container(const Tests& tests) {
    list_tests();
    Tests found;
    std::ranges::set_intersection(tests, in_container_, std::inserter(found, found.end()));
    return found;
}

const Tests& TestReach::all() {
    list_tests();
    return all_;
}

bool TestReach::is_fixture(const Class& holder) {
    list_tests();
    return by_fixture_.contains(&holder);
}

const Tests& TestReach::using_fixture(const Class& holder) {
    return is_fixture(holder) ? by_fixture_.at(&holder) : all_;
}

std::vector<const TestClass*> TestReach::classes_of(const Tests& tests) {
    std::vector<const TestClass*> classes;
    for (const std::size_t at : tests) {
        if (classes.empty() || classes.back() != tests_[at].owner) classes.push_back(tests_[at].owner);
    }
    return classes;
}

const Reach& TestReach::of(const Method& method) {
    list_tests();
    const auto [known, is_new] = known_.try_emplace(&method);
    if (!is_new) return known->second;
    // While the search is under way, one that it starts finds the answer that is always safe.
    known->second = {all_, {}, true};
    if (code_.has_hidden_tests()) return known->second;
    Reach reach;
    for (std::vector<const Method*> pending{&method}; !pending.empty();) {
        const Method* next = pending.back();
        pending.pop_back();
        if (reach.methods.insert(next).second) visit(*next, reach, pending);
        if (reach.methods.size() > most_callers) return known->second;
    }
    return known->second = std::move(reach);
}

void TestReach::visit(const Method& method, Reach& reach, std::vector<const Method*>& pending) {
    const Class& owner = *method.owner;
    const std::vector<Place>& callers = code_.callers(method);
    for (const Place caller : callers) {
        pending.push_back(caller.method);
        reach.is_indirect |= caller.instruction().opcode == Opcode::invokedynamic;
    }
    if (is_fixture(owner) && code_.is_test(owner)) return visit_test_code(method, reach);
    const bool is_callback = code_.is_callback(method) && !is_constructor(method);
    const bool is_made_by_container = is_constructor(method) && code_.takes_beans(method);
    if (is_made_by_container) add_all(reach.tests, in_container_);
    reach.is_indirect |= is_callback || is_made_by_container;
    if (is_callback && std::ranges::any_of(owner.methods(), is_constructor) && !method.access().is_static()) {
        if (!handlers_served_by(code_, method).empty()) return add_all(reach.tests, requesters_of(method));
        for (const Method& other : owner.methods()) {
            if (is_constructor(other)) pending.push_back(&other);
        }
        return;
    }
    // Reflection calls what nothing names, and service loaders and settings name classes that need no arguments.
    const bool is_service = is_made_by_container && method.descriptor() == "()V" && !is_component(owner);
    const bool is_unexplained = callers.empty() && !(is_made_by_container && !in_container_.empty());
    if ((is_callback || is_service || is_unexplained) && !left_no_trace(code_.ran(method))) {
        add_all(reach.tests, all_);
        reach.is_indirect = true;
    }
}

void TestReach::visit_test_code(const Method& method, Reach& reach) {
    if (const Tests* own = lookup(by_method_, method.info)) return add_all(reach.tests, *own);
    if (method.name().starts_with('<') || code_.callers(method).empty() || code_.is_callback(method))
        add_all(reach.tests, using_fixture(*method.owner));
}

/// A handler runs for the tests that have an object of its class, and that send it a request.
const Tests& TestReach::requesters_of(const Method& method) {
    if (const auto known = requesters_.find(&method); known != requesters_.end()) return known->second;
    Tests holders;
    for (const Method& other : method.owner->methods()) {
        if (is_constructor(other)) add_all(holders, of(other).tests);
    }
    // A library that injects mocks makes the object by reflection.
    for (const std::size_t at : all_) {
        const auto holds_one = [&](const classfile::FieldInfo& field) {
            return class_given_by(field.descriptor) == method.owner->name();
        };
        const auto has_field = [&](const Class* part) { return std::ranges::any_of(part->file().fields, holds_one); };
        if (std::ranges::any_of(tests_[at].owner->fixture, has_field)) holders.insert(at);
    }
    const std::vector<const Method*> handlers = handlers_served_by(code_, method);
    std::map<const TestClass*, bool> sends;
    Tests requesters;
    for (const std::size_t at : holders) {
        TestClass& test = *tests_[at].owner;
        const auto is_named = [&](std::string_view name) {
            return code_.is_subtype(*test.type, name, method.owner->name());
        };
        const auto is_requested = [&](const Method* handler) { return requests_of(test).can_reach(code_, *handler); };
        const auto [known, is_new] = sends.try_emplace(&test);
        if (is_new) {
            known->second = (test.controllers.empty() || std::ranges::any_of(test.controllers, is_named)) &&
                            std::ranges::any_of(handlers, is_requested);
        }
        if (known->second) requesters.insert(at);
    }
    return requesters_[&method] = std::move(requesters);
}

/// Those of its fixture, and of the helpers that it names.
const Requests& TestReach::requests_of(TestClass& test) {
    if (test.requests) return *test.requests;
    if (!redirects_) {
        redirects_.emplace();
        for (const Class* type : code_.program.classes()) redirects_->add_redirects(*type);
    }
    Requests& requests = test.requests.emplace(*redirects_);
    std::vector<const Class*> senders = test.fixture;
    std::erase_if(senders, [&](const Class* type) { return !code_.is_test(*type); });
    for (std::size_t at = 0; at < senders.size(); ++at) {
        const Class& sender = *senders[at];
        requests.add(code_, sender);
        for_each_constant(sender, classfile::Tag::class_, [&](std::uint16_t index) {
            const std::string_view name = sender.file().pool.class_name(index);
            if (code_.view_of(sender).provenance(name).origin != program::Origin::test) return;
            const Class* helper = code_.view_of(sender).find(name);
            if (helper != nullptr && code_.is_test(*helper) && std::ranges::count(senders, helper) == 0)
                senders.push_back(helper);
        });
    }
    return requests;
}

}  // namespace fika::doubles
