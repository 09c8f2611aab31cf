#include "fika/model/dataflow/interpreter.hpp"

#include <gmock/gmock.h>

#include "fika/model/dataflow/mutators.hpp"
#include "helpers/java.hpp"

namespace fika::dataflow {
namespace {

/// Follows string literals to the calls of `see`.
struct LiteralDomain : FlatDomain<std::string_view> {
    const classfile::ConstantPool& pool;
    std::map<classfile::Offset, Value> seen;

    Value evaluate(const classfile::Instruction& instruction, std::span<const Value> operands,
                   Frame<Value>& /*frame*/) {
        if (instruction.opcode == classfile::Opcode::invokestatic) seen[instruction.offset] = operands.back();
        return instruction.opcode == classfile::Opcode::ldc ? pool.string(instruction.pool_index()) : Value();
    }
};

/// What each call of `see` is certain to get, with `?` where that is not one literal.
std::string literals_seen_in(const std::string& method) {
    static const test::Loaded loaded({test::compile({{"Flow.java", R"(class Flow {
        String field; long wide; String[] array; long[] wides;
        static void see(String text) {}
        void branches(boolean b) { String s = "a", t = "a"; if (b) { s = "a"; t = "b"; } see(s); see(t); see(b ? s : "a"); }
        void loops(int n) { String s = "a", t = "a", u = "a"; while (n-- > 0) { see(s); see(u); s = t; t = "b"; } }
        void handlers() { String s = "a", t = "a"; try { see(s); s = "b"; see(s); } catch (Error e) { see(s); see(t); } }
        void switches(int n) { String s = "a"; switch (n) { case 1: s = "b"; case 2: see(s); return; default: see(s); } }
        void copies(long l) { see(field = "a"); see(array[0] = "b"); String s = "c"; l = wide = wides[0] += l; see(s); }
    })"}}) / "classes"});
    const program::Method& found = loaded.method("Flow." + method);
    LiteralDomain domain{{}, found.owner->file().pool};
    EXPECT_TRUE(interpret(domain.pool, found.code(), {}, domain));
    std::string seen;
    for (const auto& [offset, text] : domain.seen) seen += text.empty() ? "?" : text;
    return seen;
}

TEST(Interpreter, JoinsBranches) { EXPECT_EQ(literals_seen_in("branches"), "a?a"); }
TEST(Interpreter, RunsALoopUntilNothingChanges) { EXPECT_EQ(literals_seen_in("loops"), "?a"); }
TEST(Interpreter, EntersAHandlerFromAllThatItCovers) { EXPECT_EQ(literals_seen_in("handlers"), "ab?a"); }
TEST(Interpreter, FollowsEachCase) { EXPECT_EQ(literals_seen_in("switches"), "?a"); }
TEST(Interpreter, CopiesSlots) { EXPECT_EQ(literals_seen_in("copies"), "abc"); }

/// JVMS 6.5 gives the expected stacks.
TEST(Interpreter, ShufflesTheStackAsTheJvmDoes) {
    using classfile::Opcode;
    const classfile::ConstantPool pool;
    LiteralDomain domain{{}, pool};
    for (const auto& [opcode, expected] : {std::pair{Opcode::dup, "abcdd"},
                                           {Opcode::dup_x1, "abdcd"},
                                           {Opcode::dup_x2, "adbcd"},
                                           {Opcode::dup2, "abcdcd"},
                                           {Opcode::dup2_x1, "acdbcd"},
                                           {Opcode::dup2_x2, "cdabcd"},
                                           {Opcode::swap, "abdc"}}) {
        Frame<std::string_view> frame{{}, {"a", "b", "c", "d"}};
        execute(pool, {.opcode = opcode}, frame, domain);
        std::string stack;
        for (const std::string_view slot : frame.stack) stack += slot;
        EXPECT_EQ(stack, expected);
    }
}

TEST(Interpreter, FollowsSubroutinesAndRefusesCodeThatDoesNotAddUp) {
    using namespace std::string_view_literals;
    const classfile::ConstantPool pool;
    LiteralDomain domain{{}, pool};
    const auto accepts = [&](std::string_view bytecode) { return interpret(pool, {2, 1, bytecode}, {}, domain); };
    EXPECT_TRUE(accepts("\xA8\0\4\xB1\x4B\xA9\0"sv)) << "jsr; return; astore_0; ret 0";
    EXPECT_FALSE(accepts("\xA8\0\4\x57\x4B\xA9\0"sv)) << "pop after the subroutine";
    EXPECT_FALSE(accepts("\x2B\xB0")) << "aload_1, with one local";
    EXPECT_FALSE(accepts("\x01\xA7\xFF\xFF")) << "a loop that fills the stack";
}

TEST(Mutators, AreKnownByVerbAndOwner) {
    EXPECT_EQ(mutation_by({"java/util/List", "addAll"}), Mutation::fills);
    EXPECT_EQ(mutation_by({"java/util/List", "clear"}), Mutation::other);
    EXPECT_EQ(mutation_by({"java/util/concurrent/CompletableFuture", "complete"}), Mutation::fills);
    EXPECT_EQ(mutation_by({"shop/Customer", "address"}), Mutation::none);
    EXPECT_EQ(mutation_by({"java/math/BigInteger", "add"}), Mutation::none);
    EXPECT_EQ(mutation_by({"java/util/logging/Logger", "setLevel"}), Mutation::none);
}

}  // namespace
}  // namespace fika::dataflow
