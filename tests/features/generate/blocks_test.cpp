#include "fika/features/generate/blocks.hpp"

#include <limits>

#include <gmock/gmock.h>

#include "fika/synthesis/sequence/statements.hpp"
#include "helpers/errors.hpp"
#include "helpers/files.hpp"
#include "helpers/property.hpp"

namespace fika::generate {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

std::vector<Block> blocks_in(const std::string& text) {
    const test::TempFolder folder(test::Files{{"blocks.json", text}});
    return read_blocks(folder / "blocks.json", {});
}

Block block_of_every_operation() {
    using namespace sequence;
    const Member field{"a/B", "size", "I"};
    Block block{.type = "La/B;", .object = 11};
    block.sequence.statements = {
        integer_literal("J", std::numeric_limits<std::int64_t>::min()),
        integer_literal("C", 0xFFFF),
        integer_literal("I", -1),
        float_literal(0.1F),
        double_literal(-std::numeric_limits<double>::infinity()),
        double_literal(std::numeric_limits<double>::quiet_NaN()),
        string_literal("a\"\n\0\xC3\xA5"s),
        string_literal("\xED\xA0\x80"),
        bytes_of("\xFF\x00"s),
        null_of("La/B;"),
        class_literal("[I"),
        construct({"a/B", "<init>", "(J)V"}, {0}),
        array_of("[I", {2, 2}),
        sized_array("[I", 2),
        get_element("I", 12, 2),
        put_element(12, 2, 2),
        call({"a/B", "set", "(F)V"}, 11, {3}),
        call_static({"a/B", "all", "()Ljava/util/List;"}, {}),
        get_field(field, 11),
        get_static(field),
        put_field(field, 11, 2),
        put_static(field, 2),
        cast("La/C;", 11),
        stand_in({"a/I", "<init>", "()V"}, {6},
                 {{"name", "()Ljava/lang/String;"}, {"same", "(II)I", Answer::Kind::returns_argument, 1}}),
        temporary_file("a.txt", 8)};
    block.sequence[17].generic_type = "Ljava/util/List<La/B;>;";
    return block;
}

TEST(Blocks, ComeBackAsTheyWereWritten) {
    const std::vector<Block> blocks(2, block_of_every_operation());
    EXPECT_TRUE(blocks_in(blocks_json(blocks)) == blocks);
    EXPECT_TRUE(blocks_in(blocks_json({})).empty());
}

TEST(Blocks, AFaultIsNamedWithItsPlace) {
    const auto error_in = [](const std::string& statement) {
        return test::error_of([&] {
            return blocks_in(R"({"schemaVersion": 1, "blocks": [{"type": "I", "object": 0, "statements": [)" +
                             statement + "]}]}");
        });
    };
    EXPECT_THAT(error_in(""), HasSubstr(R"(block 1: its "object" is none of its statements)"));
    EXPECT_THAT(error_in(R"({"operation": "jump", "type": "V"})"),
                HasSubstr(R"(block 1, statement 0: "jump" is not a known word)"));
    EXPECT_THAT(error_in(R"({"operation": "cast", "type": "La;", "inputs": [0]})"),
                HasSubstr("not an earlier statement"));
    EXPECT_THAT(error_in(R"({"operation": "cast", "type": "La;"})"), HasSubstr("wrong number of inputs"));
    EXPECT_THAT(error_in(R"({"operation": "literal", "type": "I", "number": "1.5"})"),
                HasSubstr(R"(its "number" is none)"));
    EXPECT_THAT(error_in(R"({"operation": "temporary-file", "type": "Ljava/io/File;", "text": "../a"})"),
                HasSubstr("no plain file"));
    EXPECT_THAT(error_in(R"({"operation": "literal", "type": "Ljava/lang/String;", "txt": "a"})"),
                HasSubstr(R"("txt" is not a known key)"));
    EXPECT_THAT(error_in(R"({"operation": "literal", "type": "I", "number": 1})"),
                HasSubstr(R"("number" is not a string in quotes)"));
    EXPECT_THAT(error_in(R"({"operation": "cast", "type": "La;", "inputs": [0.0]})"),
                HasSubstr("0.0 is not written as a whole number"));
    EXPECT_THAT(error_in(R"({"operation": "literal", "type": "La;"})"), HasSubstr("a primitive or a string"));
    EXPECT_THAT(test::error_of([] { return blocks_in("\n"); }), HasSubstr("it is empty"));
    EXPECT_THAT(test::error_of([] { return blocks_in("[]"); }), HasSubstr("schemaVersion"));
}

TEST(Blocks, DamagedOnesAreRefusedOrWellFormed) {
    const std::vector<std::string> originals{blocks_json(std::vector{block_of_every_operation()})};
    EXPECT_TRUE(test::holds(300, [&] {
        try {
            for (const Block& block : blocks_in(test::damaged(originals))) {
                for (const sequence::Statement& statement : block.sequence.statements) {
                    RC_ASSERT(input_types(block.sequence, statement).size() == statement.inputs.size());
                }
            }
        } catch (const InputError& error) {
            RC_ASSERT(error.location().ends_with("blocks.json"));
        }
    }));
}

}  // namespace
}  // namespace fika::generate
