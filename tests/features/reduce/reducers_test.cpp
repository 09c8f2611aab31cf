#include "fika/features/reduce/reducers.hpp"

#include <algorithm>
#include <mutex>

#include <gmock/gmock.h>

#include "fika/input/source/flaws.hpp"
#include "helpers/property.hpp"

namespace fika::reduce {
namespace {

/// Stands in for javac and the JVM: the test fails when a predicate says so.
class PredicateRunner final : public TrialRunner {
public:
    explicit PredicateRunner(std::function<bool(const Variant&)> fails) : fails_(std::move(fails)) {}

    Trial run(const Variant& variant, unsigned) override {
        const std::lock_guard lock(mutex_);
        seen.push_back(variant);
        return run_clean(variant);
    }
    Trial run_clean(const Variant& variant) override {
        return {.failures = std::vector<worker::Failure>(fails_(variant) ? 1 : 0)};
    }

    static Search::Settings settings(unsigned lanes = 1) {
        return {[](const Trial& trial, const Variant&) { return !trial.failures.empty(); }, lanes};
    }

    std::vector<Variant> seen;

private:
    std::function<bool(const Variant&)> fails_;
    std::mutex mutex_;
};

Listing numbered_lines(Line count) {
    std::string text;
    for (Line line = 1; line <= count; ++line) text += std::to_string(line) + '\n';
    return {"N.java", "", text};
}

bool has_line(const Kept& kept, Line line) { return std::ranges::binary_search(kept, line); }

bool is_one_minimal(const Variant& variant, const std::function<bool(const Variant&)>& fails) {
    for (std::size_t file = 0; file < variant.size(); ++file) {
        for (const Line line : variant[file]) {
            Variant smaller = variant;
            std::erase(smaller[file], line);
            if (fails(smaller)) return false;
        }
    }
    return fails(variant);
}

TEST(Lithium, HalvesItsChunksFromTheEnd) {
    const std::vector<Listing> files{numbered_lines(8)};
    PredicateRunner runner([](const Variant& variant) { return has_line(variant[0], 6); });
    Search search(files, runner, PredicateRunner::settings());
    reduce_by_chunks(search, {});
    EXPECT_EQ(runner.seen, (std::vector<Variant>{{{1, 2, 3, 4}}, {{5, 6, 7, 8}}, {{5, 6}}, {{}}, {{5}}, {{6}}}));
}

TEST(Lithium, KeepsToItsSizes) {
    const std::vector<Listing> files{numbered_lines(32)};
    PredicateRunner runner([](const Variant& variant) { return has_line(variant[0], 6); });
    Search search(files, runner, PredicateRunner::settings());
    reduce_by_chunks(search, {.min = 4, .max = 8});
    EXPECT_EQ(runner.seen.front()[0].size(), 24);
    EXPECT_EQ(search.best()[0], (Kept{5, 6, 7, 8}));
}

TEST(Search, WhenTheTimeIsUpTheBestSoFarRemains) {
    const std::vector<Listing> files{numbered_lines(4)};
    PredicateRunner runner([](const Variant&) { return true; });
    Search::Settings settings = PredicateRunner::settings();
    settings.end = process::Clock::now();
    Search search(files, runner, settings);
    EXPECT_THROW(reduce_by_chunks(search, {}), Stopped);
    EXPECT_EQ(search.best(), original_variant(files));
}

TEST(Reducers, AreOneMinimalAcrossFilesAndAlikeInAnyNumberOfLanes) {
    const Listing java(
        "Ledger.java", "",
        "class A {\n  int n;\n  // note\n  void f(int x) {\n    int y = g();\n    if (x > y) {\n      n++;\n"
        "    } else {\n      n--;\n    }\n    n += x;\n  }\n\n  int g() {\n    n = 1;\n    return n;\n  }\n}\n");
    const std::vector<Listing> files{java, java};
    const std::vector<Facts> facts(2, {.is_ambient = [](const std::string&) { return false; }});

    EXPECT_TRUE(test::holds(12, [&] {
        const auto any_place = [&] {
            return std::pair(test::any_below(2), static_cast<Line>(1 + test::any_below(java.line_count())));
        };
        // Some lines are needed, and some only while another is there.
        const std::vector needed{any_place(), any_place()};
        std::vector<std::pair<std::pair<std::size_t, Line>, std::pair<std::size_t, Line>>> links;
        for (int left = 6; left > 0; --left) links.emplace_back(any_place(), any_place());
        const auto fails = [&](const Variant& variant) {
            const auto has = [&](auto place) { return has_line(variant[place.first], place.second); };
            return std::ranges::all_of(needed, has) &&
                   std::ranges::all_of(links, [&](auto link) { return !has(link.first) || has(link.second); }) &&
                   std::ranges::all_of(variant,
                                       [&](const Kept& kept) { return source::find_flaws(java.text(kept)).empty(); });
        };
        for (const bool by_syntax : {true, false}) {
            const auto reduced_in = [&](unsigned lanes) {
                PredicateRunner runner(fails);
                Search search(files, runner, PredicateRunner::settings(lanes));
                by_syntax ? reduce_by_syntax(search, facts) : reduce_by_chunks(search, {});
                for (const Variant& variant : by_syntax ? runner.seen : std::vector<Variant>()) {
                    for (const Kept& kept : variant) RC_ASSERT(source::find_flaws(java.text(kept)).empty());
                }
                return std::pair(search.best(), search.effort().trials());
            };
            const auto alone = reduced_in(1);
            RC_ASSERT(is_one_minimal(alone.first, fails));
            RC_ASSERT(alone == reduced_in(3));
        }
    }));
}

TEST(SyntaxReducer, WhatNeverRanGoesInOneTrial) {
    std::string text = "class A {\n  void run() {\n    fail();\n  }\n";
    Facts facts{.code = {3}, .ran = {3}, .trace = {3}, .is_ambient = [](const std::string&) { return false; }};
    for (Line method = 0; method < 30; ++method) {
        text += "  int m" + std::to_string(method) + "() {\n    return 1;\n  }\n";
        facts.code.push_back(6 + 3 * method);
    }
    const std::vector<Listing> files{{"A.java", "", text + "}\n"}};
    PredicateRunner runner([](const Variant& variant) { return has_line(variant[0], 3); });
    Search search(files, runner, PredicateRunner::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(files[0].text(runner.seen.at(0)[0]), "class A {\n  void run() {\n    fail();\n  }\n}\n");
    EXPECT_EQ(search.effort().trials(), 2);
}

TEST(SyntaxReducer, BlocksAreUnwrappedButTheConditionOfAnExitStays) {
    const std::vector<Listing> files{{"A.java", "",
                                      "class A {\n"
                                      "  void f(int n) {\n"
                                      "    while (n > 0) {\n"
                                      "      if (n > 1) {\n"
                                      "        n++;\n"
                                      "      }\n"
                                      "    }\n"
                                      "    if (n > 2) {\n"
                                      "      return;\n"
                                      "    }\n"
                                      "  }\n"
                                      "}\n"}};
    const Facts facts{.is_ambient = [](const std::string&) { return false; }};
    PredicateRunner runner([](const Variant& variant) { return has_line(variant[0], 5) && has_line(variant[0], 9); });
    Search search(files, runner, PredicateRunner::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(search.best()[0], (Kept{1, 2, 5, 8, 9, 10, 11, 12}));
}

TEST(SyntaxReducer, ALongTableTakesFarFewerTrialsThanItHasRows) {
    std::string text = "class A {\n  int[] table = {\n";
    for (int row = 0; row < 200; ++row) text += "    " + std::to_string(row) + ",\n";
    const std::vector<Listing> files{{"A.java", "", text + "  };\n}\n"}};
    const Facts facts{.is_ambient = [](const std::string&) { return false; }};
    PredicateRunner runner([](const Variant& variant) { return has_line(variant[0], 80); });
    Search search(files, runner, PredicateRunner::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(search.best()[0], (Kept{1, 2, 80, 203, 204}));
    EXPECT_LT(search.effort().trials(), 50);
}

}  // namespace
}  // namespace fika::reduce
