#pragma once

#include <map>
#include <span>

#include "fika/execution/worker/worker.hpp"

namespace fika::worker {

/// One call that the instrumenter in runtime/ is to add. Its class `Probe` says what each kind does.
struct Insertion {
    enum class Kind : std::uint8_t {
        method,
        line,
        branch,
        call,
        virtual_call,
        reflective_call,
        reflective_virtual_call,
    };

    Kind kind = Kind::method;
    classfile::Offset offset = 0;
    ProbeId probe;
};

/// What a method went without, because it would have been too large.
enum class Loss : std::uint8_t { all_but_sites, all };

/// Methods are named with their descriptors, like `run(I)V`.
struct ClassPlan {
    std::string_view bytes;
    std::map<std::string, std::vector<Insertion>> methods;
};

struct Rewritten {
    std::string bytes;    ///< Empty if the class could not be rewritten.
    std::string problem;  ///< Why not. Empty after an interrupt.
    std::map<std::string, Loss> losses;
};

/// One result for each plan.
std::vector<Rewritten> rewrite(Worker& worker, std::span<const ClassPlan> plans, bool guards);

}  // namespace fika::worker
