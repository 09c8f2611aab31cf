#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fika/evidence/coverage/verdict.hpp"
#include "fika/input/classfile/class_file.hpp"

namespace fika::coverage {

/// Whether each instruction ran: by the method's position in the class file, then by offset.
using ClassRun = std::vector<std::vector<Verdict>>;

/// Nothing if JaCoCo would not give the class `probe_count` probes. `fired` has a bit for each.
std::optional<ClassRun> replay_probes(const classfile::ClassFile& file, std::uint32_t probe_count,
                                      std::span<const std::uint8_t> fired);

}  // namespace fika::coverage
