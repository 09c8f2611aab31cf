#include "method_values.hpp"

#include <gtest/gtest.h>

#include "helpers/java.hpp"

namespace fika::doubles {
namespace {

// The offsets are those that javap shows.
TEST(MethodValues, JoinsTheSourcesOfBranchesAndLooksThroughCasts) {
    const test::Loaded loaded({test::compile({{"A.java", R"(class A {
        static Object make() { return null; }
        static A pick(long wide, A given) {
            A chosen = given == null ? (A) make() : given;
            chosen.hashCode();
            return wide > 0 ? chosen : null;
        }
    })"}}) / "classes"});
    const MethodValues values(loaded.method("A.pick"));
    const Sources either{{Source::Kind::parameter, 2}, {Source::Kind::instruction, 4}};
    ASSERT_EQ(values.operands_at(16).size(), 1U);
    EXPECT_EQ(values.operands_at(16)[0], either);
    EXPECT_EQ(values.returned, either);
    EXPECT_EQ(values.cast_of(4), "A");
}

}  // namespace
}  // namespace fika::doubles
