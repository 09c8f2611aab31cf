#include "fika/synthesis/junit/style.hpp"

#include <algorithm>
#include <array>

#include "fika/model/frameworks/annotations.hpp"
#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"
#include "names.hpp"

namespace fika::junit {
namespace {

/// Votes for the values of an enum. The first wins a tie.
template <typename Choice>
class Ballot {
public:
    void add(Choice choice) { ++votes_.at(static_cast<std::size_t>(choice)); }
    [[nodiscard]] Choice winner(Choice otherwise) const {
        const auto* const most = std::ranges::max_element(votes_);
        return *most == 0 ? otherwise : static_cast<Choice>(most - votes_.begin());
    }

private:
    std::array<unsigned, 4> votes_{};
};

struct Ballots {
    Ballot<Framework> framework;
    Ballot<Assertions> assertions;
    Ballot<Mocking> mocking;
    Ballot<Naming> naming;

    void add_call(const classfile::MemberRef& call) {
        const auto is_api = [&](const frameworks::TestApi& api) { return call.owner == api.assertions; };
        if (std::ranges::any_of(frameworks::test_apis, is_api) && call.name != "assertThat" &&
            call.name != "assertThrows")
            assertions.add(Assertions::of_framework);
        if (call.name == "assertThat" && call.owner.starts_with("org/assertj/")) assertions.add(Assertions::assertj);
        if (call.name == "assertThat" && contains(call.descriptor, "org/hamcrest/"))
            assertions.add(Assertions::hamcrest);
        if (call.owner == frameworks::truth_assertions) assertions.add(Assertions::truth);
        if (call.owner == frameworks::mockito::main && call.name == "when") mocking.add(Mocking::when_then);
        if (call.owner == frameworks::mockito::bdd && call.name == "given") mocking.add(Mocking::given_will);
    }

    void add_test(std::string_view name, Framework its) {
        framework.add(its);
        naming.add(name.starts_with("test")     ? Naming::test_prefix
                   : name.starts_with("should") ? Naming::should_prefix
                   : contains(name, "_")        ? Naming::underscore
                                                : Naming::plain);
    }

    void add(const classfile::ClassFile& file) {
        for (const classfile::MethodInfo& method : file.methods) {
            for (const frameworks::Annotation& annotation : frameworks::annotations_of(file, method.attributes)) {
                const auto* const api =
                    std::ranges::find(frameworks::test_apis, annotation.type, &frameworks::TestApi::test);
                if (api != frameworks::test_apis.end())
                    add_test(method.name, static_cast<Framework>(api - frameworks::test_apis.begin()));
            }
            for (const classfile::Instruction& instruction : method.code.instructions()) {
                if (instruction.opcode == classfile::Opcode::invokestatic)
                    add_call(file.pool.member(instruction.pool_index()));
            }
        }
    }
};

}  // namespace

Style style_of(const program::Program& view, const std::deque<classfile::ClassFile>& tests) {
    const auto has = [&](std::string_view name) { return view.find(name) != nullptr; };
    Ballots ballots;
    for (const classfile::ClassFile& file : tests) ballots.add(file);
    const bool has_only_junit4 = has(frameworks::junit4_api.test) && !has(frameworks::junit5_api.test);
    Style style{.framework = ballots.framework.winner(Framework::junit5),
                .assertions = ballots.assertions.winner(Assertions::of_framework),
                .naming = ballots.naming.winner(Naming::plain)};
    if (!has(frameworks::test_apis.at(static_cast<std::size_t>(style.framework)).test))
        style.framework = has_only_junit4 ? Framework::junit4 : Framework::junit5;
    const std::array<std::string_view, 4> needed{"java/lang/Object", frameworks::assertj_assertions,
                                                 frameworks::hamcrest_assertions, frameworks::truth_assertions};
    if (!has(needed.at(static_cast<std::size_t>(style.assertions)))) style.assertions = Assertions::of_framework;
    // It came with JUnit 4.13.
    style.has_assert_throws = style.framework != Framework::junit4 || has(frameworks::junit4_throwing_runnable);
    // Mockito 1 has other matchers.
    if (has(frameworks::mockito::matchers)) {
        style.mocking = ballots.mocking.winner(Mocking::when_then);
        style.injection = Injection::inject_mocks;
    }
    if (has(frameworks::reflection_test_utils)) style.injection = Injection::reflection_test_utils;
    return style;
}

std::string test_name(const NameWords& words, Naming naming) {
    const auto& [subject, verb, object] = words;
    switch (naming) {
        case Naming::test_prefix: return "test" + capitalised(subject) + verb + object;
        case Naming::underscore: return subject + '_' + decapitalised(verb) + object;
        case Naming::plain: return subject + verb + object;
        case Naming::should_prefix: break;
    }
    const std::string infinitive = verb.substr(0, verb.size() - (verb.ends_with("ches") ? 2 : 1));
    return "should" + infinitive + object + (verb == "Returns" ? "From" : "In") + capitalised(subject);
}

}  // namespace fika::junit
