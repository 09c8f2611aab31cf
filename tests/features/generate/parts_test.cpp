#include <gmock/gmock.h>

#include "editing.hpp"
#include "examples.hpp"
#include "fika/features/generate/stamp.hpp"
#include "fika/synthesis/junit/test_class.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "helpers/java.hpp"
#include "minimise.hpp"
#include "operands.hpp"

namespace fika::generate {
namespace {

using sequence::integer_literal;
using sequence::Sequence;
using sequence::Statement;
using sequence::string_literal;
using sequence::Variable;
using testing::ElementsAre;

Statement new_thing() { return sequence::construct({"p/T", "<init>", "()V"}, {}); }
Statement call_on(Variable thing, std::string_view name, Variable number) {
    return sequence::call({"p/T", name, "(I)V"}, thing, {number});
}

TEST(Editing, ASliceKeepsWhatWasDoneToTheObject) {
    const Sequence whole{{new_thing(), new_thing(), integer_literal("I", 1), call_on(0, "a", 2), call_on(1, "b", 2),
                          call_on(1, "c", 2)}};
    Variable object = 1;
    EXPECT_EQ(slice(whole, object, 5), (Sequence{{new_thing(), integer_literal("I", 1), call_on(0, "b", 1)}}));
    EXPECT_EQ(object, 0U);
}

TEST(Minimise, LeavesOnlyWhatTheGoalNeeds) {
    Sequence sequence{{new_thing()}};
    for (const char* name : {"x", "open", "y", "z", "read", "x", "y"}) {
        sequence.add(call_on(0, name, sequence.add(integer_literal("I", 77))));
    }
    const auto opens_with_77_then_reads = [](const Sequence& candidate) {
        bool open = false;
        for (const Statement& statement : candidate.statements) {
            if (open && statement.member.name == "read") return true;
            open = open || (statement.member.name == "open" && candidate[statement.inputs[1]].bits == 77);
        }
        return false;
    };
    EXPECT_EQ(minimised(sequence, opens_with_77_then_reads, 100),
              (Sequence{{new_thing(), integer_literal("I", 77), call_on(0, "open", 1), integer_literal("I", 1),
                         call_on(0, "read", 3)}}));
    EXPECT_EQ(minimised(sequence, opens_with_77_then_reads, 0), sequence);
}

/// Whether one of a few tries makes the literal the one that is expected.
bool is_repaired(const Statement& literal, const worker::Trace::Operand& seen, const worker::Trace::Operand& wanted,
                 const Statement& expected) {
    Random random(1);
    for (int tries = 0; tries < 40; ++tries) {
        Sequence sequence{{literal}};
        if (satisfy(sequence, {worker::ProbeId(0), seen, wanted}, random) && sequence[0] == expected) return true;
    }
    return false;
}

TEST(Operands, ALiteralMovesToWhatItWasComparedWith) {
    EXPECT_TRUE(is_repaired(integer_literal("I", 5), std::int64_t{8}, std::int64_t{1003}, integer_literal("I", 1000)));
    EXPECT_TRUE(is_repaired(string_literal("k=a;"), "a", "magic", string_literal("k=magic;")));
    EXPECT_TRUE(is_repaired(string_literal("ab"), std::int64_t{2}, std::int64_t{4}, string_literal("abaa")));
    EXPECT_TRUE(is_repaired(sequence::bytes_of("-ab-"), std::int64_t{0x6162}, std::int64_t{0x504B},
                            sequence::bytes_of("-PK-")));
}

TEST(Stamp, AnyEditMakesTheFileTheUsers) {
    const std::string text = stamped("class A {\n}\n");
    std::string with_crlf;
    for (const char c : text) with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    const test::TempFolder folder({{"same", text},
                                   {"crlf", with_crlf},
                                   {"edited", text + ' '},
                                   {"unstamped", "class A {}"},
                                   {"empty", ""},
                                   {"folder/a", ""}});
    const auto is_own = [&](const char* name) { return is_users_own(folder / name, Limits()); };
    for (const char* name : {"same", "crlf", "missing"}) EXPECT_FALSE(is_own(name)) << name;
    for (const char* name : {"edited", "unstamped", "empty", "folder"}) EXPECT_TRUE(is_own(name)) << name;
}

TEST(Examples, FollowSetUpAndHelpersAndLeaveOutTheRest) {
    const test::Files project{{"p/Cart.java", R"(package p;
        public class Cart { public Cart(String owner, boolean open) {} public int add(char[] codes, Runnable done) { return 0; } })"}};
    test::Files all = project;
    all["p/CartTest.java"] = R"(package p;
        public class CartTest {
            Cart cart;
            static Cart cartOf(String name) {
                if (name == null) throw new IllegalStateException();
                return new Cart("owner " + name, true);
            }
            public void setUp() { cart = cartOf("Ann"); }
            public void testAdd() {
                for (int i = 0; i < 3; i++) System.out.println(cart.add(new char[] {'x', 'y'}, new Thread()));
            }
        })";
    test::Loaded loaded({test::compile(project) / "classes"});
    const std::vector<archive::ClassRoot> roots{{loaded.opener.open(test::compile(all) / "classes"), {}}};
    const sequence::Types types(*loaded.program);
    const TestCode code(*loaded.program, roots, loaded.context);
    Examples examples(types, code);

    const std::vector<const Example*>& found = examples.of(loaded.type("p/Cart"));
    ASSERT_EQ(found.size(), 1U);
    const Sequence& sequence = found[0]->sequence;
    EXPECT_THAT(
        junit::java_source(types, {.package = "p", .name = "T", .tests = {{.name = "t", .sequence = sequence}}}),
        testing::HasSubstr(R"(new Cart("owner Ann", true).add(new char[] {'x', 'y'}, null);)"));
    EXPECT_THAT(found[0]->holes, ElementsAre(sequence.size() - 2));
}

}  // namespace
}  // namespace fika::generate
