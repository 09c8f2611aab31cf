#pragma once

#include <cstdint>
#include <optional>

#include "fika/model/program/class.hpp"

namespace fika::upgrade {

/// The `serialVersionUID` that a class declares, or else the one that the JDK computes for it (Java Object
/// Serialization Specification, 4.6). Nothing if its initialiser computes it. Throws FormatError.
std::optional<std::uint64_t> serial_version_of(const program::Class& type);

}  // namespace fika::upgrade
