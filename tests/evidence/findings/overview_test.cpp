#include "fika/evidence/findings/overview.hpp"

#include <utility>

#include <gmock/gmock.h>

#include "helpers/two_modules.hpp"

namespace fika::findings {
namespace {

using reach::SiteId;
using testing::ElementsAre;

const std::string same_run = "shop.Same.run()";
const std::string text_trim = "lib.Text.trim()";

TEST(Overview, CallsThatATestCanReachComeFirst) {
    const test::TwoModules build;
    EXPECT_THAT(build.overview.untested().shown, ElementsAre(SiteId(1), SiteId(2), SiteId(0)));
    EXPECT_EQ(build.overview.untested(1).left_out, 2);
}

TEST(Overview, ModulesAreRankedByUntestedCalls) {
    const test::TwoModules build;
    const Ranking modules = build.overview.modules(1);
    ASSERT_EQ(modules.shown.size(), 2);
    EXPECT_EQ(modules.shown[0].name, "left");
    EXPECT_EQ(modules.shown[1].sites.covered, 1);
    EXPECT_EQ(build.overview.modules(0).rest.total(), 4);
}

TEST(Overview, NoSiblingOrPossibleTestLibraryIsUnused) {
    EXPECT_THAT(test::TwoModules().overview.unused_dependencies(), ElementsAre(testing::EndsWith("idle")));
}

TEST(Baseline, NamesAModuleOnlyForNamesakes) {
    const test::TwoModules build;
    Baseline baseline = Baseline::of(build.findings, build.overview.fingerprints());
    EXPECT_EQ(std::exchange(baseline.methods, {}).size(), 3);
    EXPECT_EQ(baseline.text(), R"json({
  "schemaVersion": 1,
  "accepted": [
    {"caller": "shop.Only.hidden()", "target": "lib.Text.pad()", "count": 1},
    {"caller": "shop.Same.run()", "target": "lib.Text.trim()", "module": "left", "count": 1},
    {"caller": "shop.Same.run()", "target": "lib.Text.trim()", "module": "right", "count": 1}
  ]
}
)json");
    EXPECT_EQ(Baseline().text(), "{\n  \"schemaVersion\": 1,\n  \"accepted\": [\n  ]\n}\n");
}

TEST(Baseline, AnEntryOfOneModuleAcceptsNothingInAnother) {
    const test::TwoModules build;
    const Baseline baseline{
        {{{same_run, text_trim, "left"}, 2}, {{"shop.Only.hidden()", "lib.Text.pad()", "left"}, 1}}};
    const Overview overview(build.findings, build.rules, build.context, {.baseline = baseline});
    EXPECT_THAT(overview.new_sites(9).shown, ElementsAre(SiteId(2)));
    EXPECT_EQ(overview.novelty(SiteId(2)), Novelty::certain);
    EXPECT_THAT(overview.untested_new_first(2).shown, ElementsAre(SiteId(2), SiteId(1)));
}

TEST(Baseline, AnEntryWithoutAModuleCountsOverAll) {
    const test::TwoModules build;
    const auto novelty_with = [&](std::size_t count) {
        const Baseline baseline{{{{same_run, text_trim, ""}, count}}};
        return Overview(build.findings, build.rules, build.context, {.baseline = baseline}).novelty(SiteId(2));
    };
    EXPECT_EQ(novelty_with(1), Novelty::possible);
    EXPECT_EQ(novelty_with(2), Novelty::none);
}

TEST(SiteDigests, ThoseOfNamesakesDoNotDependOnEachOther) {
    const Fingerprint right{same_run, text_trim, "right"};
    Fingerprints alone;
    Fingerprints both;
    both.add({same_run, text_trim, "left"});
    const SiteId first = alone.add(right);
    const SiteId second = both.add(right);
    EXPECT_EQ(digests(alone)[first], digests(both)[second]);
}

}  // namespace
}  // namespace fika::findings
