#include "fika/synthesis/junit/test_class.hpp"

#include <gmock/gmock.h>

#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "helpers/java.hpp"

// That the text compiles, and does what the sequence does, is tested in tests/generate. This is about how it reads.
namespace fika::junit {
namespace {

using namespace sequence;  // NOLINT(google-build-using-namespace)
using testing::HasSubstr;

const Types& shop_types() {
    static const test::Loaded loaded({test::compile({{"p/Shop.java", R"(package p;
        import java.util.*;
        import java.util.function.*;
        public class Shop {
            public enum Size { SMALL }
            public Shop sized(Size size) { return this; }
            public int stock(List<String> names, Predicate<String> filter) throws java.io.IOException { return 0; }
            public void sell(String name) {}
            public void sell(Shop other) {}
            public static byte[] code(String... words) { return null; }
            public static Size size(String... words) { return null; }
            public static void tag(String word) {}
            public static void tag(String... words) {}
        }
        class Test {})"}}) / "classes"});
    static const Types types(*loaded.program);
    return types;
}

std::string source_of(Test test, Style style = {}) {
    return java_source(shop_types(), {.package = "p", .name = "ShopTest", .style = style, .tests = {std::move(test)}});
}

Sequence selling_null() {
    return {{construct({"p/Shop", "<init>", "()V"}, {}), null_of(string_type),
             call({"p/Shop", "sell", "(Ljava/lang/String;)V"}, 0, {1})}};
}

TEST(JavaSource, ReadsAsAPersonWouldWriteIt) {
    Sequence s;
    const Variable list = s.add(construct({"java/util/ArrayList", "<init>", "()V"}, {}));
    s[list].generic_type = "Ljava/util/ArrayList<Ljava/lang/String;>;";
    s.add(call({"java/util/List", "add", "(Ljava/lang/Object;)Z"}, list, {s.add(string_literal("tea"))}));
    const Variable filter =
        s.add(stand_in({"java/util/function/Predicate", "<init>", "()V"}, {s.add(integer_literal("Z", 1))},
                       {{"test", "(Ljava/lang/Object;)Z", Answer::Kind::returns, 0}}));
    s[filter].generic_type = "Ljava/util/function/Predicate<Ljava/lang/String;>;";
    Variable shop = s.add(construct({"p/Shop", "<init>", "()V"}, {}));
    shop = s.add(call({"p/Shop", "sized", "(Lp/Shop$Size;)Lp/Shop;"}, shop,
                      {s.add(get_static({"p/Shop$Size", "SMALL", "Lp/Shop$Size;"}))}));
    const Variable stock =
        s.add(call({"p/Shop", "stock", "(Ljava/util/List;Ljava/util/function/Predicate;)I"}, shop, {list, filter}));

    EXPECT_EQ(source_of({"counts stock", {"Why"}, s, {{stock, {Value::Kind::primitive, "I", 0, ""}}}, {}}),
              R"(package p;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ShopTest {
    // Why
    @Test
    void countsstock() throws Exception {
        ArrayList<String> list = new ArrayList<>();
        list.add("tea");
        Predicate<String> predicate = text -> true;
        assertEquals(0, new Shop().sized(Shop.Size.SMALL).stock(list, predicate));
    }
}
)");
}

TEST(JavaSource, CastsWhereAnOverloadWouldBeInDoubt) {
    EXPECT_THAT(source_of({.name = "t", .sequence = selling_null()}), HasSubstr("new Shop().sell((String) null);"));
}

TEST(JavaSource, ExpectsAnExceptionOfTheLastStatementAlone) {
    const junit::Test test{.name = "t", .sequence = selling_null(), .thrown = "java/lang/Error"};
    EXPECT_THAT(source_of(test), HasSubstr("assertThrows(Error.class, () -> shop.sell((String) null));"));
    EXPECT_THAT(source_of(test, {.framework = Framework::junit4, .has_assert_throws = false}),
                HasSubstr("@Test(expected = Error.class)\n    public void t()"));
}

Sequence with_words(std::string_view method, std::string_view result, const std::vector<std::string>& words) {
    Sequence s;
    std::vector<Variable> elements;
    elements.reserve(words.size());
    for (const std::string& word : words) elements.push_back(s.add(string_literal(word)));
    const Variable array = s.add(array_of("[Ljava/lang/String;", elements));
    s.add(call_static({"p/Shop", method, "([Ljava/lang/String;)" + std::string(result)}, {array}));
    return s;
}

TEST(JavaSource, SpreadsVariableArgumentsUnlessAnOverloadWouldTakeThem) {
    EXPECT_THAT(source_of({.name = "t", .sequence = with_words("code", "[B", {})}), HasSubstr("Shop.code();"));
    EXPECT_THAT(source_of({.name = "t", .sequence = with_words("tag", "V", {"a", "b"})}),
                HasSubstr(R"(Shop.tag("a", "b");)"));
    EXPECT_THAT(source_of({.name = "t", .sequence = with_words("tag", "V", {"a"})}),
                HasSubstr(R"(Shop.tag(new String[] {"a"});)"));
}

TEST(JavaSource, ComparesArraysAsArrays) {
    Sequence s = with_words("code", "[B", {});
    const Variable text =
        s.add(call_static({"java/util/Arrays", "toString", "([B)Ljava/lang/String;"}, {s.size() - 1}));
    const Value printed{Value::Kind::string, std::string(string_type), 0, "[1, -2]"};
    EXPECT_THAT(source_of({.name = "t", .sequence = s, .expectations = {{text, printed}}}),
                HasSubstr("assertArrayEquals(new byte[] {1, -2}, Shop.code());"));
}

TEST(JavaSource, MakesTheCallBeforeItNamesTheExpectedConstant) {
    const Sequence s = with_words("size", "Lp/Shop$Size;", {});
    const Value small{Value::Kind::enum_constant, "Lp/Shop$Size;", 0, "SMALL"};
    EXPECT_THAT(source_of({.name = "t", .sequence = s, .expectations = {{s.size() - 1, small}}}),
                HasSubstr("Shop.Size result = Shop.size();\n        assertEquals(Shop.Size.SMALL, result);"));
}

TEST(JavaSource, BreaksALongLineOutsideItsStrings) {
    const std::string word = "(a, b) = \"" + std::string(50, 'c');
    Sequence s{{string_literal(word), string_literal(word)}};
    s.add(call({"java/lang/String", "concat", "(Ljava/lang/String;)Ljava/lang/String;"}, 0, {1}));
    EXPECT_THAT(source_of({.name = "t", .sequence = s}),
                HasSubstr(string_text(word) + ".concat(\n                " + string_text(word) + ");\n"));
}

TEST(JavaSource, ACommentCannotBecomeCode) {
    EXPECT_THAT(source_of({.name = "t", .comment = {"a\nb \\u000a c"}}), HasSubstr("// a b \\ u000a c\n"));
}

TEST(Literals, AreExactAndAscii) {
    EXPECT_EQ(string_text("\"\\\n\xC3\xA9\xF0\x9F\x98\x80\xED\xA0\x80"), R"("\"\\\n\u00e9\ud83d\ude00\ud800")");
    EXPECT_EQ(primitive_text("C", '\''), R"('\'')");
    EXPECT_EQ(primitive_text("B", static_cast<std::uint64_t>(-1)), "(byte) -1");
    EXPECT_EQ(primitive_text("J", 1ULL << 63U), "Long.MIN_VALUE");
    EXPECT_EQ(primitive_text("F", float_literal(0.1F).bits), "0.1f");
    EXPECT_EQ(primitive_text("D", double_literal(-0.0).bits), "-0.0");
    EXPECT_EQ(identifier("9 lives"), "_9lives");
    EXPECT_EQ(identifier("class"), "class_");
}

}  // namespace
}  // namespace fika::junit
