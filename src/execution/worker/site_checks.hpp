#pragma once

#include "rewrite.hpp"

namespace fika::worker {

/// What the worker has to check at one instruction of a site, or why that cannot be watched.
SiteCheck check_for(const program::Program& program, const Site& site, program::CodeLocation at);

/// The probe that lets the worker make that check.
Insertion::Kind insertion_for(const program::Method& method, classfile::Offset offset, const SiteCheck& check);

}  // namespace fika::worker
