#include "fuzz/class_file.hpp"

#include <gmock/gmock.h>

#include "helpers/errors.hpp"
#include "helpers/files.hpp"
#include "helpers/property.hpp"
#include "helpers/seeds.hpp"

namespace fika::classfile {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

/// A class compiled from tests/fuzz/Sample.java.
std::string sample(const std::string& name = "Sample") {
    return test::contents_of(test::seeds("class_file") / (name + ".class"));
}

ClassFile read(std::string_view bytes) { return fuzz::read_whole_class(Buffer::copy_of(bytes)); }

std::string patched(std::string bytes, std::string_view from, std::string_view to) {
    return bytes.replace(bytes.find(from), from.size(), to);
}

std::string fault_in(const std::string& bytes) {
    return test::error_of<FormatError>([&] { read(bytes); });
}

TEST(ClassFile, HasWhatTheSourceDeclares) {
    const ClassFile file = read(sample());
    EXPECT_EQ(file.name, "Sample");
    EXPECT_EQ(file.super_name, "java/lang/Object");
    EXPECT_THAT(file.interfaces, ElementsAre("java/lang/Runnable"));
    EXPECT_EQ(file.source_file, "Sample.java");
    EXPECT_THAT(annotation_types(file.pool, file.attributes), ElementsAre("LSample$Marked;"));
    EXPECT_EQ(file.pool.number_bits(file.fields.at(0).constant_value), 1ULL << 40U);
    EXPECT_EQ(file.pool.string(file.fields.at(1).constant_value), "nul \0 é 😀"sv);
    EXPECT_TRUE(file.fields.at(2).access.is_private());
    EXPECT_TRUE(file.methods.at(0).is_constructor());
}

TEST(ClassFile, KnowsItsNesting) {
    const ClassFile file = read(sample());
    EXPECT_THAT(*file.find_inner_class("Sample$Point"), FieldsAre("Sample$Point", "Sample", "Point", testing::_));
    EXPECT_THAT(*file.find_inner_class("Sample$1"), FieldsAre("Sample$1", "", "", testing::_));
    EXPECT_EQ(read(sample("Sample$1")).enclosing_method.owner, "Sample");
}

TEST(ClassFile, TakesAFutureVersionAndUnknownAttributes) {
    std::string bytes = patched(sample(), "SourceFile", "FutureFact");
    bytes[7] = 120;
    const ClassFile file = read(bytes);
    EXPECT_EQ(file.major_version, 120);
    EXPECT_EQ(file.source_file, "");
}

TEST(ClassFile, SaysWhatIsMalformed) {
    EXPECT_EQ(fault_in("PK\3\4"), "it is not a class file");
    EXPECT_THAT(fault_in(patched(sample(), "(I)Ljava/lang/Object;", "(V)Ljava/lang/Object;")), HasSubstr("descriptor"));
    EXPECT_THAT(fault_in(patched(sample(), "\0\x12java/lang/Runnable"sv, "\0\0"sv)), HasSubstr("has no name"));

    const std::string_view sipush_300 = "\x11\x01\x2C";
    EXPECT_EQ(fault_in(patched(sample(), sipush_300, "\xA7\0\1"sv)),
              "method choose is malformed: it jumps into the middle of an instruction");
    EXPECT_THAT(fault_in(patched(sample(), sipush_300, "\xA7\x80\0"sv)), HasSubstr("jumps out of the method"));
    EXPECT_THAT(fault_in(patched(sample(), sipush_300, "\xB8\xFF\xFF")), HasSubstr("constant 65535 is missing"));
    EXPECT_THAT(fault_in(patched(sample(), sipush_300, "\xCB\0\0"sv)), HasSubstr("unknown instruction"));
}

TEST(ClassFile, IsRefusedWhereverItIsCutOff) {
    const std::string whole = sample();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        ASSERT_EQ(fault_in(whole.substr(0, size)), "it ends too early") << size;
    }
}

TEST(ClassFile, DamageGivesAnErrorAndNothingWorse) {
    const std::vector<std::string> seeds = test::seed_contents("class_file");
    EXPECT_TRUE(test::holds(3000, [&] { fault_in(test::damaged(seeds)); }));
}

TEST(Instruction, RareEncodingsTakeTheCommonForm) {
    EXPECT_THAT(decode("\0\xC8\xFF\xFF\xFF\xFF"sv, 1), FieldsAre(1, 6, Opcode::goto_, 0, 0));
    EXPECT_THAT(decode("\xC9\0\0\1\0"sv, 0), FieldsAre(0, 5, Opcode::jsr, 0, 256));
    EXPECT_THAT(decode("\xC4\xA9\1\0"sv, 0), FieldsAre(0, 4, Opcode::ret, 0, 256));
    EXPECT_THAT(decode("\xC4\x19\xFF\xFF", 0), FieldsAre(0, 4, Opcode::aload, 0, 65535));
    EXPECT_THROW(decode("\xC4\x60\0\0"sv, 0), FormatError);
}

TEST(Descriptor, SplitsIntoTheTypesThatItWasMadeOf) {
    const std::vector<std::string> elements{"Z", "B", "C", "S", "I", "F", "J", "D", "La/B;", "LL;", "LOdd)Name;"};
    EXPECT_TRUE(test::holds(300, [&] {
        std::vector<std::string> types(test::any_below(6));
        std::string descriptor = "(";
        for (std::string& type : types) {
            type.assign(test::any_below(3), '[');
            descriptor += type += elements[test::any_below(elements.size())];
        }
        descriptor += ")V";
        RC_ASSERT(std::ranges::equal(parse_method_type(descriptor).parameters, types, {}, &Type::descriptor));
    }));
    EXPECT_EQ(parameter_slots("(JI[DLa/B;D)J"), 7U);
    for (const char* bad : {"", "(", "()", "(I", "(V)V", "()[V", "(L;)V", "(La)V", "()II", "I"}) {
        EXPECT_THROW(parse_method_type(bad), FormatError) << bad;
    }
}

}  // namespace
}  // namespace fika::classfile
