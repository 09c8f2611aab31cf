#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/reach/findings.hpp"
#include "fika/report/json_writer.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// How one gate went, in a sentence that holds no text of the user's.
struct GateVerdict {
    bool passed;
    std::string text;
};

std::vector<GateVerdict> gate_verdicts(const findings::Outcome& outcome, const reach::Tally& total);

/// `1 of these 2 is new`, or nothing if all are.
std::string doubt_about(const findings::Excess& excess);

/// A line for each gate that passed.
std::string passed_gates_text(const findings::Outcome& outcome, const reach::Tally& total, const Style& style);
/// For each that failed: why, the sites, and what to do.
std::string failed_gates_text(const findings::Outcome& outcome, const reach::Findings& findings, const Style& style);

/// Writes the key `gates` into an open object, if there are any.
void write_gates(JsonWriter& json, const findings::Outcome& outcome, const reach::Findings& findings);

}  // namespace fika::report
