#include "fika/features/reduce/oracle.hpp"

#include <gmock/gmock.h>

#include "fika/features/reduce/printed_failure.hpp"

namespace fika::reduce {
namespace {

constexpr std::string_view paint_trace = R"(java.lang.IllegalArgumentException: out of range
	at java.desktop/java.awt.Color.<init>(Color.java:395)
	at app//art.Scale.paint(Scale.java:128)
	at art.BaseTest.check(BaseTest.java:20)
	at art.ScaleTest.paints(ScaleTest.java:107)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at org.junit.Runner.run(Runner.java:5)
Caused by: java.io.IOException: disk
	at art.Scale.load(Scale.java:9)
	... 5 more
)";

TestName paints() { return {"art.ScaleTest", "paints"}; }

worker::Failure failure_of(std::string_view printed) { return find_printed_failures(printed, paints()).at(0); }

worker::Failure paint_failure_with(std::string_view old_text, std::string_view new_text) {
    std::string text(paint_trace);
    return failure_of(text.replace(text.find(old_text), old_text.size(), new_text));
}

Oracle oracle_for(Heuristic heuristic) {
    return {{{"art.ScaleTest", "art.BaseTest"}, "paints"}, heuristic, [](std::string_view type) {
                return type.starts_with("art.");
            }};
}

TEST(Oracle, EachHeuristicSeesWhatItShould) {
    struct Change {
        const char* from;
        const char* to;
        bool same_by_1;
        bool same_by_2;
    };
    for (const Change& change : std::vector<Change>{
             {"Runner.java:5", "Other.java:6", true, true},
             {"Scale.java:128", "Scale.java:12", false, true},
             {"Scale.java:9", "Scale.java:8", false, true},
             {"ScaleTest.java:107", "ScaleTest.java:108", false, false},
             {"BaseTest.java:20", "BaseTest.java:21", false, false},
             {"art.ScaleTest.paints", "art.OtherTest.paints", false, false},
             {"Scale.paint", "Scale.tint", false, false},
             {"Color.<init>", "Color.of", false, false},
             {"IllegalArgument", "IllegalState", false, false},
             {"out of range", "out of  range", false, false},
             {"disk", "net", false, false},
             {"Caused by: ", "", false, false},
         }) {
        const worker::Failure changed = paint_failure_with(change.from, change.to);
        EXPECT_EQ(oracle_for(Heuristic::with_lines).same(failure_of(paint_trace), changed), change.same_by_1)
            << change.from;
        EXPECT_EQ(oracle_for(Heuristic::without_lines).same(failure_of(paint_trace), changed), change.same_by_2)
            << change.from;
    }
}

TEST(Oracle, HashesCountUntilItIsToldOtherwiseAndLoadersNever) {
    Oracle oracle = oracle_for(Heuristic::without_lines);
    const auto same_messages = [&](std::string_view one, std::string_view other) {
        return oracle.same(paint_failure_with("out of range", one), paint_failure_with("out of range", other));
    };
    EXPECT_TRUE(same_messages("A cannot be cast to B (A and B are in unnamed module of loader 'app')",
                              "A cannot be cast to B (A and B are in unnamed module of loader w.L @1b6d3586)"));
    EXPECT_FALSE(same_messages("cast (A is in unnamed module of loader 'app'); rolled back",
                               "cast (A is in unnamed module of loader 'app')"));
    EXPECT_FALSE(same_messages("got A@1b6d3586", "got A@4554617c"));
    oracle.ignore_identity_hashes();
    EXPECT_TRUE(same_messages("got A@1b6d3586", "got A@4554617c"));
    EXPECT_FALSE(same_messages("got A@1b6d3586", "got B@1b6d3586"));
    EXPECT_FALSE(same_messages("mail a@faded.org", "mail a@fadeout.org"));
}

TEST(Oracle, AStackOverflowIsItsCycle) {
    const auto overflow = [](const std::vector<std::string>& cycle, std::size_t start) {
        worker::Thrown thrown{.type = "java.lang.StackOverflowError", .frames = {{"java.lang.String", "hashCode"}}};
        thrown.frames.resize(start % 2);
        for (std::size_t at = start; at < 100; ++at) thrown.frames.push_back({"art.Scale", cycle[at % cycle.size()]});
        return worker::Failure{thrown};
    };
    const Oracle oracle = oracle_for(Heuristic::with_lines);
    EXPECT_TRUE(oracle.same(overflow({"a", "b"}, 0), overflow({"a", "b"}, 1)));
    EXPECT_FALSE(oracle.same(overflow({"a", "b"}, 0), overflow({"a", "c"}, 0)));
}

TEST(Oracle, AReportMayComeFromAnotherJdkAndRunner) {
    const Oracle oracle = oracle_for(Heuristic::with_lines);
    worker::Failure seen = failure_of(paint_trace);
    EXPECT_TRUE(oracle.resembles(paint_failure_with("Color.java:395", "Color.java:1"), seen));
    EXPECT_TRUE(oracle.resembles(paint_failure_with("Scale.java:128", "Scale.java:"), seen));
    EXPECT_FALSE(oracle.resembles(paint_failure_with("Scale.java:128", "Scale.java:127"), seen));
    EXPECT_FALSE(oracle.resembles(paint_failure_with("range", "reach"), seen));

    const worker::Failure by_ant =
        paint_failure_with("java.lang.IllegalArgumentException", "junit.framework.AssertionFailedError");
    EXPECT_FALSE(oracle.resembles(by_ant, seen));
    seen[0].is_assertion = true;
    EXPECT_TRUE(oracle.resembles(by_ant, seen));
}

TEST(PrintedFailure, FailingTestsGivesTheNamedTestAlone) {
    const worker::Failure failure = failure_of(
        "--- art.ScaleTest::other\r\njava.lang.Error: no\r\n\tat art.ScaleTest.other(ScaleTest.java:1)\r\n"
        "--- art.ScaleTest::paints[2]\r\nart.Oops: \r\nExpected: java.lang.Error: x\r\n--- 3\r\n"
        "\tat art.ScaleTest.paints(ScaleTest.java:7)\r\n"
        "\tSuppressed: art.Minor\r\n\t\tat art.Scale.close(Scale.java:3)\r\n\tCaused by: art.Inner\r\n\t\t... 1 "
        "more\r\n"
        "Caused by: art.Root\r\n\t... 1 more\r\n");
    const worker::StackFrame frame{"art.ScaleTest", "paints", "ScaleTest.java", 7};
    ASSERT_EQ(failure.size(), 2);
    EXPECT_EQ(failure[0].type, "art.Oops");
    EXPECT_EQ(failure[0].message, "\nExpected: java.lang.Error: x\n--- 3");
    EXPECT_THAT(failure[0].frames, testing::ElementsAre(frame));
    EXPECT_EQ(failure[1].type, "art.Root");
    EXPECT_EQ(failure[1].message, std::nullopt);
    EXPECT_THAT(failure[1].frames, testing::ElementsAre(frame));
}

TEST(PrintedFailure, ABuildsOtherOutputIsPassedOver) {
    const worker::Failure failure = failure_of(
        "[INFO] Running art.ScaleTest\nart.Log: started at 12:01\n"
        "[ERROR] art.ScaleTest.paints -- Time elapsed: 0.1 s <<< FAILURE!\n"
        "\x1B[1;31morg.opentest4j.AssertionFailedError: expected: <1> but was: <2>\x1B[m\n"
        "\tat art.ScaleTest.paints(ScaleTest.java:7)\n\n[INFO] Total time: 3 s (wall.clock)\n");
    EXPECT_EQ(failure.at(0).describe(), "org.opentest4j.AssertionFailedError: expected: <1> but was: <2>");
    EXPECT_EQ(failure.at(0).frames.size(), 1);
    EXPECT_THAT(find_printed_failures("OK (1 test)\njava.lang.Error: only mentioned\n", paints()), testing::IsEmpty());
}

}  // namespace
}  // namespace fika::reduce
