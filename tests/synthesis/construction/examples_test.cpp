#include "fika/synthesis/construction/examples.hpp"

#include <gmock/gmock.h>

#include "fika/synthesis/junit/test_class.hpp"
#include "helpers/java.hpp"

namespace fika::construction {
namespace {

using sequence::Sequence;
using testing::ElementsAre;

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

TEST(Examples, ComeFromThePropertiesOfJqwik) {
    const test::Files project{
        {"p/Cart.java", "package p; public class Cart { public Cart(String owner) {} public void add() {} }"}};
    const std::string kept =
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface ";
    test::Files all = project;
    all["net/jqwik/api/Property.java"] = "package net.jqwik.api; " + kept + "Property {}";
    all["net/jqwik/api/lifecycle/BeforeTry.java"] = "package net.jqwik.api.lifecycle; " + kept + "BeforeTry {}";
    all["p/CartLaws.java"] = R"(package p;
        class CartLaws {
            Cart cart;
            @net.jqwik.api.lifecycle.BeforeTry void prepare() { cart = new Cart("Ann"); }
            @net.jqwik.api.Property void adds() { cart.add(); }
        })";
    test::Loaded loaded({test::compile(project) / "classes"});
    const std::vector<archive::ClassRoot> roots{{loaded.opener.open(test::compile(all) / "classes"), {}}};
    const sequence::Types types(*loaded.program);
    const TestCode code(*loaded.program, roots, loaded.context);
    Examples examples(types, code);

    const std::vector<const Example*>& found = examples.of(loaded.type("p/Cart"));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_THAT(junit::java_source(
                    types, {.package = "p", .name = "T", .tests = {{.name = "t", .sequence = found[0]->sequence}}}),
                testing::HasSubstr(R"(new Cart("Ann").add();)"));
}

}  // namespace
}  // namespace fika::construction
