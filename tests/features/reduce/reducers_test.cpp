#include "fika/features/reduce/reducers.hpp"

#include <algorithm>
#include <mutex>

#include <gmock/gmock.h>

#include "fika/input/source/flaws.hpp"
#include "helpers/property.hpp"

namespace fika::reduce {
namespace {

/// Stands in for javac and the JVM: the test fails when a predicate says so.
class PredicateRig final : public Rig {
public:
    explicit PredicateRig(std::function<bool(const Draft&)> fails) : fails_(std::move(fails)) {}

    Attempt run(const Draft& draft, unsigned) override {
        const std::lock_guard lock(mutex_);
        seen.push_back(draft);
        return run_clean(draft);
    }
    Attempt run_clean(const Draft& draft) override {
        return {.failures = std::vector<worker::Failure>(fails_(draft) ? 1 : 0)};
    }

    static Search::Settings settings(unsigned lanes = 1) {
        return {[](const Attempt& attempt, const Draft&) { return !attempt.failures.empty(); }, lanes};
    }

    std::vector<Draft> seen;

private:
    std::function<bool(const Draft&)> fails_;
    std::mutex mutex_;
};

Listing numbered_lines(Line count) {
    std::string text;
    for (Line line = 1; line <= count; ++line) text += std::to_string(line) + '\n';
    return {"N.java", "", text};
}

bool has_line(const Kept& kept, Line line) { return std::ranges::binary_search(kept, line); }

bool is_one_minimal(const Draft& draft, const std::function<bool(const Draft&)>& fails) {
    for (std::size_t file = 0; file < draft.size(); ++file) {
        for (const Line line : draft[file]) {
            Draft smaller = draft;
            std::erase(smaller[file], line);
            if (fails(smaller)) return false;
        }
    }
    return fails(draft);
}

TEST(Lithium, HalvesItsChunksFromTheEnd) {
    const std::vector<Listing> files{numbered_lines(8)};
    PredicateRig rig([](const Draft& draft) { return has_line(draft[0], 6); });
    Search search(files, rig, PredicateRig::settings());
    reduce_by_chunks(search, {});
    EXPECT_EQ(rig.seen, (std::vector<Draft>{{{1, 2, 3, 4}}, {{5, 6, 7, 8}}, {{5, 6}}, {{}}, {{5}}, {{6}}}));
}

TEST(Lithium, KeepsToItsSizes) {
    const std::vector<Listing> files{numbered_lines(32)};
    PredicateRig rig([](const Draft& draft) { return has_line(draft[0], 6); });
    Search search(files, rig, PredicateRig::settings());
    reduce_by_chunks(search, {.min = 4, .max = 8});
    EXPECT_EQ(rig.seen.front()[0].size(), 24);
    EXPECT_EQ(search.best()[0], (Kept{5, 6, 7, 8}));
}

TEST(Search, WhenTheTimeIsUpTheBestSoFarRemains) {
    const std::vector<Listing> files{numbered_lines(4)};
    PredicateRig rig([](const Draft&) { return true; });
    Search::Settings settings = PredicateRig::settings();
    settings.end = process::Clock::now();
    Search search(files, rig, settings);
    EXPECT_THROW(reduce_by_chunks(search, {}), Stopped);
    EXPECT_EQ(search.best(), whole_draft(files));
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
        const auto fails = [&](const Draft& draft) {
            const auto has = [&](auto place) { return has_line(draft[place.first], place.second); };
            return std::ranges::all_of(needed, has) &&
                   std::ranges::all_of(links, [&](auto link) { return !has(link.first) || has(link.second); }) &&
                   std::ranges::all_of(draft,
                                       [&](const Kept& kept) { return source::find_flaws(java.text(kept)).empty(); });
        };
        for (const bool by_syntax : {true, false}) {
            const auto reduced_in = [&](unsigned lanes) {
                PredicateRig rig(fails);
                Search search(files, rig, PredicateRig::settings(lanes));
                by_syntax ? reduce_by_syntax(search, facts) : reduce_by_chunks(search, {});
                for (const Draft& draft : by_syntax ? rig.seen : std::vector<Draft>()) {
                    for (const Kept& kept : draft) RC_ASSERT(source::find_flaws(java.text(kept)).empty());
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
    PredicateRig rig([](const Draft& draft) { return has_line(draft[0], 3); });
    Search search(files, rig, PredicateRig::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(files[0].text(rig.seen.at(0)[0]), "class A {\n  void run() {\n    fail();\n  }\n}\n");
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
    PredicateRig rig([](const Draft& draft) { return has_line(draft[0], 5) && has_line(draft[0], 9); });
    Search search(files, rig, PredicateRig::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(search.best()[0], (Kept{1, 2, 5, 8, 9, 10, 11, 12}));
}

TEST(SyntaxReducer, ALongTableTakesFarFewerTrialsThanItHasRows) {
    std::string text = "class A {\n  int[] table = {\n";
    for (int row = 0; row < 200; ++row) text += "    " + std::to_string(row) + ",\n";
    const std::vector<Listing> files{{"A.java", "", text + "  };\n}\n"}};
    const Facts facts{.is_ambient = [](const std::string&) { return false; }};
    PredicateRig rig([](const Draft& draft) { return has_line(draft[0], 80); });
    Search search(files, rig, PredicateRig::settings());
    reduce_by_syntax(search, {&facts, 1});
    EXPECT_EQ(search.best()[0], (Kept{1, 2, 80, 203, 204}));
    EXPECT_LT(search.effort().trials(), 50);
}

}  // namespace
}  // namespace fika::reduce
