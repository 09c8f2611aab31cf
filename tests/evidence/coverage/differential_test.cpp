// Verdicts against what random programs say they ran. `--gtest_random_seed=N` tries other programs.

#include <algorithm>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "fika/evidence/coverage/coverage.hpp"
#include "fika/model/dataflow/copies.hpp"
#include "fika/support/base/strings.hpp"
#include "helpers/java.hpp"
#include "helpers/tools.hpp"
#include "random_program.hpp"

namespace fika::coverage {
namespace {

using Command = std::vector<std::string>;

Path run_under_jacoco(Command compiler) {
    const test::Files sources = test::random_program(static_cast<std::uint32_t>(GTEST_FLAG_GET(random_seed)));
    compiler.insert(compiler.end(), {"-nowarn", "-d", "classes"});
    std::string key;
    for (const std::string& word : compiler) key += word;
    for (const auto& [name, content] : sources) {
        compiler.push_back("src/" + name);
        key += content;
    }
    return test::cached_folder(key, [&](const Path& folder) {
        test::write_files(folder / "src", sources);
        for (const char* output : {"classes", "xml"}) create_directory(folder / output);
        test::run(compiler, folder);
        const std::string quick = "-XX:TieredStopAtLevel=1";
        const std::string agent = "-javaagent:" + test::tool("jacocoagent.jar").native() + "=includes=app.*";
        const std::string ran = test::run({"java", quick, agent, "-ea:app.Wild", "-cp", "classes", "Main"}, folder);
        test::write_files(folder, {{"ran.txt", ran}});
        test::run({"java", quick, "-jar", test::tool("jacococli.jar"), "report", "jacoco.exec", "--classfiles",
                   "classes/app", "--sourcefiles", "src", "--xml", "xml/jacoco.xml", "--html", "html"},
                  folder);
    });
}

struct SpiedCall {
    std::vector<program::CodeLocation> copies;
    bool is_close = false;
};

/// By the number that each call passes, which tells the copies of one call without the code under test.
std::map<int, SpiedCall> find_spied_calls(const program::Program& program) {
    std::map<int, SpiedCall> calls;
    for (const program::Class* type : program.classes()) {
        for (const program::Method& method : type->methods()) {
            int number = 0;
            for (const classfile::Instruction& instruction : method.code().instructions()) {
                if (instruction.opcode == classfile::Opcode::sipush) number = instruction.operand;
                if (!is_method_call(instruction.opcode)) continue;
                const classfile::MemberRef callee = type->file().pool.member(instruction.pool_index());
                const bool is_close = callee.name == "close";
                if (!is_close && callee.owner != "spy/Spy") continue;
                SpiedCall& call = calls[is_close ? std::stoi(std::string(after_last(callee.owner, 'R'))) : number];
                call.copies.push_back({method.id, instruction.offset});
                call.is_close = is_close;
            }
        }
    }
    return calls;
}

void expect_one_group(const program::Program& program, const SpiedCall& call) {
    const program::Method& method = program[call.copies[0].method];
    // Field initialisers are copied between methods, and so are ecj's lambdas.
    if (call.copies.back().method != method.id) return;
    std::vector<classfile::Offset> expected;
    for (const program::CodeLocation& copy : call.copies) expected.push_back(copy.offset);
    std::vector<classfile::Offset> found{expected[0]};
    for (const auto& group : dataflow::find_copies(method.owner->file(), *method.info)) {
        if (std::ranges::find(group, expected[0]) != group.end()) found = group;
    }
    EXPECT_EQ(found, expected) << method.owner->name() << '.' << method.name();
}

/// Whether JaCoCo paints the call's line plain green or red, and counts the call.
bool has_plain_line(const program::Program& program, const SpiedCall& call, const Path& folder) {
    const program::Method& method = program[call.copies[0].method];
    const std::optional<classfile::Line> line = method.line_table().line_at(call.copies[0].offset);
    if (!line || call.is_close || call.copies.back().method != method.id) return false;
    const std::string page = test::contents_of(folder / "html" / (method.owner->source_path() + ".html"));
    const std::size_t id = page.find("\" id=\"L" + std::to_string(*line) + '"');
    return id != std::string::npos && page[page.rfind('"', id - 1) + 1] != 'p';
}

void expect_true_verdicts(const Command& compiler) {
    const Path folder = run_under_jacoco(compiler);
    SCOPED_TRACE(folder);
    const std::string ran_list = '\n' + test::contents_of(folder / "ran.txt");
    const test::Loaded loaded({folder / "classes/app"});
    const program::Program& program = *loaded.program;
    const Coverage exec({folder / "jacoco.exec"}, program, loaded.context);
    const std::array reports{Coverage({folder / "xml"}, program, loaded.context),
                             Coverage({folder / "html/index.html"}, program, loaded.context)};

    std::map<Verdict, int> from_reports;
    std::map<Ran, int> answers;
    for (const auto& [number, call] : find_spied_calls(program)) {
        SCOPED_TRACE(number);
        expect_one_group(program, call);
        const bool ran = contains(ran_list, '\n' + std::to_string(number) + '\n');
        const Verdict exact = exec.judge(call.copies).verdict;
        // A throw hides the calls since the last probe.
        const bool may_be_hidden = ran && program[call.copies[0].method].owner->name().starts_with("app/Wild");
        EXPECT_TRUE(exact == (ran ? Verdict::covered : Verdict::uncovered) ||
                    (may_be_hidden && exact == Verdict::uncovered));
        for (const program::CodeLocation& copy : call.copies) {
            const Ran answer = exec.ran_at(program[copy.method], copy.offset);
            ++answers[answer];
            EXPECT_TRUE(ran ? answer != Ran::no || call.copies.size() > 1 : left_no_trace(answer));
        }
        for (const Coverage& report : reports) {
            const Judgement judgement = report.judge(call.copies);
            ++from_reports[judgement.verdict];
            if (judgement.verdict != Verdict::unknown) {
                EXPECT_EQ(judgement.verdict, exact) << judgement.reason;
            } else if (judgement.reason != "method-not-in-report") {
                EXPECT_FALSE(has_plain_line(program, call, folder)) << judgement.reason;
            }
        }
    }
    EXPECT_GT(answers[Ran::yes], 100);
    EXPECT_GT(answers[Ran::no], 20);
    EXPECT_GT(from_reports[Verdict::covered], 100);
    EXPECT_GT(from_reports[Verdict::uncovered], 100);
    for (const Diagnostic& diagnostic : loaded.context.diagnostics.sorted()) ADD_FAILURE() << diagnostic.message;
}

TEST(RandomProgram, FromJavac) { expect_true_verdicts({"javac", "-J-XX:TieredStopAtLevel=1", "-g"}); }

TEST(RandomProgram, WithoutDebugInformation) {
    expect_true_verdicts({"javac", "-J-XX:TieredStopAtLevel=1", "-g:none"});
}

TEST(RandomProgram, FromJavac8) {
    FIKA_NEED_TOOL("jdk8");
    expect_true_verdicts({test::tool("jdk8") / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-g"});
}

TEST(RandomProgram, FromEcj) {
    expect_true_verdicts({"java", "-XX:TieredStopAtLevel=1", "-jar", test::tool("ecj.jar"), "-11", "-g"});
}

}  // namespace
}  // namespace fika::coverage
