#include <gmock/gmock.h>

#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/search/mutation.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::search {
namespace {

using sequence::integer_literal;
using sequence::Sequence;
using sequence::Statement;
using sequence::string_literal;
using sequence::Variable;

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

}  // namespace
}  // namespace fika::search
