#pragma once

#include <optional>
#include <vector>

#include "fika/reach/site.hpp"

namespace fika::library {

/// What is known about a method having run, weakest first.
enum class Evidence : std::uint8_t {
    no_path,
    reachable,      ///< A site leads to it, but none that is covered.
    site_executed,  ///< A covered site leads to it. The rest of the way is static.
    executed,       ///< A covered site calls it, and can call nothing else.
};

/// How control gets into a method from the step before.
enum class Link : std::uint8_t {
    call,            ///< A call with one possible target.
    initialisation,  ///< The first use of a class runs its initialiser.
    reflection,      ///< Reflection with constant names, or a service loader.
    dispatch,        ///< A virtual call, if the receiver is of a class that reached code creates.
    handed_in,       ///< A virtual call, if the project's callers pass in an object of this class.
    function,        ///< A lambda or method reference is made, and may be invoked.
    callback,        ///< An object is made, and the JDK may call this method on it.
    guess,           ///< Reflection with names that are not constant may pick this method.
};

/// Whether the method is entered whenever the step before gets as far as its instruction.
constexpr bool is_certain(Link link) {
    return link == Link::call || link == Link::initialisation || link == Link::reflection;
}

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
