#pragma once

#include "fika/execution/worker/site_calls.hpp"
#include "fika/model/callgraph/call_graph.hpp"
#include "scenario_classes.hpp"

namespace fika::proof {

/// Says whether a test came to a site by way of an entry point. Safe to use from many threads.
class EntryRule {
public:
    EntryRule(const program::Program& program, const Context& context) : program_(program), context_(context) {}

    /// Nothing if it did. Otherwise how it came in, for people. `entered` is sorted, and holds all the methods of
    /// the project that ran during the test.
    [[nodiscard]] std::optional<std::string> objection(const worker::SiteCall& call, const worker::Site& site,
                                                       const ScenarioClasses& scenario,
                                                       std::span<const program::MethodId> entered) const;

private:
    using Methods = std::vector<const program::Method*>;

    [[nodiscard]] bool takes_callback(const ScenarioClasses& scenario, const program::Method& callback,
                                      bool has_own_entry) const;
    [[nodiscard]] Methods candidates(const worker::StackFrame& frame) const;
    [[nodiscard]] Methods leading_to(const Methods& methods) const;
    [[nodiscard]] std::string name_of(const program::Method& method) const;

    const program::Program& program_;
    const Context& context_;
    Lazy<std::unique_ptr<callgraph::CallGraph>> graph_;
};

}  // namespace fika::proof
