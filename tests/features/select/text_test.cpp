#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gherkin.hpp"
#include "http.hpp"
#include "java_file.hpp"
#include "resources.hpp"
#include "step_pattern.hpp"

namespace fika::select {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> edits_between(std::string before, std::string after) {
    const JavaFile then(std::move(before));
    const JavaFile now(std::move(after));
    std::vector<std::string> edits;
    for (const Edit& edit : compare(then, now))
        edits.push_back((edit.before == nullptr ? "+" : edit.after == nullptr ? "-" : "~") + edit.newest().key());
    return edits;
}

TEST(JavaDiff, NamesTheInnermostMember) {
    EXPECT_THAT(edits_between("package p; class A { class B { int f(int[] x) { return 1; } int f() { return 1; } } }",
                              "package p; class A { class B { int f(int[] x) { return 2; } int f() { return 1; } } }"),
                ElementsAre("~p/A$B f(int[])"));
    EXPECT_THAT(edits_between("class A { void f() { new Object() { int x = 1; }; } }",
                              "class A { void f() { new Object() { int x = 2; }; } }"),
                ElementsAre("~A f()"));
    EXPECT_THAT(edits_between("class A { int a = 1, b = 2; }", "class A { int a = 1, b = 3; }"), ElementsAre("~A a"));
    EXPECT_THAT(edits_between("enum E { A(1), B(2) }", "enum E { A(1), B(2), C(3); }"), ElementsAre("+E C"));
    EXPECT_THAT(edits_between("record R(int a) { }", "record R(long a) { }"), ElementsAre("~R "));
    EXPECT_THAT(edits_between("class A { class B { int x; } }", "class A { }"), ElementsAre("-A$B "));
}

TEST(JavaDiff, OrderMattersOnlyWhereCodeRunsInIt) {
    EXPECT_THAT(edits_between("class A { void f() { } void g() { } }", "class A { void g() { } void f() { } }"),
                IsEmpty());
    EXPECT_THAT(edits_between("class A { int a = f(); int b = f(); }", "class A { int b = f(); int a = f(); }"),
                ElementsAre("~A "));
    EXPECT_THAT(edits_between("enum E { A, B }", "enum E { B, A }"), ElementsAre("~E "));
}

TEST(JavaDiff, AnImportChangesThoseWhoUseItsName) {
    const std::string body = " class A { Object f() { return new Date(); } void g() { } }";
    EXPECT_THAT(edits_between("import java.util.Date;" + body, "import java.sql.Date;" + body), ElementsAre("~A f()"));
    EXPECT_THAT(edits_between("import java.util.*;" + body, "import java.sql.*;" + body), ElementsAre("~A "));
}

TEST(JavaDiff, TellsLayoutFromWhatLooksLikeIt) {
    const auto field = [](const std::string& value) { return "class A { String s = " + value + "; }"; };
    EXPECT_THAT(edits_between(field("\"\"\"\n  a\n   b\n  \"\"\""), field("\"\"\"\n    a \n     b\n    \"\"\"")),
                IsEmpty());
    EXPECT_THAT(edits_between(field("\"\"\"\n  a\n  \"\"\""), field("\"\"\"\n   a\n  \"\"\"")), ElementsAre("~A s"));
    EXPECT_THAT(edits_between(field("\"a /* b */\""), field("\"a /* c */\"")), ElementsAre("~A s"));
    EXPECT_THAT(edits_between(field("a // \\u000a + b\n"), field("a // \\u000a + c\n")), ElementsAre("~A s"));
}

TEST(JavaDiff, NoTokenIsLostInSyntaxThatDoesNotParse) {
    const std::string text =
        "@X(1) class A<T> extends B { int a = 1; ) void f( { g(); } } enum { 2 } int h() { return 3; }";
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ' ' || text[at] == ';') continue;
        const JavaFile then(text);
        const JavaFile now(std::string(text).replace(at, 1, "Z"));
        EXPECT_TRUE(!compare(then, now).empty() || then.loose != now.loose) << at;
    }
}

struct StepCase {
    const char* pattern;
    const char* step;
    bool matches;
};

TEST(StepPatterns, MatchAsCucumberDoes) {
    constexpr StepCase cases[] = {
        {"I have {int} cucumber(s)", "I have -3 cucumbers", true},
        {"I have {int} cucumber(s)", "I have 1 cucumber", true},
        {"I have {int} cucumber(s)", "I have some cucumbers", false},
        {"I have {int} cucumber(s)", "I have 1 cucumber left", false},
        {"in my belly/stomach now", "in my stomach now", true},
        {"in my belly/stomach now", "in my belly", false},
        {"a {float} and {word}.", "a .5 and b-c.", true},
        {"a {word}", "a b c", false},
        {"say {string}", "say 'a b'", true},
        {"say {string}", "say a", false},
        {"a {colour} ball", "a dark red ball", true},
        {"a \\(b) \\{c} d\\/e", "a (b) {c} d/e", true},
        {"größe {int}", "grüße 1", false},
        {"^I (?:add|put) (\\d{1,2}) \"([^\"]*)\"$", "I put 12 \"ä b\"", true},
        {"^I (?:add|put) (\\d{1,2}) \"([^\"]*)\"$", "I put 123 \"a\"", false},
        {"^(?i)HELLO .$", "hello ü", true},
        {"^(?<name>[a-c-]+?)!$", "a-c!", true},
        {"/a+b/", "aab", true},
        {"^a(?!b).*$", "ac", true},
        {"^(a)\\1\\p{L}$", "aaé", true},
        {"^(a*)*b$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabc", false},
    };
    for (const StepCase& one : cases)
        EXPECT_EQ(StepPattern::of(one.pattern).matches(one.step), one.matches) << one.pattern << " on " << one.step;
}

TEST(Gherkin, JoinsBackgroundsRulesAndExamples) {
    const Feature feature = parse_feature(R"(@a
Feature: F
  Background:
    Given one
  Rule: R
    Background:
      * two
    @b @c # why
    Scenario Outline: O
      When <x> and <y>
        """
        Scenario: no
        """
      And a table
        | x | y |
      Examples:
        | x | y    |
        | 1 | a\|b |
  Rule: S
    Example: E
      But three
)");
    ASSERT_EQ(feature.scenarios.size(), 2U);
    EXPECT_EQ(feature.scenarios[0].line, 9U);
    EXPECT_THAT(feature.scenarios[0].steps, ElementsAre("1 and a|b", "a table", "one", "two"));
    EXPECT_THAT(feature.scenarios[0].tag_sets, ElementsAre(ElementsAre("@a", "@b", "@c")));
    EXPECT_THAT(feature.scenarios[1].steps, ElementsAre("one", "three"));
}

TEST(Gherkin, TagExpressions) {
    const std::vector<std::string> tags{"@a", "@b"};
    for (const char* holds :
         {"", "@a", "@c or @a and @b", "not @c and (@c or @b)", "not not @a", "~@c", "@c and", "(@c"})
        EXPECT_TRUE(tag_expression_holds(holds, tags)) << holds;
    for (const char* fails : {"@c", "not @a and @b", "(@a or @c) and @d", "not (@c or @a)"})
        EXPECT_FALSE(tag_expression_holds(fails, tags)) << fails;
}

UrlFit fit_of(std::string_view request, std::string_view handler) {
    const std::optional<UrlPath> path = UrlPath::of_request(request);
    return path ? url_fit(*path, UrlPath::of_handler(handler)) : UrlFit::none;
}

TEST(Urls, FitTemplates) {
    EXPECT_EQ(fit_of("http://localhost:\1/orders/\1?x=/y", "/orders/{id}"), UrlFit::direct);
    EXPECT_EQ(fit_of("/orders/%d/items", "orders/{id: \\d{1,3}}/items/"), UrlFit::direct);
    EXPECT_EQ(fit_of("/files/a/b.txt", "/files/{path:.+}"), UrlFit::direct);
    EXPECT_EQ(fit_of("/v2/a%20b", "${prefix}/a b"), UrlFit::direct);
    EXPECT_EQ(fit_of("\1/items", "/orders/{id}/items"), UrlFit::direct);
    EXPECT_EQ(fit_of("/orders\1", "/orders/{id}"), UrlFit::direct);
    EXPECT_EQ(fit_of("/shop/orders", "/orders"), UrlFit::below_prefix);
    EXPECT_EQ(fit_of("/a/b", "/{x}/{y}"), UrlFit::possible);
    EXPECT_EQ(fit_of("/orders", "/orders/{id}"), UrlFit::none);
    EXPECT_EQ(fit_of("/orders/1", "/users/{id}"), UrlFit::none);
    EXPECT_EQ(fit_of("application/json", "/{x}/json"), UrlFit::none);
}

TEST(Resources, AreNamedPlainlyOrPossibly) {
    const std::string path = "src/test/resources/data/cases/first.json";
    for (const char* text : {"classpath:/data/cases/first.json", "first.json", "/data/cases/\1", "cases/%s.json"})
        EXPECT_EQ(naming_of(text, path), Naming::plain) << text;
    for (const char* text : {"\1.json", "first", "/data", "other/first.json", "data/cases/fi\1"})
        EXPECT_EQ(naming_of(text, path), Naming::possible) << text;
    for (const char* text : {"data/cases/second.json", "the first", "", "/"})
        EXPECT_EQ(naming_of(text, path), Naming::none) << text;
}

TEST(Links, PatternsOfPaths) {
    const auto matches = [](const std::string& pattern, const std::string& path) {
        return matches_path({&pattern, 1}, path);
    };
    EXPECT_TRUE(matches("deploy/", "deploy/a/b.yaml"));
    EXPECT_TRUE(matches("./sql/**/*.sql", "sql/a.sql"));
    EXPECT_TRUE(matches("*.sql", "sql/a/b.sql"));
    EXPECT_FALSE(matches("deploy", "deployment.txt"));
}

}  // namespace
}  // namespace fika::select
