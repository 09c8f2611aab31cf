#pragma once

#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// Whose methods are asked for. All other code is outside, and calls them without an instruction that names them.
enum class Side : std::uint8_t { project, dependencies };

/// The reasons for which outside code may call a method. Overriding a method of the other side always counts.
struct CallbackRules {
    bool overrides_jdk = true;
    bool may_override_missing = true;  ///< A supertype that is missing could declare any visible method.
    bool found_by_name = true;         ///< The hooks of serialisation, and an enum's `values`.
};

/// The methods of one side that outside code can call on an object of `type`, nearest class first. An override is
/// given as the JVM selects it, so it may be abstract or a bridge.
std::vector<const program::Method*> callbacks_of(const program::Program& program, const program::Class& type, Side side,
                                                 CallbackRules rules = {});

}  // namespace fika::callgraph
