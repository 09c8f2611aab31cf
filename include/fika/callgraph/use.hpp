#pragma once

#include "fika/callgraph/reference.hpp"
#include "fika/program/class.hpp"

namespace fika::callgraph {

/// A member or class that project code names, resolved once for all its uses in a class.
struct Symbol {
    classfile::MemberRef named;
    /// The class that declares it, or the missing one that would have to. Empty if it cannot be linked.
    std::string_view declarer;
    const program::Method* method = nullptr;  ///< Null for a field, and where the declarer is missing.
    bool is_constant = false;                 ///< A field whose value compilers copy.
};

/// One use of a symbol. A use inside an accessor or bridge stands at each call of that.
struct Use {
    program::CodeLocation at;
    Operation operation;
    Means means;
    const Symbol* symbol;
};

}  // namespace fika::callgraph
