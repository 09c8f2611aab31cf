#pragma once

#include <span>

#include "class_editor.hpp"
#include "fika/execution/worker/probes.hpp"

namespace fika::worker {

/// The method, branch and line probes that the plan gives a method. The probes of one branch follow each other: the
/// jump and then the way on, or a switch's default and then its other targets.
std::vector<Probe> list_probes(const program::Method& method, const ProbePlan& plan);

/// Adds the code for the probes that `list_probes` gave, which are numbered from `first`.
void add_probes(ClassEditor& editor, const classfile::MethodInfo& method, std::span<const Probe> probes, ProbeId first,
                CodeEdits& edits);

/// An entry of `Instrumented::switch_keys` for each switch among these probes.
std::vector<std::vector<std::int32_t>> switch_keys_of(const classfile::MethodInfo& method,
                                                      std::span<const Probe> probes, ProbeId first);

void add_guards(ClassEditor& editor, const classfile::MethodInfo& method, CodeEdits& edits);

}  // namespace fika::worker
