#include <gmock/gmock.h>

#include "fika/input/archive/jdk.hpp"
#include "fika/synthesis/sequence/run.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "helpers/confinement.hpp"
#include "helpers/java.hpp"
#include "helpers/tools.hpp"

namespace fika::sequence {
namespace {

using namespace worker;

constexpr std::string_view world_source = R"(package p;
import java.time.*;
import java.util.*;
public class World {
    static final int ID = new Random().nextInt(10);
    static String locale() { return Locale.getDefault().toString(); }
    static String zone() { return TimeZone.getDefault().getID(); }
    static String encoding() { return java.nio.charset.Charset.defaultCharset().name(); }
    static String user() { return System.getProperty("user.name"); }
    static String pathLength() throws Exception { return "" + java.io.File.createTempFile("abc", "").getParent().length(); }
    static String systemYear() { return "" + Instant.ofEpochMilli(System.currentTimeMillis()).atZone(ZoneOffset.UTC).getYear(); }
    static String dateYear() { return "" + new Date().toInstant().atZone(ZoneOffset.UTC).getYear(); }
    static String calendarYear() { return "" + Calendar.getInstance().get(Calendar.YEAR); }
    static String clockYear() { return "" + LocalDate.now().getYear(); }
    static String seconds() { long start = System.nanoTime(); return "" + (System.nanoTime() - start) / 1000000000; }
    static String id() { return UUID.randomUUID() + "" + new Random().nextLong(); }
    static String die() { return "" + (Math.random() < 0.000001); }
    static String localDie() { return "" + java.util.concurrent.ThreadLocalRandom.current().nextInt(6); }
    static String property() { return System.setProperty("a", "b"); }
    static String open() { return "" + new java.io.File("/usr").list().length; }
    static String closed() { return "" + new java.io.File("/").listFiles(); }
    static String closedPath() throws Exception { return "" + java.nio.file.Files.list(java.nio.file.Paths.get("/")); }
    static String interrupt() { Thread.currentThread().interrupt(); return ""; }
}
)";

struct VariedJvm {
    VariedJvm(const Runtime& runtime, Variation variation)
        : environment(runtime,
                      {.project = {test::compile({{"p/World.java", std::string(world_source)}}, {"--release", "8"}) /
                                   "classes"}},
                      {}, SideEffects::refused, variation) {}

    SequenceRun call(std::string_view name) {
        return run_sequence(worker, {{sequence::call_static({"p/World", name, "()Ljava/lang/String;"}, {})}});
    }

    Environment environment;
    Worker worker{environment};
};

void expect_variation_to_work(const Path& java_home) {
    const Runtime runtime({.java_home = java_home});
    VariedJvm plain(runtime, Variation::plain);
    VariedJvm varied(runtime, Variation{2});
    for (const char* name : {"locale", "zone", "encoding", "user", "pathLength", "systemYear", "dateYear",
                             "calendarYear", "clockYear", "seconds"}) {
        const SequenceRun here = plain.call(name);
        const SequenceRun there = varied.call(name);
        ASSERT_TRUE(here.completed() && there.completed()) << name;
        EXPECT_NE(here.values[0].text, there.values[0].text) << name;
        EXPECT_EQ(here.side_effect + there.side_effect, "") << name;
    }
    EXPECT_EQ(plain.call("id").side_effect, "");
    EXPECT_EQ(plain.call("die").side_effect, "draws a random number");
    EXPECT_EQ(plain.call("localDie").side_effect, "draws a random number");
    EXPECT_EQ(plain.call("property").side_effect, "changes a default of the JVM");
    EXPECT_EQ(plain.call("interrupt").side_effect, "leaves its thread interrupted");
}

TEST(Variation, ChangesWhatATestMustNotDependOn) { expect_variation_to_work(archive::find_jdk_home().value()); }

TEST(Variation, KeepsATestFromExpectingWhatLandlockRefuses) {
    const test::ChosenMechanism mechanism("landlock");
    const Runtime runtime({.java_home = archive::find_jdk_home().value()});
    VariedJvm jvm(runtime, Variation{2});
    EXPECT_EQ(jvm.call("open").side_effect, "");
    for (const char* name : {"closed", "closedPath"})
        EXPECT_EQ(jvm.call(name).side_effect, "lists a folder that is closed to it") << name;
}

TEST(Variation, ChangesItOnTheOldestAndNewestJdk) {
    for (const char* jdk : {"jdk8", "jdk25"}) {
        FIKA_NEED_TOOL(jdk);
        SCOPED_TRACE(jdk);
        expect_variation_to_work(test::tool(jdk));
    }
}

}  // namespace
}  // namespace fika::sequence
