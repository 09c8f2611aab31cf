#include "random_methods.hpp"

#include <array>
#include <random>
#include <span>
#include <string_view>

#include <fmt/core.h>

namespace fika::symbolic::fixture {
namespace {

using Forms = std::span<const std::string_view>;

// In a form, `$I`, `$J`, `$F`, `$D` and `$Z` stand for expressions of those types, and `$S` for a statement.

constexpr std::string_view int_leaves[] = {"i",
                                           "i",
                                           "i",
                                           "k",
                                           "0",
                                           "1",
                                           "2",
                                           "3",
                                           "4",
                                           "5",
                                           "-1",
                                           "31",
                                           "32",
                                           "-128",
                                           "255",
                                           "32768",
                                           "65535",
                                           "Integer.MIN_VALUE",
                                           "Integer.MAX_VALUE"};
constexpr std::string_view long_leaves[] = {
    "j", "j", "r", "0L", "1L", "-1L", "64L", "1L << 32", "Long.MIN_VALUE", "Long.MAX_VALUE"};
constexpr std::string_view float_leaves[] = {"f",
                                             "f",
                                             "f",
                                             "0f",
                                             "1f",
                                             "2f",
                                             "-0f",
                                             "0.1f",
                                             "Float.NaN",
                                             "Float.MIN_VALUE",
                                             "Float.MAX_VALUE",
                                             "Float.NEGATIVE_INFINITY",
                                             "2147483648f"};
constexpr std::string_view double_leaves[] = {
    "d", "d", "d", "0d", "1d", "-0d", "-2.5", "Double.NaN", "Double.MIN_VALUE", "Double.POSITIVE_INFINITY", "9.3e18"};
constexpr std::string_view boolean_leaves[] = {"i > k", "i == 0", "j < 0", "i != k", "i <= 0"};

constexpr std::string_view int_forms[] = {"$I + i",
                                          "i - $I",
                                          "i * $I",
                                          "$I / i",
                                          "i / $I",
                                          "i % $I",
                                          "$I << i",
                                          "i >> $I",
                                          "i >>> $I",
                                          "i & $I",
                                          "i | $I",
                                          "i ^ $I",
                                          "-($I + i)",
                                          "(byte) ($I + i)",
                                          "(char) ($I - i)",
                                          "(short) ($I ^ i)",
                                          "(int) ($J + j)",
                                          "(int) ($F * f)",
                                          "(int) ($D + d)",
                                          "$Z ? $I : $I",
                                          "Math.abs($I)",
                                          "Math.max($I, i)",
                                          "Float.floatToIntBits($F)",
                                          "Integer.bitCount($I)",
                                          "ints($I, $I)",
                                          "Integer.valueOf($I).hashCode()",
                                          "(\"\" + $I + (char) i).length()",
                                          "Math.floorMod($I, $I)"};
constexpr std::string_view long_forms[] = {
    "$J + j",          "j - $J",          "j * $J",          "$J / j",
    "j % $J",          "j << $I",         "j >> $I",         "$J >>> i",
    "j & $J",          "j | $J",          "j ^ $J",          "-($J + j)",
    "(long) ($I + i)", "(long) ($F - f)", "(long) ($D * d)", "Double.doubleToLongBits($D)",
    "longs($J, $J)",   "Math.min($J, j)"};
constexpr std::string_view float_forms[] = {
    "$F + f",      "f - $F",           "f * $F",           "$F / f",           "f % $F",
    "-($F + f)",   "(float) ($I + i)", "(float) ($J - j)", "(float) ($D + d)", "floats($F, $F, $F, $F)",
    "Math.abs($F)"};
constexpr std::string_view double_forms[] = {"$D + d",
                                             "d - $D",
                                             "d * $D",
                                             "d / $D",
                                             "$D % d",
                                             "-($D + d)",
                                             "(double) ($I + i)",
                                             "(double) ($J + j)",
                                             "(double) ($F + f)",
                                             "Math.sqrt($D)",
                                             "Math.floor($D)",
                                             "Math.ceil($D)",
                                             "Math.rint($D)",
                                             "doubles($D, $D)",
                                             "Math.max($D, d)"};
constexpr std::string_view boolean_forms[] = {
    "i == $I + k", "i != $I + k", "i < $I + k", "i <= $I + k", "i > $I + k", "i >= $I + k", "j == $J",
    "j != $J",     "j < $J",      "j <= $J",    "j > $J",      "j >= $J",    "f < $F",      "f >= $F",
    "f == $F",     "d <= $D",     "d > $D",     "d != $D",     "!($Z)",      "$Z && $Z",    "$Z ^ $Z"};

constexpr std::string_view statement_forms[] = {
    "r = r * 31 + $I;",
    "r = r * 31 + $J;",
    "r = r * 31 + Float.floatToIntBits($F);",
    "r = r * 31 + Double.doubleToLongBits($D);",
    "if ($Z) { $S } else { $S }",
    "r += Double.doubleToLongBits(doubles($D, $D)) + Float.floatToIntBits(floats($F, f, $F, f));",
    "k = $I; k += 100; r += k--;",
    "for (int n = $I & 3; n > 0; n--) r = r * 3 + n;",
    "switch ($I) { case 0: r++; case 1: r *= 5; break; case 2: case 3: $S break; default: r--; }",
    "switch ($I) { case -128: r += 7; break; case 65535: $S break; case Integer.MIN_VALUE: r = ~r; }",
    "switch (i > 0 ? \"Aa\" : \"B\" + (char) ($I & 127)) { case \"Aa\": r += 1; break; case \"BB\": r += 2; }",
    "{ int[] a = {$I, k, 7}; a[$I & 3] += $I; r += a[k & 1]++ + a.length; }",
    "{ long[] a = new long[$I % 4]; r += a[1] = $J; r += a[0]++; }",
    "{ float[] a = {$F, f}; double[] b = {d, $D}; r += (long) (a[i & 1] + b[$I & 1]); }",
    "{ byte[] a = {(byte) $I}; char[] b = {(char) $I}; short[] c = {(short) $I}; r += a[0] + b[0] * c[0]; }",
    "{ boolean[] a = {$Z, true}; if (a[i & 1]) r++; }",
    "{ int[][] a = new int[i & 3][$I % 3]; a[1][1] = $I; r += a[1][i & 1]; }",
    "{ Object[] a = $Z ? new Box[2] : new Object[2]; a[i & 1] = \"s\"; r += a[0] == null ? 1 : a[1] != null ? 2 : 0; }",
    "{ Box b = $Z ? new Box() : new Crate(); r += b.size($I) + (b.n = $I) + (b.wide += $J); }",
    "{ Sized s = $Z ? null : new Crate(); r += s.twice($I); }",
    "{ Object o = $Z ? new Crate() : \"text\"; if (o instanceof Box) r++; r += ((Box) o).n; }",
    "{ Object a = new Box(), b = $Z ? a : new Box(); if (a == b) r++; if (a != b) r += 2; synchronized (b) { $S } }",
    "{ int c = $I; java.util.function.IntFunction<Long> g = x -> (long) x * c; r += g.apply($I); }",
    R"({ java.util.function.Supplier<Sized> g = Crate::new; java.util.function.ToLongFunction<Integer> h = Math::abs;
         r += g.get().twice(3) + h.applyAsLong(+$I); })",
    "{ total = $J; total ^= j; r += total + Late.VALUE; longs(j, r); ints(i, k); }",
    R"(try { if ($Z) throw new IllegalStateException(); $S } catch (IllegalStateException e) { r += 9; }
       finally { r ^= 5; })",
    "{ String s = \"x\" + (short) $I + $Z + 'c'; r += s.charAt(k & 3) + s.indexOf('7') + s.substring(1).length(); }",
    R"({ Integer a = +$I, b = i; if (a.equals(b)) r++;
         r += new Pair(a, $J).hashCode() + (new Pair(b, j).equals(new Pair(a, j)) ? 1 : 0); })",
    R"({ java.util.List<Integer> l = new java.util.ArrayList<>(); l.add(+$I); l.add(k);
         r += l.get(i & 3) + l.indexOf(i); })",
    "switch (Shade.values()[i & 1]) { case DARK: r += Shade.LIGHT.name().length(); }",
};

// The helpers use each of the first four locals with each type.
constexpr std::string_view helpers = R"(
    interface Sized { int size(int x); default int twice(int x) { return 2 * size(x); } }
    static class Box { int n = 3; long wide; public int size(int x) { return n + x; } }
    static class Crate extends Box implements Sized { public int size(int x) { return super.size(x) - 10; } }
    static class Late { static final int VALUE = ints(4, 5); }
    record Pair(int a, long b) {}
    enum Shade { DARK, LIGHT }
    static long total;
    static int ints(int a, int b) { a += b * 2 - 1; a = a ^ 1; b = a; int c = a + b, e = c * 3, g = e - a; return g; }
    static long longs(long a, long b) { a = a + b; b = a ^ 9; long c = a - b; return c + odd(1, a, b); }
    static long odd(int n, long a, long b) { a = a + n; b = b - a; return b; }
    static float floats(float a, float b, float c, float e) { a = a + 1; b = b - a; c = c * b; e = e / c; float g = e; return g; }
    static double doubles(double a, double b) { a = a + b; b = b * a; double c = b; return c + odd(1, a, b); }
    static double odd(int n, double a, double b) { a = a - n; b = b + a; return b; }
    static Object pick(Object a, Object b, Object c, Object e) { a = b; b = c; c = e; e = a; return e == c ? b : e; }
)";

class Writer {
public:
    explicit Writer(std::uint64_t seed) : random_(seed) {}

    /// A statement that throws counts too, by the class of its exception.
    std::string guarded_statement() {
        return fmt::format(
            "        try {{ {} }} catch (RuntimeException x) {{ r = r * 7 + x.getClass().getName().length(); }}\n",
            expand('S', 2));
    }

private:
    std::string expand(char sort, unsigned levels) {
        constexpr std::string_view sorts = "IJFDZS";
        const std::array<Forms, 6> forms{int_forms,    long_forms,    float_forms,
                                         double_forms, boolean_forms, statement_forms};
        const std::array<Forms, 6> leaves{int_leaves,    long_leaves,    float_leaves,
                                          double_leaves, boolean_leaves, Forms(statement_forms).first(4)};
        const std::size_t at = sorts.find(sort);
        // A statement within a statement declares no variable, so no name is used twice.
        const bool is_leaf = levels == 0 || (sort == 'S' && levels < 2);
        std::string_view form =
            is_leaf ? leaves[at][random_() % leaves[at].size()] : forms[at][turns_[at]++ % forms[at].size()];
        std::string text;
        for (std::size_t mark = form.find('$'); mark != std::string_view::npos; mark = form.find('$')) {
            const char inner = form[mark + 1];
            text += form.substr(0, mark);
            text += expand(inner, levels == 0 ? 0 : levels - 1);
            form.remove_prefix(mark + 2);
        }
        return sort == 'S' ? text.append(form) : fmt::format("({}{})", text, form);
    }

    std::mt19937_64 random_;
    std::array<std::size_t, 6> turns_{};
};

}  // namespace

std::string random_methods(std::uint64_t seed, unsigned count) {
    Writer writer(seed);
    std::string source = fmt::format("class R {{{}", helpers);
    for (unsigned at = 0; at < count; ++at) {
        source += fmt::format("    static long m{}(int i, long j, float f, double d) {{\n", at);
        source += "        long r = pick(null, \"a\", null, R.class) == null ? 0 : 1; int k = 1000 - i;\n";
        for (int statement = 0; statement < 3; ++statement) source += writer.guarded_statement();
        source += "        return r;\n    }\n";
    }
    return source + "}\n";
}

std::string oversized_method() {
    std::string source = "class Far {\n    static long m(int i, long j, float f, double d) {\n";
    for (int at = 0; at < 130; ++at) source += fmt::format("long v{} = j + {};\n", at, at % 5);
    source += "int k = i; k += 1000; if (k > 1000) {\n";
    for (int at = 0; at < 4000; ++at) source += fmt::format("v129 += {};\n", 100'000 + at % 300);
    for (int at = 0; at < 300; ++at) source += fmt::format("k ^= {};\n", 100'000 + at);
    return source + "}\nreturn v129 + k; } }\n";
}

}  // namespace fika::symbolic::fixture
