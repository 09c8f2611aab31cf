#pragma once

#include "codebase.hpp"

namespace fika::reduce {

/// Each once, in the order given. Throws InputError for a name that fits no file, several, or one without source.
std::vector<UnitId> find_named_files(const std::vector<std::string>& names, const Codebase& codebase);

Ranking read_ranking(const Path& file, const Codebase& codebase, const Context& context);

/// The `top` most suspicious of `named`, or of all files that have source if none is named. Throws InputError.
std::vector<UnitId> most_suspicious(const Ranking& ranking, std::size_t top, const std::vector<UnitId>& named,
                                    const Codebase& codebase, Diagnostics& diagnostics);

}  // namespace fika::reduce
