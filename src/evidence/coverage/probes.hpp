#pragma once

#include <optional>
#include <span>
#include <vector>

#include "exec_file.hpp"
#include "fika/evidence/coverage/unseen.hpp"
#include "fika/evidence/coverage/verdict.hpp"

namespace fika::coverage {

/// Where JaCoCo's probes stand in a method.
///
/// A probe is a flag on an edge of the control-flow graph. There is one before each return and throw, on each edge
/// into an instruction that has several ways in, and on the way into each line that holds a call. The other edges
/// form a forest, so a probe that fired proves that the instruction before it ran, and all of that one's ancestors.
struct ProbeForest {
    static constexpr dataflow::Index root = UINT32_MAX;

    std::vector<dataflow::Index> parent;  ///< For each instruction, its only way in if that has no probe, else `root`.
    std::vector<dataflow::Index> probes;  ///< For each probe, in JaCoCo's order, the instruction that it follows.
    std::vector<dataflow::Index> next;    ///< Likewise, the one that it leads to. `root` at a return or throw.
};

/// Whether line number 0 starts a line. Only in JaCoCo 0.8.9 and 0.8.10 does it.
enum class LineZero : std::uint8_t { ignored, counted };

/// JaCoCo inlines subroutines before it places probes, so `place_probes` does not apply to a method that has any.
bool has_subroutines(const dataflow::Body& body);

ProbeForest place_probes(const dataflow::Body& body, LineZero line_zero = LineZero::ignored);

/// Whether each instruction ran: by the method's position in the class file, then by offset.
using ClassRun = std::vector<std::vector<Trace>>;

inline std::size_t position_of(const program::Method& method) {
    return static_cast<std::size_t>(method.info - method.owner->file().methods.data());
}

/// Nothing if JaCoCo would not give the class `probe_count` probes. `fired` has a bit for each.
std::optional<ClassRun> replay_probes(const classfile::ClassFile& file, std::uint32_t probe_count,
                                      std::span<const std::uint8_t> fired);

/// Of the class as it is. Nothing if `fired` has only other versions, or the class's code cannot be read.
std::optional<ClassRun> replay_version(const program::Class& type, const FiredProbes& fired);

/// Classes outside `Program::classes()` are not checked as they load.
bool is_well_formed(const program::Class& type);

/// Whether an instruction that no probe proves can have begun all the same, since it or a later one can throw before
/// the next probe.
bool may_have_begun_unseen(const dataflow::Body& body, dataflow::Index instruction, const MethodTrace& trace);

}  // namespace fika::coverage
