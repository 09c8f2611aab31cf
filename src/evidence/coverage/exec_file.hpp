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

/// Where to merge the probes of this version. Nowhere if it claims more than any class has, since that takes memory.
std::span<std::uint8_t> probes_of(FiredProbes& fired, const ClassVersion& version);
void merge_probes(FiredProbes& into, const ClassVersion& version, std::span<const std::uint8_t> probes);

/// Whether a run was one of the present tests on the present code.
enum class Standing : std::uint8_t {
    current,
    doubtful,    ///< Some of it may still hold, and nothing tells which.
    superseded,  ///< It was not, and what is left of its tests has run again.
};

/// An `.exec` file, which is read anew for each question, since it can be larger than memory.
///
/// A *run* is a part of it: a JVM's session and the records after that, or several sessions that were merged.
struct ExecFile {
    using OnSession = std::function<void(std::size_t run, Session)>;
    using OnClass = std::function<std::span<std::uint8_t>(std::size_t run, const ClassRecord&)>;

    Path path;
    Buffer contents;
    program::ModuleId module;         ///< The innermost that it lies in.
    std::vector<Standing> standings;  ///< Of each run.

    /// Throws InputError.
    void read(const OnSession& on_session, const OnClass& on_class) const;
    /// A run that was appended while this program ran has not been judged.
    [[nodiscard]] Standing standing_of(std::size_t run) const {
        return run < standings.size() ? standings[run] : Standing::superseded;
    }
};

}  // namespace fika::coverage
