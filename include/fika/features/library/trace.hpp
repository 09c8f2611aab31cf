#pragma once

#include <optional>
#include <vector>

#include "fika/evidence/reach/site.hpp"

namespace fika::library {

/// What is known about a method having run, weakest first.
enum class Evidence : std::uint8_t {
    no_path,
    reachable,      ///< A site leads to it, but none that is covered.
    site_executed,  ///< A covered site leads to it. The rest of the way is static.
    executed,       ///< A covered site calls it, and can call nothing else.
};

/// How control gets into a method from the step before, in order of growing doubt.
enum class Link : std::uint8_t {
    call,            ///< A call with one possible target.
    reflection,      ///< A reflective call with constant names.
    initialisation,  ///< The first use of a class runs its initialiser.
    dispatch,        ///< A virtual call, if the receiver is of a class that reached code creates.
    function,        ///< A lambda or method reference is made, and may be invoked.
    look_up,         ///< Reflection or a service loader finds the method, and may invoke it.
    callback,        ///< An object is made, and this method may be called on it through a type of the JDK.
    guess,           ///< It takes reflection with computed names to pick a certain class.
    handed_in,       ///< It takes the project's callers to pass in an object of a certain class.
    missing,         ///< The method's class is not on the class path, so it may only inherit it.
};

/// Whether the method is entered whenever the step before gets as far as its instruction.
constexpr bool is_certain(Link link) { return link < Link::dispatch; }

/// A method of a dependency on a trace.
struct Hop {
    const program::Method* method;
    Link link;
    std::optional<classfile::Offset> leaves_at;  ///< The instruction that leads to the next hop, if one does.
};

/// The way from a call site to a method, which is the last hop.
struct Trace {
    reach::SiteId site;
    std::vector<Hop> hops;
};

}  // namespace fika::library
