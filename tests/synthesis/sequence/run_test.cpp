#include "fika/synthesis/sequence/run.hpp"

#include <gmock/gmock.h>

#include "fika/input/archive/jdk.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "helpers/java.hpp"
#include "helpers/tools.hpp"

namespace fika::sequence {
namespace {

using namespace worker;

using sequence::Answer;
using sequence::Sequence;
using sequence::Value;
using testing::HasSubstr;
using End = SequenceRun::End;

constexpr std::string_view subject_source = R"(package p;
import java.io.*;
import java.net.*;
import java.nio.file.*;
public class S {
    static int count;
    public long field;
    enum Mode { ON { }, OFF }
    abstract static class Shape {
        final double size;
        Shape(int scale) { size = scale * area(2L, 3); }
        abstract double area(long width, double height);
        abstract boolean isRound();
        abstract Shape self();
    }
    static int next() { return ++count; }
    static Object mode() { return Mode.ON; }
    static String read(File file) throws IOException { return file.getName() + Files.readAllLines(file.toPath()); }
    static void halt() { Runtime.getRuntime().halt(3); }
    static void sleep() throws InterruptedException { Thread.sleep(100_000); }
    static void act(String what) throws Exception {
        File temporary = Files.createTempFile("a", "b").toFile();
        switch (what) {
            case "stream": new FileOutputStream("out.txt").close(); break;
            case "random access": new RandomAccessFile("out.txt", "rw").close(); break;
            case "path": Files.write(Paths.get("out.txt"), new byte[1]); break;
            case "folder": new File("a/b").mkdirs(); break;
            case "move": Files.move(temporary.toPath(), Paths.get("out.txt")); break;
            case "delete": Files.deleteIfExists(Paths.get("out.txt")); break;
            case "empty": for (File file : new File(".").listFiles()) file.delete(); break;
            case "empty temporary": for (File file : temporary.getParentFile().listFiles()) file.delete(); break;
            case "hidden": try { new File("out.txt").delete(); } catch (RuntimeException ignored) { } break;
            case "listen": new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close(); break;
            case "process": new ProcessBuilder("true").start(); break;
            case "input": System.in.read(); break;
            default:
                new FileOutputStream(temporary).close();
                new RandomAccessFile(temporary, "rw").close();
                Files.readAllBytes(Paths.get(System.getProperty("java.home"), "lib/classlist"));
                Files.delete(temporary.toPath());
        }
    }
})";

struct SequenceBench {
    explicit SequenceBench(const Path& java_home) : runtime({.java_home = java_home}) {}

    Runtime runtime;
    Environment environment{
        runtime,
        {.project = {test::compile({{"p/S.java", std::string(subject_source)}}, {"--release", "8"}) / "classes"}},
        {},
        SideEffects::refused};
    Worker worker{environment};
};

Worker& sequence_worker() {
    static SequenceBench bench(archive::find_jdk_home().value());
    return bench.worker;
}

Sequence static_call(std::string_view name, std::string_view descriptor) {
    return {{sequence::call_static({"p/S", name, descriptor}, {})}};
}

Sequence acting(std::string_view what) {
    return {{sequence::string_literal(what), sequence::call_static({"p/S", "act", "(Ljava/lang/String;)V"}, {0})}};
}

void expect_side_effects_noticed(Worker& worker) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"harmless", ""},
        {"stream", "writes out.txt"},
        {"random access", "writes out.txt"},
        {"path", "writes out.txt"},
        {"folder", "writes a/b"},
        {"move", "writes out.txt"},
        {"delete", "deletes out.txt"},
        {"empty", "deletes ./.fika-canary"},
        {"empty temporary", "deletes the system's temporary folder"},
        {"hidden", "deletes out.txt"},
        {"listen", "uses the network"},
        {"process", "starts a process"},
        {"input", "reads the standard input"},
    };
    for (const auto& [what, effect] : cases) {
        const SequenceRun run = run_sequence(worker, acting(what));
        EXPECT_EQ(run.side_effect, effect) << what;
        EXPECT_EQ(run.completed(), effect.empty() || what == "hidden") << what << stack_trace(run.failure);
    }
}

TEST(RunSequences, ReportsWhatEachStatementYields) {
    Sequence s;
    const auto object = s.add(sequence::construct({"p/S", "<init>", "()V"}, {}));
    s.add(sequence::put_field({"p/S", "field", "J"}, object, s.add(sequence::integer_literal("I", -7))));
    const auto field = s.add(sequence::get_field({"p/S", "field", "J"}, object));
    const auto mode = s.add(sequence::call_static({"p/S", "mode", "()Ljava/lang/Object;"}, {}));
    const auto file = s.add(sequence::temporary_file("a.txt", s.add(sequence::bytes_of("\xC3\xA9\nb"))));
    const auto text = s.add(sequence::call_static({"p/S", "read", "(Ljava/io/File;)Ljava/lang/String;"}, {file}));

    const SequenceRun run = run_sequence(sequence_worker(), s);
    ASSERT_TRUE(run.completed()) << run.problem << stack_trace(run.failure);
    EXPECT_EQ(run.values[object], (Value{Value::Kind::object, "Lp/S;", 0, ""}));
    EXPECT_EQ(run.values[field], (Value{Value::Kind::primitive, "J", static_cast<std::uint64_t>(-7), ""}));
    EXPECT_EQ(run.values[mode], (Value{Value::Kind::enum_constant, "Lp/S$Mode;", 0, "ON"}));
    EXPECT_EQ(run.values[text].text, "a.txt[\xC3\xA9, b]");
}

TEST(RunSequences, AStandInAnswersEvenWhileItsSuperclassIsConstructed) {
    Sequence s;
    const auto scale = s.add(sequence::integer_literal("I", 5));
    const auto shape = s.add(sequence::stand_in({"p/S$Shape", "<init>", "(I)V"}, {scale},
                                                {{"area", "(JD)D", Answer::Kind::returns_argument, 1},
                                                 {"self", "()Lp/S$Shape;", Answer::Kind::returns_this, 0}}));
    const auto same = s.add(sequence::call({"p/S$Shape", "self", "()Lp/S$Shape;"}, shape, {}));
    const auto size = s.add(sequence::get_field({"p/S$Shape", "size", "D"}, same));
    const auto round = s.add(sequence::call({"p/S$Shape", "isRound", "()Z"}, shape, {}));
    const auto error = s.add(sequence::construct({"java/io/IOException", "<init>", "()V"}, {}));
    const auto stream = s.add(sequence::stand_in({"java/io/InputStream", "<init>", "()V"}, {error},
                                                 {{"read", "()I", Answer::Kind::throws, 0}}));
    s.add(sequence::call({"java/io/InputStream", "read", "()I"}, stream, {}));

    const SequenceRun run = run_sequence(sequence_worker(), s);
    ASSERT_EQ(run.end, End::threw) << run.problem;
    ASSERT_EQ(run.statements_run(), s.size() - 1);
    EXPECT_EQ(run.values[size].bits, sequence::double_literal(15).bits);
    EXPECT_EQ(run.values[round].bits, 0U);
    EXPECT_EQ(run.failure.at(0).type, "java.io.IOException");
}

TEST(RunSequences, TellsAFaultySequenceFromAFailingCall) {
    const Sequence null_receiver{
        {sequence::null_of(sequence::string_type), sequence::call({"java/lang/String", "length", "()I"}, 0, {})}};
    const Sequence bad_cast{{sequence::string_literal("a"), sequence::cast("Lp/S;", 0)}};
    for (const Sequence& faulty : {null_receiver, bad_cast, static_call("missing", "()V")}) {
        EXPECT_EQ(run_sequence(sequence_worker(), faulty).end, End::invalid);
    }
}

TEST(RunSequences, StaticStateLastsUntilItIsRenewed) {
    const std::vector<Sequence> twice(2, static_call("next", "()I"));
    EXPECT_EQ(run_sequences(sequence_worker(), twice, {.fresh = Fresh::project})[1].values.at(0).bits, 1U);
    EXPECT_EQ(run_sequences(sequence_worker(), twice)[1].values.at(0).bits, 3U);
}

TEST(RunSequences, ACrashOrHangCostsOneSequence) {
    const std::vector<Sequence> batch{static_call("halt", "()V"), static_call("sleep", "()V"),
                                      static_call("next", "()I")};
    const std::vector<SequenceRun> runs =
        run_sequences(sequence_worker(), batch,
                      {.deadline = {.wall = std::chrono::minutes(1)}, .patience = std::chrono::milliseconds(50)});
    EXPECT_EQ(runs[0].end, End::crashed);
    EXPECT_THAT(runs[0].problem, HasSubstr("3"));
    EXPECT_EQ(runs[1].end, End::timed_out);
    EXPECT_EQ(runs[2].end, End::completed);
}

TEST(RunSequences, RefusesWhatWouldLastOutsideTemporaryFiles) { expect_side_effects_noticed(sequence_worker()); }

TEST(RunSequences, RefusesItOnTheOldestAndNewestJdk) {
    for (const char* jdk : {"jdk8", "jdk25"}) {
        FIKA_NEED_TOOL(jdk);
        SCOPED_TRACE(jdk);
        SequenceBench bench(test::tool(jdk));
        expect_side_effects_noticed(bench.worker);
    }
}

}  // namespace
}  // namespace fika::sequence
