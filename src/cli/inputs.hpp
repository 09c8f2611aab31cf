#pragma once

#include "fika/evidence/findings/exclusion.hpp"
#include "fika/evidence/reach/third_party.hpp"
#include "fika/input/recording/recording.hpp"
#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"
#include "needs.hpp"
#include "options.hpp"

namespace fika::cli {

/// What the options name, together with what was found in the builds among them.
struct Inputs {
    program::ProgramInputs program;
    std::vector<Path> coverage;  ///< JaCoCo's data.
    std::shared_ptr<const recording::Recording> recording;
    std::vector<Path> sources;
    std::vector<workspace::Build> builds;

    [[nodiscard]] bool has_coverage() const { return recording || !coverage.empty(); }
};

Inputs open_inputs(const InputOptions& options, archive::Opener& opener, const Context& context);

void add_class_path_gaps(const InputOptions& options, const Inputs& inputs, const Needs& needs,
                         const program::Program& program, Diagnostics& diagnostics);

reach::ThirdPartyRules read_third_party_rules(const InputOptions& options, const Limits& limits);

findings::ExclusionRules read_exclusion_rules(const InputOptions& options, const Inputs& inputs, const Limits& limits);

}  // namespace fika::cli
