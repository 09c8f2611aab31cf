#include "fika/input/source/java_text.hpp"

#include <gmock/gmock.h>

#include "fika/input/source/outline.hpp"
#include "fika/input/source/tokens.hpp"

namespace fika::source {
namespace {

using testing::ElementsAre;

constexpr std::string_view cart = R"(/* package wrong; */ package shop . cart;
import static java.lang.Math. * ;
// import not.This;
class Cart<T extends Number> {
    String text = "class Hidden {";
    int total(T[] prices, int... more) {
        for (T price : prices) if (price == null) return 0;
        return more.length > 0 ? 1 : 2;
    }
    void other() { while (true) {} }
    enum Size { SMALL }
}
record Line(int count) {}
)";

TEST(JavaText, IsNotMisledByCommentsOrLiterals) {
    EXPECT_EQ(declared_package(cart), "shop/cart");
    ASSERT_EQ(declared_imports(cart).size(), 1);
    EXPECT_EQ(declared_imports(cart)[0].line(), "import static java.lang.Math.*;");
    EXPECT_THAT(top_level_types(cart), ElementsAre("Cart", "Line"));
}

TEST(Tokens, DifferOnlyWhereTheCompilerSeesADifference) {
    const auto same = [](std::string_view one, std::string_view other) {
        return same_tokens(code_tokens(one), code_tokens(other));
    };
    EXPECT_TRUE(same("a = b; // why", "a/* */=\nb ;"));
    EXPECT_TRUE(same("\"\"\"\n  x\n  \"\"\"", "\"\"\"\n      x\n      \"\"\""));
    EXPECT_FALSE(same("a++ + b", "a + ++b"));
    EXPECT_FALSE(same("\"a b\"", "\"a  b\""));
    EXPECT_FALSE(same("// \\u000a a();", "// \\u000a b();"));
}

TEST(Outline, HasTheMethodsInFocusWithErasedParameters) {
    Focus focus;
    focus.add("total", Detail::body);
    const Outline outline = parse_outline(cart, focus);
    const Type& type = outline.types[outline.types[Outline::file].types.at(0)];
    EXPECT_EQ(type.name, "Cart");
    ASSERT_EQ(type.methods.size(), 1);
    const Member& total = outline.members[type.methods[0]];
    EXPECT_THAT(total.lines, testing::FieldsAre(6, 9));
    EXPECT_THAT(total.parameters, ElementsAre(testing::FieldsAre("Number", 1), testing::FieldsAre("int", 1)));
    EXPECT_EQ(total.conditions, 3);
}

}  // namespace
}  // namespace fika::source
