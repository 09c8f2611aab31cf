#pragma once

#include "fika/program/program.hpp"
#include "fika/reach/third_party.hpp"
#include "fika/workspace/build.hpp"
#include "options.hpp"

namespace fika::cli {

/// What the options name, together with what was found in the builds among them.
struct Inputs {
    program::ProgramInputs program;
    std::vector<Path> coverage;
    std::vector<Path> sources;
    std::vector<workspace::Build> builds;
};

Inputs open_inputs(const InputOptions& options, archive::Opener& opener, const Context& context);

reach::ThirdPartyRules read_third_party_rules(const InputOptions& options, const Limits& limits);

}  // namespace fika::cli
