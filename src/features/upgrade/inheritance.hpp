#pragma once

#include <span>

#include "link_rules.hpp"

namespace fika::upgrade {

/// Adds a fault for each method of `type` that overrides a final one.
void check_overrides(const program::Program& program, const program::Class& type, LinkFaults& faults);

/// Adds a fault for each inherited method that a call on an object of `type` could not select (JVMS 5.4.6). For a
/// lambda, `type` is its interface, and `implemented` are its own methods.
void check_selection(const program::Program& program, const program::Class& type,
                     std::span<const program::Selector> implemented, LinkFaults& faults);

/// Whether `supertype` is sealed, and does not list `name`.
bool is_sealed_against(const program::Class& supertype, std::string_view name);

}  // namespace fika::upgrade
