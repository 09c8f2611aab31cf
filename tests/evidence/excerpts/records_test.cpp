#include <set>

#include <gmock/gmock.h>

#include "analysis.hpp"
#include "fika/evidence/excerpts/test_template.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "helpers/tools.hpp"

namespace fika::excerpts {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::StartsWith;

source::SourceInputs fixture_root(const std::string& name = "project") { return {{fixture_folder(name)}}; }

const Analysis& fixture() {
    static const Analysis analysis(compiled(fixture_sources()), fixture_root());
    return analysis;
}

std::string path_comment(const std::string& name) {
    return " // PATH: Test should invoke the next " + name + "(...) [step in execution path]";
}

/// The lines with an `@to` marker and those with a PATH comment must be the same, and no source may be lacking.
/// `@reported` allows one more, on a line that some compilers give to the site.
void expect_marks_as_written(const Analysis& analysis, const test::Files& sources) {
    std::set<std::string> marked;
    for (const Excerpt& excerpt : analysis.records.excerpts) {
        const std::string text = analysis.text_of(excerpt);
        EXPECT_THAT(text, HasSubstr(excerpt.comment));
        const std::string name(after_last(before_last(excerpt.comment, '('), ' '));
        bool is_implicit = false;
        for (const Excerpt::Part& part : excerpt.parts) {
            is_implicit = contains(analysis.records.texts[part.text], "// Implicit: the compiler supplies it.");
            std::uint32_t number = 0;
            for (const std::string_view line : split(analysis.records.texts[part.text], '\n')) {
                if (std::ranges::count(part.marked_lines, number++) == 0 || is_implicit) continue;
                if (contains(line, "// @reported " + name)) continue;
                EXPECT_THAT(std::string(line) + ' ', HasSubstr("@to " + name + ' ')) << text;
                marked.emplace(trim(line));
            }
        }
    }
    for (const auto& [file, text] : sources) {
        for (const std::string_view line : split(text, '\n')) {
            EXPECT_TRUE(!contains(line, "// @to ") || marked.contains(std::string(trim(line)))) << file << ": " << line;
        }
    }
}

TEST(Marks, StandOnEachCallThatLeadsOn) {
    expect_marks_as_written(fixture(), fixture_sources());
    EXPECT_THAT(fixture().diagnostic_codes(), IsEmpty());
}

TEST(Marks, NeedNoDebugInformation) {
    const Analysis analysis(compiled(fixture_sources(), javac({"-g:none"})), fixture_root());
    expect_marks_as_written(analysis, fixture_sources());
    EXPECT_THAT(analysis.diagnostic_codes(), IsEmpty());
}

TEST(Marks, PassThroughTheAccessorsOfJava8) {
    FIKA_NEED_TOOL("jdk8");
    test::Files sources = fixture_sources();
    sources.erase("app/Modern.java");
    sources.erase("app/Calls.java");
    expect_marks_as_written(
        Analysis(compiled(sources, javac({"-g"}, test::tool("jdk8") / "bin/javac")), fixture_root()), sources);
}

TEST(Marks, FitTheLinesOfEcj) {
    const std::vector<std::string> ecj{"java", "-jar",    test::tool("ecj.jar"), "-17",
                                       "-g",   "-nowarn", "-encoding",           "UTF-8"};
    test::Files sources = fixture_sources();
    const Analysis analysis(compiled(sources, ecj), fixture_root());
    expect_marks_as_written(analysis, sources);
    EXPECT_THAT(analysis.diagnostic_codes(), IsEmpty());
}

TEST(Marks, SurviveSyntaxThatTheGrammarLacks) {
    FIKA_NEED_TOOL("jdk25");
    const test::Files sources = fixture_sources("java25");
    const Analysis analysis(compiled(sources, javac({"-g"}, test::tool("jdk25") / "bin/javac")),
                            fixture_root("java25"));
    expect_marks_as_written(analysis, sources);
    EXPECT_THAT(analysis.diagnostic_codes(), IsEmpty());
}

TEST(Marks, FollowCodeThatHasMovedSinceItWasCompiled) {
    test::Files sources = fixture_sources();
    for (auto& [name, text] : sources) text.insert(0, std::string(200, '\n'));
    const test::TempFolder moved(sources);
    const Analysis analysis(compiled(fixture_sources()), {{moved.path()}});
    expect_marks_as_written(analysis, sources);
    EXPECT_THAT(analysis.diagnostic_codes(), AllOf(Each("stale-source"), testing::SizeIs(sources.size())));
}

const std::string wrapped = R"(import lib.Lib;
public class Wrapped {
    public Object make() {
        return new Lib(
                String.valueOf(1));
    }
    public void twice(boolean early) {
        int padding = 0;
        Lib.over(1);
        Lib.over("");
        Math.abs(padding
            + 1
        ); }
}
)";

TEST(Marks, StandOnTheLineThatASiteReports) {
    const test::TempFolder folder(test::Files{{"Wrapped.java", wrapped}});
    const Analysis analysis(compiled({{"Wrapped.java", wrapped}}), {{folder.path()}});
    EXPECT_THAT(analysis.caller_text("Wrapped.make", "<init>"),
                HasSubstr("String.valueOf(1));" + path_comment("Lib.<init>")));
}

TEST(Marks, DoNotSlipToANamesakeWhenCodeMovesWithinItsMethod) {
    std::string moved = wrapped;
    moved.insert(moved.find("        int padding"), "\n");
    const test::TempFolder folder(test::Files{{"Wrapped.java", moved}});
    const Analysis analysis(compiled({{"Wrapped.java", wrapped}}), {{folder.path()}});
    std::vector<std::string> texts;
    for (const Goal& goal : analysis.records.goals) {
        if (analysis.sites[goal.sites.front()].target.name == "over")
            texts.push_back(analysis.text_of(analysis.records.excerpts[goal.excerpt]));
    }
    EXPECT_THAT(texts, ElementsAre(HasSubstr("over(1); // PATH"), HasSubstr("over(\"\"); // PATH")));
    EXPECT_THAT(analysis.diagnostic_codes(), ElementsAre("stale-source"));
}

TEST(Excerpts, AreTheSourceAsWritten) {
    EXPECT_EQ(
        fixture().caller_text("app/Account.audit", "a"),
        "/** Documented. */\n    public void audit() {\n        a(); // @to Lib.a" + path_comment("Lib.a") + "\n    }");
}

TEST(Excerpts, BringOnlyTheInitialisersThatLeadOn) {
    const std::string constructor = fixture().caller_text("app/Initialisers.<init>()V", "b");
    EXPECT_THAT(constructor, AllOf(StartsWith("private final String value"), HasSubstr("public Initialisers()"),
                                   Not(HasSubstr("later"))));
    EXPECT_EQ(fixture().record("app/Initialisers.<init>()V", "b").conditions, 1U);
    EXPECT_THAT(fixture().caller_text("app/Initialisers.<init>()V", "a"),
                AllOf(HasSubstr("FIRST ="), HasSubstr("static {"), Not(HasSubstr("UNRELATED"))));
    EXPECT_THAT(fixture().caller_text("app/Initialisers$Mode.values", "g"), StartsWith("enum Mode {\n    FANCY("));
}

TEST(Excerpts, ShowAnImplicitConstructorsCallOfSuper) {
    EXPECT_THAT(
        fixture().caller_text("app/Initialisers$Implicit.<init>", "<init>"),
        AllOf(HasSubstr("public Implicit() {"),
              HasSubstr("super(); // public static class Implicit extends Lib {" + path_comment("Lib.<init>"))));
}

TEST(Records, CountConditionsAndCalls) {
    EXPECT_EQ(fixture().record("app/Modern.conditions", "d").conditions, 8U);
    EXPECT_EQ(fixture().records.goals[fixture().record("app/Calls.chain", "with").goal].call_count, 2U);
}

TEST(Records, AreSortedByLengthAndThenConditions) {
    std::vector<std::pair<std::size_t, std::uint32_t>> keys;
    for (const Record& record : fixture().records.items)
        keys.emplace_back(fixture().records.path_of(record).size(), record.conditions);
    EXPECT_TRUE(std::ranges::is_sorted(keys));
    EXPECT_LT(keys.front(), keys.back());
}

TEST(Setup, DescribesTheEntryPointsOwnClass) {
    const Records& records = fixture().records;
    const Record& record = fixture().record("app/Account.audit", "a");
    const excerpts::Setup& setup = records.setups[records.approaches[record.approach].setup];
    EXPECT_THAT(fixture().texts_of(setup.constructors),
                ElementsAre("private Account() {}", "public static Account open() { return new Account(); }"));
    EXPECT_THAT(fixture().texts_of(setup.fields),
                ElementsAre(HasSubstr("LOGGER"), HasSubstr("instances"), HasSubstr("notes"),
                            "private long[] history = {1, 2}, future;", HasSubstr("balance")));
    const std::vector<std::string> setters = fixture().texts_of(setup.setters);
    EXPECT_THAT(setters,
                AllOf(Each(HasSubstr(" void sets")), testing::SizeIs(12), Each(Not(HasSubstr("entries = 1")))));

    std::vector<std::string> imports;
    for (const ImportId id : records.imports_of(record)) imports.push_back(records.imports[id]);
    EXPECT_THAT(imports, ElementsAre("import lib.Lib;", "import static lib.Lib.a;"));
}

TEST(Templates, HaveNamesThatDifferInMoreThanCase) {
    const std::string long_name(300, 'x');
    const Analysis analysis(
        compiled({{"Names.java",
                   "import lib.Lib; public class Names { public void run() { Lib.a(); } "
                   "public void RUN() { Lib.a(); } public void run(int n) { Lib.a(); } "
                   "public void süße() { Lib.a(); } public void subclass(Lib lib) { lib.classify(); } public void " +
                       long_name + "() { Lib.a(); } }"}}),
        {});
    std::vector<std::string> names;
    for (const Record& record : analysis.records.items)
        names.push_back(test_class_name(*analysis.loaded.program, analysis.records, record));
    EXPECT_THAT(names, ElementsAre("Names_RUN_Lib_aFikaTest", "Names_run_Lib_a_2FikaTest", "Names_run_Lib_a_3FikaTest",
                                   "Names_subClass_Lib_ClassifyFikaTest", "Names_s__e_Lib_aFikaTest",
                                   "Names_" + long_name.substr(0, 56) + "_Lib_aFikaTest"));
    EXPECT_EQ(test_template(*fixture().loaded.program, fixture().records, fixture().record("app/Account.audit", "a")),
              "package app;\n\nimport org.junit.jupiter.api.Test;\n\npublic class Account_audit_Lib_aFikaTest {\n"
              "    @Test\n    public void testAudit() {\n        // TODO\n    }\n}");
}

const std::string one_method =
    "package a.b;\npublic class One {\n    public void run() {\n        lib.Lib.a(\"é\");\n    }\n}\n";

/// What becomes of `one_method` when these are the sources.
std::pair<std::string, std::vector<std::string>> with_sources(const test::Files& files,
                                                              const std::string& encoding = {}) {
    const test::TempFolder folder(files);
    const Analysis analysis(compiled({{"a/b/One.java", one_method}}), {{folder.path()}}, encoding);
    return {analysis.caller_text("a/b/One.run", "a"), analysis.diagnostic_codes()};
}

std::string edited(std::string_view from, std::string_view to) {
    std::string text = one_method;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

const std::string one_marked = "public void run() {\n        lib.Lib.a(\"é\");" + path_comment("Lib.a") + "\n    }";

TEST(Files, AreFoundByDeclaredPackageAndByFit) {
    const auto found = Pair(one_marked, IsEmpty());
    EXPECT_THAT(with_sources({{"flat/One.java", one_method}, {"a/b/One.java", edited("a.b", "other")}}), found);
    EXPECT_THAT(with_sources({{"first/a/b/One.java", edited("run", "walk")},
                              {"second/a/b/One.java", edited("One {", "One {\n\n\n\n")},
                              {"third/a/b/One.java", one_method}}),
                found);
}

TEST(Files, AreDecodedOneByOne) {
    const auto found = Pair(one_marked, IsEmpty());
    EXPECT_THAT(with_sources({{"One.java", "\xEF\xBB\xBF" + edited("\n", "\r\n")}}), found);
    EXPECT_THAT(with_sources({{"One.java", edited("\n", "\r")}}), found);
    EXPECT_THAT(with_sources({{"One.java", edited("é", "\x82")}}, "IBM850"), found);
    EXPECT_THAT(with_sources({{"One.java", edited("é", "\xE9")}}),
                Pair(HasSubstr("a(\"\uFFFD\");" + path_comment("Lib.a")), ElementsAre("wrong-encoding")));
}

TEST(Files, AreNotRejectedForSyntaxErrors) {
    EXPECT_THAT(with_sources({{"One.java", edited("One {", "One { int ? # x; void other() { if ( }")}}),
                Pair(one_marked, IsEmpty()));
}

TEST(Gaps, SayWhyInOneLine) {
    EXPECT_THAT(
        with_sources({{"Other.java", ""}}),
        Pair("// No source for One.run: a/b/One.java is not among the sources.", ElementsAre("missing-source")));
    const auto stale =
        Pair("// No source for One.run: a/b/One.java does not fit the compiled class.", ElementsAre("stale-source"));
    EXPECT_THAT(with_sources({{"One.java", edited("run()", "run(int changed)")}}), stale);
    EXPECT_THAT(with_sources({{"One.java", "\n\n\n\n" + edited("Lib.a", "Lib.b")}}), stale);
}

TEST(Gaps, DoNotMarkACallThatWasEditedAway) {
    EXPECT_THAT(with_sources({{"One.java", edited("Lib.a", "Lib.b")}}),
                Pair(Not(HasSubstr("PATH")), ElementsAre("stale-source")));
}

TEST(Gaps, NameLombokAndStillBringAFieldsInitialiser) {
    const Analysis analysis(compiled(fixture_sources("lombok"), javac({"-g", "-classpath", test::tool("lombok.jar")})),
                            fixture_root("lombok"));
    EXPECT_EQ(analysis.caller_text("Bean.<init>", "a"),
              "// No source for Bean.<init>: Lombok adds code that Bean.java does not show.\n"
              "private final String made = Lib.a();" +
                  path_comment("Lib.a"));
    EXPECT_EQ(analysis.caller_text("Bean.written", "b"), "public void written() { Lib.b(); }" + path_comment("Lib.b"));
    EXPECT_THAT(analysis.diagnostic_codes(), ElementsAre("generated-code"));
}

TEST(Kotlin, ShowsEachOfTheFunctionsThatShareALine) {
    const Path kotlin = test::tool("kotlin");
    const Path classes =
        compiled({{"Two.kt", "class Two { fun first() = lib.Lib.a(); fun second() = lib.Lib.b() }"}},
                 {"java", "-XX:TieredStopAtLevel=1", "-cp", kotlin / "*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                  "-no-stdlib", "-no-reflect", "-classpath", kotlin / "kotlin-stdlib.jar"});
    const Analysis analysis(classes, {{classes.parent_path()}});
    EXPECT_EQ(analysis.caller_text("Two.second", "b"), "fun second() = lib.Lib.b()" + path_comment("Lib.b"));
    EXPECT_THAT(analysis.diagnostic_codes(), testing::IsEmpty());
}

TEST(Sources, ComeFromAReportWhereNoFileHasThem) {
    const Analysis analysis(compiled({{"a/b/One.java", one_method}}),
                            {.from_report = [](const program::Class&) { return one_method; }});
    EXPECT_EQ(analysis.caller_text("a/b/One.run", "a"), one_marked);
}

TEST(Sources, ThatDoNotExistAreAnInputError) {
    EXPECT_THROW(Analysis(compiled({{"a/b/One.java", one_method}}), {{"no-such-folder"}}), InputError);
}

}  // namespace
}  // namespace fika::excerpts
