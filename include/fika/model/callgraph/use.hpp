#pragma once

#include "fika/model/callgraph/reference.hpp"
#include "fika/model/program/class.hpp"

namespace fika::callgraph {

/// Methods that share their callers: those that one virtual call can select, or the callbacks of one class.
/// With n callers and m members, a group takes n + m edges where pairs would take n × m.
using GroupId = Id<struct GroupTag>;

/// A member or class that project code names, resolved once for all its uses in a class.
struct Symbol {
    classfile::MemberRef named;
    /// The class that declares it, or the missing one that would have to. Empty if it cannot be linked.
    std::string_view declarer;
    const program::Method* method = nullptr;           ///< Null for a field, and where the declarer is missing.
    bool is_constant = false;                          ///< A field whose value compilers copy.
    const program::Class* project_declarer = nullptr;  ///< The declarer, if that is in the project.
    GroupId targets;  ///< What a virtual call can select in the project. None if no override can change that.
};

/// One use of a symbol. A use inside an accessor or bridge stands at each call of that.
struct Use {
    program::CodeLocation at;
    Operation operation;
    Means means;
    const Symbol* symbol;
};

}  // namespace fika::callgraph
