#pragma once

#include "class_editor.hpp"
#include "fika/execution/worker/probes.hpp"

namespace fika::worker {

/// What the worker has to check at one instruction of a site, or why that cannot be watched.
SiteCheck check_for(const program::Program& program, const Site& site, program::CodeLocation at);

/// Adds the probe of a site that is watched.
void add_site_probe(ClassEditor& editor, const classfile::MethodInfo& method, classfile::Offset offset,
                    const SiteCheck& check, ProbeId probe, CodeEdits& edits);

}  // namespace fika::worker
