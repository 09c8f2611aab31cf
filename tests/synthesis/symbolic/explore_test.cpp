#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "fika/synthesis/symbolic/replay.hpp"
#include "helpers/tools.hpp"
#include "subject.hpp"

namespace fika::symbolic::fixture {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* paths_source = R"(
package p;
import java.util.*;
import java.util.function.*;

public class T {
    static final class Cell { final int size; Cell(int size) { this.size = size; } }
    static int share(Cell[] cells, int at) { return 100 / cells[at].size; }
    static int errors(int kind, Object o, int n) {
        assert kind != 7;
        if (kind == 1) return new int[n].length * 0;
        if (kind == 2) return ((String) o) == null ? 0 : 0;
        if (kind == 3) throw new IllegalStateException("state " + n + " " + n / 2.0);
        return 0;
    }
    static int linear(int x, int y) { return x * 31 + y == 9931 && x - y == 21 ? 1 : 0; }
    static int wraps(int x) { return x > 0 && x + 1 < 0 ? 1 : 0; }
    static int reals(float f, double d) { return f + 1 == f && f < 1e9f && f > 0 ? 1 : d != d ? 2 : 0; }
    static int grid(int[][] g, int r, int c) { return g[r][c] == 7 && r == c + 2 && g[0] == g[r] ? 1 : 0; }
    static int stores(int[] a, int i, int j) { a[i] = 1; a[j] = 2; return a[i]; }
    static int aliases(int[] a, int[] b) { if (a == null || b == null || a.length * b.length == 0) return 0; a[0] = 1; b[0] = 2; return a[0]; }
    static int overloaded(int a, String b) { return a; }
    static int overloaded(long a, int[] b) { return b.length; }

    static class Link { Link next; private final long id; Link(long id) { this.id = id; } }
    static int ring(Link a) { return a != null && a.next != null && a.next != a && a.next.next == a && a.id - a.next.id == 5 ? 1 : 0; }
    interface Shape { int corners(); }
    static final class Square implements Shape { public int corners() { return 4; } }
    static int shapes(Shape s) { return s == null ? 0 : s instanceof Square ? s.corners() : s.corners() == 99 ? 99 : 1; }
    static final class Even { final int n; Even(int n) { if (n % 2 != 0) throw new IllegalArgumentException(); this.n = n; } }
    static int odd(Even e) { return e != null && (e.n & 1) == 1 ? 1 : 0; }
    static final class Account {
        private int balance; private String owner; private final List<String> tags = new ArrayList<>();
        void deposit(int amount) { if (amount > 0 && amount <= 100) balance += amount; }
        void setOwner(String owner) { this.owner = owner; }
        void tag(String tag) { tags.add(tag); }
        int audit() { return balance == 177 && "ann".equals(owner) && tags.contains("gold") ? 1 : 0; }
    }
    abstract static class Part { Part(int n) { if (n == 3) throw new IllegalArgumentException(); if (n == 4) size(); } abstract int size(); }
    static final class Cube implements Shape {
        private final int n;
        private Cube(int n) { this.n = n; }
        static Shape of(int n) { return n == 0 ? new Square() : new Cube(n); }
        public int corners() { return n == 8 ? 1 : 0; }
    }
    static int reserves(boolean much) { return new long[much ? 1 << 30 : 1 << 21].length; }
    static final class Secret { private Secret() {} }
    static int needs(Secret s) { if (s != null) throw new IllegalStateException(); return 0; }
    private static int hidden(int x) { return 1 / x; }
    static int lies() { if (System.identityHashCode(new Object()) < 100) throw new Error(); return 0; }
    static int traces() { Object[] seen = {null}; new Error() { public String toString() { seen[0] = ""; return ""; } }.printStackTrace(); return seen[0] == null ? 0 : 1; }
    static int leaves(int x) { if (x == 3) System.exit(1); return 0; }

    static int sum(int n) { int s = 0; for (int i = 0; i < n; i++) s += i; return s == 45 ? 1 : 0; }
    static int spins(int n) { for (int i = 0; n == 1 && i < 5000; i++) {} return 0; }
    static int waits(int n) throws Exception {
        if (n < 7 || n > 8) return 0;
        boolean fails = n == 8;
        int[] seen = {1};
        Thread other = new Thread(() -> seen[0] = 0);
        other.start();
        other.join();
        return fails ? 1 / seen[0] : 2;
    }
    static int descends(int n) { return n == 1 ? descends(n) : 0; }
    static int huge(int[] a) { return a != null && a.length > 100000 ? 1 : 0; }
    static int hoards() { for (int i = 0; i < 200; i++) { int[] a = new int[10000]; a[9999] = i; } return 0; }
    static int ladder(int a, int b) { if (a != 0) return 1; if (b != 0) return 2; return 3; }
    static int counter;
    static int counts() { return counter++ == 5 ? 1 : 0; }
    static class Broken { static final int VALUE = 1 / "".length(); }
    static int initialises(boolean b) { return b ? Broken.VALUE : 0; }

    static int text(String s) {
        if (s == null) return 0;
        switch (s) { case "start": return 1; case "stop": return 2; default: }
        if (s.startsWith("id-") && s.endsWith("!") && s.indexOf('#') == 5) return 3;
        if (s.length() == 3 && s.toUpperCase().equals("XYZ") && Character.isLowerCase(s.charAt(1))) return 4;
        return s.length() == 2 && new StringBuilder(s).reverse().append(7).toString().equals("ba7") ? 5 : 0;
    }
    static int parses(String s) { return s != null && s.length() == 3 && s.charAt(0) == '4' && Integer.parseInt(s) == 417 ? 1 : 0; }
    static int collections(List<Integer> list, String key) {
        Map<String, Integer> prices = new HashMap<>();
        prices.put("tea", 12);
        if (list == null || list.size() != 2 || list.contains(null) || !prices.containsKey(key)) return 0;
        return list.stream().mapToInt(x -> x * 3).sum() == 300 * prices.get(key) ? 1 : 0;
    }
    static int prints(int n) {
        java.io.StringWriter text = new java.io.StringWriter();
        new java.io.PrintWriter(text).print(n);
        new java.io.PrintWriter(System.out) {}.println("done");
        return text.toString().equals("42") ? 1 : 0;
    }
    static int loads(String name) { return name == null ? 0 : T.class.getResource(name) == null ? 1 : 2; }
    static int boxes(int x) { Integer a = x, b = x; return a == b ? 1 : 0; }
    static int magic(byte[] b) { return b != null && b.length >= 4 && java.nio.ByteBuffer.wrap(b).getInt() == 0xCAFEBABE ? 1 : 0; }
    static int outside(int x) { return java.math.BigInteger.valueOf(x).bitLength() == 0 ? 1 : 0; }

    static void site() {}
    static void never(int x) { if (x > 10 && x < 5) site(); }
    static void sometimes(int x) { if (x * x == 1369) site(); }
    static void guards(int x) { if (x > 0) guarded(x); }
    private static void guarded(int x) { if (x < 0) site(); }
    static void exposes(int x) { if (x > 0) exposed(x); IntConsumer c = T::exposed; }
    private static void exposed(int x) { if (x < 0) site(); }
    static void afterLoop(int n) { int i = 0; while (i < n) i++; if (i == 5000) site(); }
    static void byStatic() { if (counter == 5) site(); }
    static void withoutAsserts(int x) { assert x > 0; if (x < 0) site(); }
    static void onOverflow(int x) { try { sum(1); } catch (StackOverflowError e) { site(); } }
    int level() { return 0; }
    void bySubclass() { if (level() == 1) site(); }
    static final class Early { final int n; Early() { check(); n = 1; } void check() { if (n == 0) site(); } }
}
)";

Subject& paths_subject() {
    static Subject subject({{"p/T.java", paths_source}}, {"-g", "--release", "8"});
    return subject;
}

testing::AssertionResult ends_in(std::string_view method, const std::vector<std::string>& endings, bool is_complete) {
    const Exploration found = paths_subject().run(method);
    if (endings_of(found) == endings && found.is_complete() == is_complete) return testing::AssertionSuccess();
    return testing::AssertionFailure() << describe(found);
}

testing::AssertionResult can_return(Subject& subject, std::string_view method, const std::vector<int>& results) {
    Query query = subject.query(method);
    query.bounds.idle = 1000;
    const Exploration found = subject.run(query);
    const std::vector<std::string> endings = endings_of(found);
    const auto is_found = [&](int result) {
        return std::ranges::count(endings, "returns " + std::to_string(result)) > 0;
    };
    if (std::ranges::all_of(results, is_found) && std::ranges::all_of(found.paths, &PathReport::is_confirmed)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << describe(found);
}

std::vector<Error> errors_of(std::string_view method) {
    std::vector<Error> errors;
    for (const PathReport& path : paths_subject().run(method).paths) {
        if (path.is_finding() && std::ranges::count(errors, path.error) == 0) errors.push_back(path.error);
    }
    std::ranges::sort(errors);
    return errors;
}

TEST(Explore, FindsEachKindOfError) {
    using enum Error;
    EXPECT_THAT(errors_of("T.share"), ElementsAre(null_dereference, bad_index, division_by_zero));
    EXPECT_THAT(errors_of("T.errors"), ElementsAre(bad_cast, negative_size, failed_assert, uncaught_exception));
    EXPECT_TRUE(paths_subject().run("T.share").is_complete());
}

TEST(Explore, SolvesArithmeticExactly) {
    for (const char* method : {"T.linear", "T.wraps", "T.boxes"})
        EXPECT_TRUE(ends_in(method, {"returns 0", "returns 1"}, true));
    EXPECT_TRUE(ends_in("T.reals", {"returns 0", "returns 1", "returns 2"}, true));
}

TEST(Explore, FollowsIndexesAndAliasesOfArrays) {
    EXPECT_TRUE(can_return(paths_subject(), "T.grid", {0, 1}));
    EXPECT_TRUE(ends_in("T.aliases", {"returns 0", "returns 1", "returns 2"}, true));
    EXPECT_THAT(gaps_of(paths_subject().run("T.stores")), IsEmpty());
}

TEST(Explore, BuildsObjectsThroughTheirApi) {
    EXPECT_TRUE(can_return(paths_subject(), "T.ring", {1}));
    EXPECT_TRUE(can_return(paths_subject(), "T.shapes", {0, 1, 4, 99}));
    EXPECT_TRUE(can_return(paths_subject(), "T.Account.audit", {1}));
    EXPECT_TRUE(can_return(paths_subject(), "T.Cube.corners", {0, 1}));
    EXPECT_TRUE(ends_in("T.Part.<init>", {"returns", "throws IllegalArgumentException"}, false));
    // The constructor allows no odd number.
    EXPECT_TRUE(ends_in("T.odd", {"returns 0"}, true));
}

TEST(Explore, SolvesThroughTheLibrariesOfEachJdk) {
    std::vector<Path> homes{{}};
    for (const char* name : {"jdk8", "jdk11", "jdk21", "jdk25"}) {
        if (test::has_tool(name)) homes.push_back(test::tool(name));
    }
    for (const Path& home : homes) {
        SCOPED_TRACE(home);
        Subject subject({{"p/T.java", paths_source}}, {"-g", "--release", "8"}, home);
        EXPECT_TRUE(can_return(subject, "T.text", {1, 2, 3, 4, 5}));
        for (const char* method : {"T.parses", "T.collections", "T.magic"})
            EXPECT_TRUE(can_return(subject, method, {1}));
    }
}

TEST(Explore, MarksWhatTheJvmComputedAsApproximate) {
    const Exploration found = paths_subject().run("T.outside");
    EXPECT_THAT(endings_of(found), ElementsAre("returns 0", "returns 1"));
    EXPECT_THAT(gaps_of(found), ElementsAre(Gap::Kind::approximation));
    for (const PathReport& path : found.paths) EXPECT_THAT(path.approximation, HasSubstr("BigInteger.valueOf"));

    Query alone = paths_subject().query("T.outside");
    alone.jvm = nullptr;
    EXPECT_THAT(gaps_of(explore(paths_subject().program(), alone)), ElementsAre(Gap::Kind::unsupported));
}

TEST(Explore, LetsTheJvmFinishAPathThatIsStuck) {
    const Exploration found = paths_subject().run("T.waits");
    EXPECT_THAT(endings_of(found), ElementsAre("returns", "returns 0", "throws ArithmeticException"))
        << describe(found);
    EXPECT_THAT(gaps_of(found), Contains(Gap::Kind::unsupported));
    for (const PathReport& path : found.paths) {
        EXPECT_EQ(path.approximation.empty(), path.result.kind == sequence::Value::Kind::primitive);
        EXPECT_EQ(path.is_finding(), static_cast<bool>(path.thrown_at.method));
    }
}

TEST(Explore, RestsNoPathOnTheFoldersOfTheClassPath) {
    EXPECT_TRUE(ends_in("T.loads", {"returns 0", "returns 1"}, false));
}

TEST(Explore, WritesThroughAPrintWriterExactly) { EXPECT_TRUE(ends_in("T.prints", {"returns 0", "returns 1"}, true)); }

TEST(Explore, WhatIsNotConfirmedIsNoFinding) {
    for (const auto& [method, problem] : {std::pair{"T.needs", "Secret: a test has no way"},
                                          {"T.hidden", "cannot name the method"},
                                          {"T.leaves", "would end the JVM"},
                                          {"T.lies", "on the JVM, it returns"}}) {
        const Exploration found = paths_subject().run(method);
        EXPECT_THAT(endings_of(found), Contains(HasSubstr(problem))) << describe(found);
        EXPECT_EQ(std::ranges::count_if(found.paths, &PathReport::is_finding), 0) << describe(found);
    }
}

TEST(Explore, IsNotCompleteIfTheJvmContradictsAnExactPath) {
    // The model of `printStackTrace` calls no `toString`.
    EXPECT_TRUE(ends_in("T.traces", {"unconfirmed: on the JVM, it returns another value"}, false));
}

TEST(Explore, SaysWhichBoundEndedAPath) {
    using enum Gap::Kind;
    const auto gaps_with = [](std::string_view method, std::string_view bound) {
        Query query = paths_subject().query(method);
        query.bounds.set(bound);
        return gaps_of(paths_subject().run(query));
    };
    EXPECT_THAT(gaps_with("T.sum", "loop=5"), ElementsAre(loop));
    EXPECT_THAT(gaps_with("T.sum", "idle=2"), ElementsAre(idle));
    EXPECT_THAT(gaps_with("T.spins", "steps=1000"), ElementsAre(steps));
    EXPECT_THAT(gaps_with("T.descends", "depth=20"), ElementsAre(depth));
    EXPECT_THAT(gaps_with("T.huge", "length=1000"), ElementsAre(length));
    EXPECT_TRUE(ends_in("T.reserves", {"returns 2097152"}, false));
    EXPECT_THAT(gaps_with("T.hoards", "memory=10"), ElementsAre(memory));
    EXPECT_THAT(gaps_with("T.ring", "objects=1"), Contains(objects));
    EXPECT_THAT(gaps_with("T.linear", "query=1"), ElementsAre(query));
    EXPECT_THAT(gaps_with("T.counts", "loop=5"), ElementsAre(static_state));
    EXPECT_THAT(gaps_with("T.shapes", "loop=5"), ElementsAre(open_hierarchy));
    Query late = paths_subject().query("T.sum");
    late.end = Clock::now();
    EXPECT_THAT(gaps_of(paths_subject().run(late)), ElementsAre(time));
    EXPECT_TRUE(can_return(paths_subject(), "T.sum", {1}));
}

TEST(Explore, InitialisesClassesAsTheJvmDoes) {
    EXPECT_TRUE(ends_in("T.initialises", {"returns 0", "throws ExceptionInInitializerError"}, true));
}

TEST(Explore, TakesPathsInTheOrderAskedFor) {
    const auto results_in = [](Order order) {
        Query query = paths_subject().query("T.ladder");
        query.order = order;
        std::vector<std::uint64_t> results;
        for (const PathReport& path : paths_subject().run(query).paths) results.push_back(path.result.bits);
        return results;
    };
    EXPECT_THAT(results_in(Order::depth_first), ElementsAre(3, 2, 1));
    EXPECT_EQ(results_in(Order::breadth_first).at(0), 1);

    Query query = paths_subject().query("T.share");
    query.stops_at_first_error = true;
    const Exploration found = paths_subject().run(query);
    EXPECT_EQ(std::ranges::count_if(found.paths, &PathReport::is_finding), 1);
    EXPECT_THAT(gaps_of(found), ElementsAre(Gap::Kind::stopped));
}

TEST(Explore, TakesConcreteArgumentsAndChoosesOverloads) {
    EXPECT_TRUE(ends_in(R"(p.T.overloaded(con:int=-7#con="a#,)"
                        R"x("))x",
                        {"returns -7"}, true));
    EXPECT_TRUE(ends_in("T.overloaded(sym:long#con={1, 0x2, 3_000})", {"returns 3"}, true));
    EXPECT_TRUE(ends_in("T.linear(con=311#sym)", {"returns 0", "returns 1"}, true));
    EXPECT_TRUE(ends_in("T.linear(con#sym)", {"returns 0"}, true));
    EXPECT_EQ(paths_subject().query("T.overloaded(int, java.lang.String)").method->descriptor(),
              "(ILjava/lang/String;)I");
    for (const char* wrong : {"T.overloaded", "T.linear(sym)", "T.linear(sym#", "T.linear(sym#)",
                              "T.linear(con=1.5#sym)", "T.linear(con=2147483648#sym)", "T.linear(sym=1#sym)", "T.none",
                              "None.m", "linear", "", "T.Shape.corners", R"(T.text(con="\q"))", R"(T.text(con="\"))"}) {
        EXPECT_THROW(std::ignore = paths_subject().query(wrong), InputError) << wrong;
    }
}

TEST(Explore, UsesObjectsFromAPoolAndAdjustsTheirNumbers) {
    Query query = paths_subject().query("T.Account.audit");
    query.bounds.calls = 1;
    query.pool = [](std::string_view type) {
        sequence::Sequence code;
        const auto account = code.add(sequence::construct({"p/T$Account", "<init>", "()V"}, {}));
        for (int round = 0; round < 2; ++round) {
            code.add(sequence::call({"p/T$Account", "deposit", "(I)V"}, account,
                                    {code.add(sequence::integer_literal("I", 5))}));
        }
        code.add(sequence::cast("Lp/T$Account;", account));
        return type == "Lp/T$Account;" ? std::vector{code} : std::vector<sequence::Sequence>();
    };
    EXPECT_THAT(endings_of(paths_subject().run(query)), Contains("returns 1"));
    query.pool = nullptr;
    EXPECT_THAT(endings_of(paths_subject().run(query)), Not(Contains("returns 1")));
}

TEST(Refutation, CallsASiteInfeasibleOnlyIfNothingCanRunIt) {
    for (const char* method : {"T.never", "T.guarded"})
        EXPECT_TRUE(paths_subject().is_site_infeasible(method)) << method;
    for (const char* method : {"T.sometimes", "T.exposed", "T.afterLoop", "T.byStatic", "T.withoutAsserts",
                               "T.onOverflow", "T.bySubclass", "T.Early.check"}) {
        EXPECT_FALSE(paths_subject().is_site_infeasible(method)) << method;
    }
}

}  // namespace
}  // namespace fika::symbolic::fixture
