#pragma once

#include <map>
#include <vector>

#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/model/program/class.hpp"
#include "fika/support/base/files.hpp"

namespace fika::coverage {

/// A file that is appended to over several builds holds several versions of a class.
struct ClassVersion {
    std::uint64_t id;
    std::uint32_t probe_count;

    auto operator<=>(const ClassVersion&) const = default;
};

/// A bit for each probe.
using FiredProbes = std::map<ClassVersion, std::vector<std::uint8_t>>;

inline std::span<std::uint8_t> probes_of(FiredProbes& fired, const ClassVersion& version) {
    return fired.try_emplace(version, (version.probe_count + 7) / 8).first->second;
}

/// An `.exec` file, which is read anew for each question, since it can be larger than memory.
struct ExecFile {
    Path path;
    Buffer contents;
    program::ModuleId module;  ///< The innermost that it lies in.

    /// Throws InputError.
    void read(const ExecVisitor& visitor) const;
};

}  // namespace fika::coverage
