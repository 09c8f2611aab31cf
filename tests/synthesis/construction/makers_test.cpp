#include "fika/synthesis/construction/makers.hpp"

#include <gmock/gmock.h>

#include "helpers/java.hpp"

namespace fika::construction {
namespace {

std::vector<std::string> names_of(const std::vector<Maker>& makers) {
    std::vector<std::string> names;
    names.reserve(makers.size());
    for (const Maker& maker : makers) {
        const std::string_view name = maker.method != nullptr ? maker.method->name() : maker.field->name;
        names.push_back(std::string(maker.owner->name()).append(".").append(name));
    }
    return names;
}

TEST(Makers, AreFoundInOtherClassesAndRankedByHowDirectTheyAre) {
    using testing::ElementsAre;
    const test::Loaded loaded({test::compile({{"p/Shape.java", R"(package p;
        public interface Shape {}
        class Dot implements Shape { private Dot() {} static Shape any() { return new Dot(); } }
        class Ring implements Shape { Ring same() { return this; } }
        class Sheet { Shape first() { return null; } private static Shape hidden() { return null; } }
        class ShapeBuilder { Shape build() { return null; } })"}}) /
                               "classes"});
    const sequence::Types types(*loaded.program);
    Makers makers(types);
    const Makers::Tiers shape = makers.of(loaded.type("p/Shape"));
    EXPECT_THAT(names_of(shape[Makers::exact]), ElementsAre("p/Dot.any", "p/ShapeBuilder.build"));
    EXPECT_THAT(names_of(shape[Makers::of_subtype]), ElementsAre("p/Ring.<init>"));
    EXPECT_THAT(names_of(shape[Makers::getter]), ElementsAre("p/Sheet.first"));
    EXPECT_THAT(names_of(makers.of(loaded.type("p/Dot"))[Makers::exact]), ElementsAre("p/Dot.any"));
    EXPECT_EQ(makers.subtypes(loaded.type("p/Shape")).size(), 2U);

    const Makers::Tiers date = makers.of(*loaded.program->find("java/time/LocalDate"));
    ASSERT_THAT(names_of(date[Makers::exact]), ElementsAre("java/time/LocalDate.parse"));
    EXPECT_EQ(date[Makers::exact][0].samples, "2020-02-20");
}

}  // namespace
}  // namespace fika::construction
