#pragma once

#include "fika/evidence/findings/overview.hpp"

namespace fika::report {

/// How one gate went, in a sentence that holds no text of the user's.
struct GateVerdict {
    bool passed;
    std::string text;
};

/// What a format calls the things that a baseline is about.
struct GateWords {
    std::string_view new_call = "new untested call";
    std::string_view tested = "tested";
};

std::vector<GateVerdict> gate_verdicts(const findings::Overview& overview, const GateWords& words = {});

/// `; 1 of these 2 is new`, or nothing unless the site is possibly new.
std::string doubt_about(const findings::Overview& overview, reach::SiteId site);

GateVerdict verdict_of(const findings::ShareCheck& check, const reach::Tally& total);
GateVerdict verdict_of(const findings::BaselineCheck& check, const GateWords& words = {});

}  // namespace fika::report
