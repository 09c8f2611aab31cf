#pragma once

#include <cstdint>

namespace fika::callgraph {

/// How one method leads to another, and which instruction stands for that.
enum class EdgeKind : std::uint8_t {
    direct,          ///< A call with one possible target.
    dispatch,        ///< A call whose target depends on the receiver's class.
    reference,       ///< A method reference, at its `invokedynamic`.
    callback,        ///< The `new` of a class, to a method that code outside the project may call on the object.
    static_field,    ///< The use of a static field, to its class's initialiser.
    initialisation,  ///< A constructor or static method, to its class's initialiser. No instruction stands for it.
    reflective,      ///< A reflective call whose target the bytecode makes certain.
};

/// Whether taking the edge depends on more than the caller's own control flow.
constexpr bool is_dynamic(EdgeKind kind) {
    return kind != EdgeKind::direct && kind != EdgeKind::static_field && kind != EdgeKind::initialisation;
}

}  // namespace fika::callgraph
