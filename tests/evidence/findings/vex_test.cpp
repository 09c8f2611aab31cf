#include "fika/evidence/findings/vex.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace fika::findings {
namespace {

using Kind = callgraph::BlindSpot::Kind;

VexStatus status_for(const AdvisoryEvidence& evidence, const std::vector<callgraph::BlindSpot>& spots = {}) {
    return judge_advisory(evidence, spots).status;
}

TEST(Vex, OnlyWhatMayShipIsAffected) {
    EXPECT_EQ(status_for({Presence::may_ship, true}), VexStatus::affected);
    EXPECT_EQ(status_for({Presence::provided, true}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({Presence::uncertain, true}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({Presence::missing, true}), VexStatus::under_investigation);
}

TEST(Vex, NothingIsSafeThatABlindSpotOrANamesakeCouldChange) {
    EXPECT_EQ(status_for({Presence::may_ship}), VexStatus::not_affected);
    EXPECT_EQ(status_for({Presence::may_ship}, {{Kind::reflection}}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({Presence::absent}, {{Kind::reflection}}), VexStatus::not_affected);
    EXPECT_EQ(status_for({Presence::absent}, {{Kind::missing_class}}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({.has_namesake = true}), VexStatus::under_investigation);
}

TEST(Vex, MissingClassesDoNotPutAClosedListInDoubt) {
    EXPECT_EQ(status_for({.contents_are_known = true}, {{Kind::missing_class}}), VexStatus::not_affected);
    EXPECT_EQ(status_for({.contents_are_known = true}, {{Kind::no_class_path}}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({.has_gap = true, .contents_are_known = true}), VexStatus::under_investigation);
    EXPECT_EQ(status_for({.has_unread_copy = true, .contents_are_known = true}), VexStatus::under_investigation);
}

}  // namespace
}  // namespace fika::findings
