#pragma once

#include "fika/input/source/flaws.hpp"
#include "node_list.hpp"

/// The rules behind `find_flaws`. Each adds a flaw only where it is sure, and takes a tree without errors.
namespace fika::source {

/// Missing returns, unreachable statements, and variables that are never assigned (JLS 14.22 and 16).
void add_flow_flaws(const NodeList& list, std::vector<Flaw>& flaws);

/// Simple names, and calls by their number of arguments, that nothing in the file declares.
void add_name_flaws(const NodeList& list, std::vector<Flaw>& flaws);

}  // namespace fika::source
