// "Complete" and "infeasible" speak for all inputs. Each case here has a `drive` that shows, on a real JVM, a behaviour
// which a shortcut of the executor could hide.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fika/synthesis/sequence/statements.hpp"
#include "subject.hpp"

namespace fika::symbolic::fixture {
namespace {

constexpr const char* claims_source = R"(
package p;
import java.util.concurrent.locks.ReentrantLock;

public class C {
    static boolean hasRun;
    static void site() { hasRun = true; }
    static boolean reset() { boolean before = hasRun; hasRun = false; return before; }

    static class Results {
        enum Sign { PLUS, MINUS { int of(int x) { return -1; } }; int of(int x) { return 1; } }
        static class EnumBody {
            static int m(Sign sign) { return sign == null ? 0 : sign.of(1); }
            static int drive() { return m(Sign.MINUS); }
        }
        static final class Twin {
            private int rank;
            final Twin other;
            Twin(boolean isFirst) { other = isFirst ? new Twin(false) : null; if (isFirst) other.rank = 1; }
            static int m(Twin twin) { return twin == null ? 0 : twin.rank; }
            static int drive() { return m(new Twin(true).other); }
        }
        static class Setting { static int level; static final int[] TABLE = {0}; }
        static class InitialiserReadsField {
            static class Copy { static final int LEVEL = Setting.level; }
            static int m() { return Copy.LEVEL; }
            static int drive() { Setting.level = 5; return m(); }
        }
        static class InitialiserReadsArray {
            static class Copy { static final int LEVEL = Setting.TABLE[0]; }
            static int m() { return Copy.LEVEL; }
            static int drive() { Setting.TABLE[0] = 5; return m(); }
        }
        static class PerThread {
            static final ThreadLocal<String> USER = new ThreadLocal<>();
            static int m() { return USER.get() != null ? 1 : 0; }
            static int drive() { USER.set("ann"); return m(); }
        }
        static class Locked {
            static int m() { ReentrantLock lock = new ReentrantLock(); lock.lock(); return lock.isLocked() ? 1 : 0; }
            static int drive() { return m(); }
        }
        static class NotLocked {
            static int m() {
                try { new ReentrantLock().unlock(); return 0; } catch (IllegalMonitorStateException e) { return 1; }
            }
            static int drive() { return m(); }
        }
        static class NoMonitor {
            static int m() {
                try { new Object().notify(); return 0; } catch (IllegalMonitorStateException e) { return 1; }
            }
            static int drive() { return m(); }
        }
        static class SameLambda {
            static Runnable make() { return () -> {}; }
            static int m() { return make() == make() ? 1 : 0; }
            static int drive() { return m(); }
        }
        static class NewBoolean {
            static int m(Boolean b) { return b != null && b && b != Boolean.TRUE ? 1 : 0; }
            static int drive() { return m(new Boolean(true)); }
        }
        static class NoMessage {
            static int m() {
                try { System.arraycopy(null, 0, null, 0, 0); return 0; }
                catch (NullPointerException e) { return e.getMessage() == null ? 1 : 2; }
            }
            static int drive() { return m(); }
        }
        static class NarrowerAlias {
            static int m(Object[] a, String[] b) {
                if (a == null || b == null || a.length != 1 || b.length != 1 || a[0] == null) return 0;
                b[0] = null;
                return a[0] == null ? 1 : 0;
            }
            static int drive() { String[] both = {""}; return m(both, both); }
        }
        static class NarrowerClone {
            static int m(Object[] a) {
                if (a == null || a.length != 1) return 0;
                try { a.clone()[0] = ""; return 0; } catch (ArrayStoreException e) { return 1; }
            }
            static int drive() { return m(new Integer[1]); }
        }
        static class NarrowerElements {
            static int m(Number[] a) { return a != null && a.length == 0 && a instanceof Comparable[] ? 1 : 0; }
            static int drive() { return m(new Integer[0]); }
        }
        static class WiderArgument {
            static final class Box<T> { final T value; Box(T value) { this.value = value; } }
            static int m(Box<? super Integer> box) { return box != null && box.value instanceof String ? 1 : 0; }
            static int drive() { return m(new Box<Object>("")); }
        }
        static class BrokenSuperclass {
            static class Base { static int value = 1 / "".length(); static void touch() {} }
            static class Below extends Base { static int one() { return 1; } }
            static int m() {
                try { Base.touch(); } catch (LinkageError e) {}
                try { return Below.one(); } catch (NoClassDefFoundError e) { return 2; }
            }
            static int drive() { return m(); }
        }
    }

    static class Sites {
        static class Overridden {
            Overridden() { if (level() == 1) site(); }
            int level() { return 0; }
            static void drive() { new Overridden() { int level() { return 1; } }; }
        }
        abstract static class Implemented {
            Implemented() { prepare(); site(); }
            abstract void prepare();
            static void drive() { new Implemented() { void prepare() {} }; }
        }
        enum BySuper {
            PLAIN, SPECIAL { void m() { super.m(); } };
            void m() { if (ordinal() == 1) site(); }
            static void drive() { SPECIAL.m(); }
        }
        static class Switch { static boolean isOn; }
        static class Configured {
            static class Needy { static { if (!Switch.isOn) throw new IllegalStateException(); } static void use() {} }
            static void m() { Needy.use(); site(); }
            static void drive() { Switch.isOn = true; m(); }
        }
        static class ByThread {
            static final class Slot extends ThreadLocal<String> {}
            static void m(Slot user) { if (user.get() != null) site(); }
            static void drive() { Slot user = new Slot(); user.set("ann"); m(user); }
        }
        static class CalleeCatches {
            static boolean fits() { try { return new long[Integer.MAX_VALUE] != null; } catch (Error e) { return false; } }
            static void m() { if (!fits()) site(); }
            static void drive() { m(); }
        }
        static final class NeverMade {
            NeverMade() { m(); throw new IllegalStateException(); }
            void m() { if (getClass() != null) site(); }
            static void drive() { try { new NeverMade(); } catch (IllegalStateException e) {} }
        }
        static class Turkish {
            static void m() { if (!"I".toLowerCase().equals("i")) site(); }
            static void drive() {
                java.util.Locale before = java.util.Locale.getDefault();
                java.util.Locale.setDefault(new java.util.Locale("tr"));
                try { m(); } finally { java.util.Locale.setDefault(before); }
            }
        }
    }
}
)";

Subject& claims_subject() {
    static Subject subject({{"p/C.java", claims_source}}, {"-g", "--release", "8", "-nowarn"});
    return subject;
}

TEST(Claims, ACompleteExplorationHasEveryResultThatTheJvmShows) {
    for (const char* name :
         {"EnumBody", "Twin", "InitialiserReadsField", "InitialiserReadsArray", "PerThread", "Locked", "NotLocked",
          "NoMonitor", "SameLambda", "NewBoolean", "NoMessage", "NarrowerAlias", "NarrowerClone", "NarrowerElements",
          "WiderArgument", "BrokenSuperclass"}) {
        SCOPED_TRACE(name);
        sequence::Sequence code;
        code.add(sequence::call_static({fmt::format("p/C$Results${}", name), "drive", "()I"}, {}));
        const sequence::SequenceRun seen = run_sequence(claims_subject().worker(), code);
        ASSERT_TRUE(seen.completed());

        // Without a replay, which would notice some of these by itself.
        const Exploration found =
            explore(claims_subject().program(), claims_subject().query(fmt::format("C.Results.{}.m", name)));
        const bool has_it = std::ranges::any_of(found.paths, [&](const PathReport& path) {
            return path.end == PathReport::End::returns && path.result.bits == seen.values[0].bits;
        });
        EXPECT_TRUE(has_it || !found.is_complete()) << describe(found);
    }
}

TEST(Claims, NoSiteThatTheJvmRunsIsInfeasible) {
    for (const std::string_view method : {"Overridden.<init>", "Implemented.<init>", "BySuper.m", "Configured.m",
                                          "ByThread.m", "CalleeCatches.m", "NeverMade.m", "Turkish.m"}) {
        SCOPED_TRACE(method);
        sequence::Sequence code;
        code.add(sequence::call_static(
            {fmt::format("p/C$Sites${}", method.substr(0, method.find('.'))), "drive", "()V"}, {}));
        code.add(sequence::call_static({"p/C", "reset", "()Z"}, {}));
        const sequence::SequenceRun seen = run_sequence(claims_subject().worker(), code);
        ASSERT_TRUE(seen.completed());
        ASSERT_EQ(seen.values[1].bits, 1);

        EXPECT_FALSE(claims_subject().is_site_infeasible(fmt::format("C.Sites.{}", method)));
    }
}

}  // namespace
}  // namespace fika::symbolic::fixture
