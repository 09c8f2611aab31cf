#pragma once

#include "format.hpp"

namespace fika::coverage {

/// Adds what reports say of each instruction of a method of the project to `by_probes`, which may be empty.
MethodTrace trace_by_reports(const program::Method& method, std::vector<Trace> by_probes,
                             std::span<const std::unique_ptr<Reader>> readers);

}  // namespace fika::coverage
