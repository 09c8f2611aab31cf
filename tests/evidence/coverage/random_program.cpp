#include "random_program.hpp"

#include <array>
#include <cctype>
#include <random>

namespace fika::test {
namespace {

/// `S` is a block of statements, `L` one in a loop, `M` one in a new method, `#` a fresh number, `R` a resource,
/// `@` a name that is unique to the statement, and `~` a line break or a space.
constexpr std::array<std::string_view, 24> statement_shapes{
    "if (test(#)) {~S}",
    "if (test(#) && test(#) ||~test(#)) {~S} else {~S}",
    "pass(test(#) ?~make(#) :~make(#), #);",
    "if (test(#)) return;",
    "for (int @ = 0; test(#) && @ < 2; @++) {~L}",
    "try {~S} finally {~S}",
    "try {~hit(#);~S} catch (Error @) {~S} finally {~S}",
    "try {~hit(#);~S} catch (Error @) {} finally {~hit(#);~}",
    "try {~hit(#);~S} catch (Error @) {~S}",
    "if (test(#)) try {~S} finally {~hit(#);~return;~}",
    "try (R) {~S}",
    "try (R;~R) {~S}",
    "synchronized (make(#)) {~S}",
    "switch (pick(#)) {~case 0:~S case 1: case 5:~S break;~default:~S}",
    "switch (text(#)) {~case \"0\":~S break;~case \"Aa\": case \"BB\":~S}",
    "switch (Thread.State.values()[pick(#)]) {~case NEW:~S break;~case BLOCKED:~S}",
    "maybe(() -> {~M}, #);",
    "maybe(() -> hit(#), #);",
    "maybe(new Runnable() {~public void run() {~M}~}, #);",
    "maybe(new Runnable() {~@Generated public void run() {~M}~}, #);",
    "assert test(#) || true : make(#);",
    "while (test(#)) {~hit(#);~if (test(#) || true) break;~}",
    "hit(#); hit(#);",
    "hit(#);",
};

constexpr std::string_view spy_members = R"(
    public @interface Generated {}
    public static final java.util.Set<Integer> RAN = new java.util.TreeSet<>();
    public static int round;
    public static void hit(int n) { RAN.add(n); }
    public static int pick(int n) { hit(n); return new java.util.Random(n * 7919L + round * (n % 3)).nextInt(999) % 3; }
    public static boolean test(int n) { return pick(n) != 0; }
    public static String text(int n) { return "" + pick(n); }
    public static Object make(int n) { hit(n); return ""; }
    public static void pass(Object o, int n) { hit(n); }
    public static void maybe(Runnable r, int n) { if (test(n)) r.run(); }
    public static void risk(int n) { if (!test(n)) throw new Error(); }
)";

class ProgramWriter {
public:
    explicit ProgramWriter(std::uint32_t seed) : random_(seed) {}

    std::string write_class(const std::string& name, bool throws) {
        constexpr int methods = 24;
        throws_ = throws;
        out_ = "package app;\nimport static spy.Spy.*;\nimport spy.Spy;\npublic class " + name + " {\n";
        expand("Object field = test(#) ? make(#) : null;\nObject other = make(#);\n", 0, false);
        out_ += "public " + name + "() {}\npublic " + name + "(int unused) {}\n";
        for (int method = 0; method < methods; ++method) {
            const std::string id = "m" + std::to_string(method);
            out_ += "public void " + id + "() ";
            expand("{~hit(#);~S}\n", 3, false);
            for (int round = 0; round < method % 4; ++round) {
                driver_.append("spy.Spy.round++; try { new app.").append(name).append("().").append(id);
                driver_ += "(); } catch (Error e) {}\n";
            }
        }
        return out_ + "}\n";
    }

    [[nodiscard]] std::string spy() const {
        return "package spy;\npublic class Spy {" + std::string(spy_members) + resources_ + "}\n";
    }

    [[nodiscard]] std::string driver() const {
        return "public class Main { public static void main(String[] args) {\n" + driver_ +
               "for (int n : spy.Spy.RAN) System.out.println(n); } }\n";
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }

    void block(int depth, bool in_loop) {
        for (std::size_t left = 1 + below(2); left > 0; --left) {
            std::string_view shape = depth > 0 ? statement_shapes[below(statement_shapes.size())] : "hit(#);";
            if (throws_ && below(6) == 0) shape = "risk(#);";
            if (in_loop && below(6) == 0) shape = below(2) == 0 ? "if (test(#)) break;" : "if (test(#)) continue;";
            expand(shape, depth - 1, in_loop);
            expand("~", 0, false);
        }
    }

    void resource() {
        const std::string number = std::to_string(next_number_++);
        const std::string type = "R" + number;
        resources_ += "public static class " + type + " implements AutoCloseable { public static " + type +
                      " open() { return pick(-" + number + ") > 0 ? new " + type +
                      "() : null; } public void close() { hit(" + number + "); } }\n";
        out_ += "Spy." + type + " r" + number + " = " + (below(2) == 0 ? "new " + type + "()" : type + ".open()");
    }

    void expand(std::string_view shape, int depth, bool in_loop) {
        const std::string name = "v" + std::to_string(next_number_++);
        for (std::size_t at = 0; at < shape.size(); ++at) {
            const auto is_word = [&](std::size_t i) { return i < shape.size() && std::isalpha(shape[i]) != 0; };
            const char c = shape[at];
            switch (is_word(at - 1) || (c != '~' && is_word(at + 1)) ? '\0' : c) {
                case 'S': block(depth, in_loop); break;
                case 'L': block(depth, true); break;
                case 'M': block(depth, false); break;
                case 'R': resource(); break;
                case '#': out_ += std::to_string(next_number_++); break;
                case '@': out_ += name; break;
                case '~': out_ += below(4) == 0 ? ' ' : '\n'; break;
                default: out_ += c;
            }
        }
    }

    std::mt19937 random_;
    int next_number_ = 1000;  ///< Past the range of `bipush`.
    bool throws_ = false;
    std::string out_;
    std::string resources_;
    std::string driver_;
};

}  // namespace

Files random_program(std::uint32_t seed) {
    ProgramWriter writer(seed);
    Files files{{"app/Calm.java", writer.write_class("Calm", false)},
                {"app/Wild.java", writer.write_class("Wild", true)}};
    files["spy/Spy.java"] = writer.spy();
    files["Main.java"] = writer.driver();
    return files;
}

}  // namespace fika::test
