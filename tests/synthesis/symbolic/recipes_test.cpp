#include <gmock/gmock.h>

#include "subject.hpp"

namespace fika::symbolic::fixture {
namespace {

TEST(Recipes, ComeFromTheCatalogueThatTheSearchUses) {
    Subject subject(test::Files{{"p/T.java", R"(package p;
        public class T {
            static final class Key {
                final int code;
                private Key(int code) { this.code = code; }
                static final class Builder { int code; Builder(int code) { this.code = code; } Key build() { return new Key(code); } }
            }
            static int built(Key key) { return key != null && key.code == 4711 ? 1 : 0; }
            static int sampled(java.util.Currency money) { return money != null && money.getNumericCode() == 978 ? 1 : 0; }
        })"}});
    // The JVM has confirmed each of these endings. 978 is the euro.
    for (const char* method : {"T.built", "T.sampled"}) {
        const Exploration found = subject.run(method);
        EXPECT_THAT(endings_of(found), testing::Contains("returns 1")) << describe(found);
    }
}

}  // namespace
}  // namespace fika::symbolic::fixture
