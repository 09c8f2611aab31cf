#pragma once

#include "worker_pool.hpp"

namespace fika::reduce {

/// What the failing run did.
struct Evidence {
    worker::Failure failure;    ///< Only its relevant part.
    std::vector<CodeLine> ran;  ///< Sorted.
    std::vector<CodeLine> traced;
    Heuristic heuristic = Heuristic::without_lines;
};

/// For each of the units that are to be reduced. The results refer to `codebase`.
std::vector<Facts> gather_facts(const Codebase& codebase, std::span<const UnitId> units, const Evidence& evidence);

/// For `Facts::declarations`.
std::vector<Declaration> find_declarations(const Codebase& codebase, std::span<const UnitId> units, UnitId unit);

}  // namespace fika::reduce
