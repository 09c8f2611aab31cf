#include "scenario_classes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "scenario_writer.hpp"
#include "suite_checker.hpp"

namespace fika::generate {
namespace {

/// Mockito fills every annotated field of a test class, so each class that it injects into needs its own, and so
/// does each choice of its fields.
auto class_key(const ProvenTest& test, const junit::Style& style) {
    const std::optional<sequence::Variable> injected = junit::receiver_of_mocks(test.test.sequence);
    const std::string_view type =
        injected ? std::string_view(test.test.sequence[*injected].member.owner) : test.home->name();
    std::set<std::string_view> fields;
    for (const sequence::Statement& statement : test.test.sequence.statements) {
        if (injected && style.injection == junit::Injection::inject_mocks && statement.is_injection())
            fields.insert(statement.member.name);
    }
    return std::pair(std::tuple(test.package, test.home->name(), type != test.home->name(), type), fields);
}

/// Of tests that are sorted by their keys. One that has no mocks injected can stand beside any other.
bool starts_class(const ProvenTest& before, const ProvenTest& test, const junit::Style& style) {
    const auto earlier = class_key(before, style);
    const auto key = class_key(test, style);
    return earlier.first != key.first || (!earlier.second.empty() && earlier.second != key.second);
}

/// What tells it from the tests with the same name, if there are any.
std::string distinction_of(const ProvenTest& test, std::span<const ProvenTest> all) {
    const auto is_namesake = [&](const ProvenTest& other) {
        return &other != &test && other.test.name == test.test.name;
    };
    if (std::ranges::none_of(all, is_namesake)) return {};
    for (const std::string& word : test.qualifiers) {
        const auto shares_it = [&](const ProvenTest& other) {
            return is_namesake(other) && std::ranges::count(other.qualifiers, word) > 0;
        };
        if (std::ranges::none_of(all, shares_it)) return word;
    }
    return {};
}

class ClassWriter {
public:
    ClassWriter(const Subject& subject, const junit::Style& style, const Options& options, std::set<std::string> taken)
        : subject_(subject), style_(style), options_(options), types_(subject.program), taken_(std::move(taken)) {}

    TestSource write(std::span<ProvenTest> tests) {
        std::string stem = junit::identifier(after_last(tests.front().home->name(), '/'));
        // Other jobs may enter the same class.
        if (options_.shard.count > 1) stem += fmt::format("Shard{}", options_.shard.index + 1);
        for (std::size_t number = 1;; ++number) {
            junit::TestClass test_class = empty_class(tests.front().package, stem, number);
            test_class.style = style_;
            for (const ProvenTest& test : tests) {
                test_class.tests.push_back(test.test);
                test_class.tests.back().name += distinction_of(test, tests);
            }
            TestSource source{{test_class.path(), junit::stamped(java_source(types_, test_class))},
                              method_names(test_class)};
            if (!is_free(source.file)) continue;
            for (std::size_t at = 0; at < tests.size(); ++at) {
                tests[at].scenario.path = source.file.path;
                tests[at].scenario.test = source.class_name() + '#' + source.methods[at];
            }
            return source;
        }
    }

private:
    [[nodiscard]] junit::TestClass empty_class(std::string_view package, const std::string& stem,
                                               std::size_t number) const {
        if (!options_.test_folder) return new_test_class(package, stem, number, "FikaTest", subject_, options_);
        // Style checks refuse an underscore.
        return {.package = std::string(package),
                .name = stem + (number > 1 ? std::to_string(number) : "") + options_.test_suffix(subject_.module)};
    }

    /// An earlier run's tests may be all that covers their calls.
    bool is_free(const worker::SourceFile& file) {
        if (!taken_.insert(lower_case(file.path)).second) return false;
        if (!options_.test_folder) return true;
        const Path place = options_.test_folder(subject_.module) / file.path;
        const Limits& limits = subject_.context.limits;
        if (junit::is_users_own(place, limits)) return false;
        return !is_file(place) || reaches_all_of(file.text, read_text_file(place, limits));
    }

    const Subject& subject_;
    const junit::Style& style_;
    const Options& options_;
    sequence::Types types_;
    std::set<std::string> taken_;
};

}  // namespace

std::vector<TestFile> write_classes(std::vector<ProvenTest>& tests, const Subject& subject, const junit::Style& style,
                                    const Options& options, const std::set<std::string>& taken) {
    std::ranges::sort(tests, {}, [&](const ProvenTest& test) {
        return std::pair(class_key(test, style), std::ranges::min(test.sites));
    });
    SuiteChecker checker(subject);
    for (;;) {
        ClassWriter writer(subject, style, options, taken);
        std::vector<TestSource> sources;
        for (auto first = tests.begin(); first != tests.end();) {
            auto end = first + 1;
            while (end != tests.end() && !starts_class(end[-1], *end, style)) ++end;
            sources.push_back(writer.write({std::exchange(first, end), end}));
        }
        const SuiteChecker::Failures failures = checker.failures_of(sources);
        const auto has_failed = [&](const ProvenTest& test) {
            const std::string type(before_last(test.scenario.test, '#'));
            return failures.contains({type, ""}) ||
                   failures.contains({type, std::string(after_last(test.scenario.test, '#'))});
        };
        if (std::erase_if(tests, has_failed) > 0) continue;
        std::vector<TestFile> files;
        files.reserve(sources.size());
        for (TestSource& source : sources)
            files.push_back({subject.module, std::move(source.file.path), std::move(source.file.text)});
        return files;
    }
}

}  // namespace fika::generate
