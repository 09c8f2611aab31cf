#pragma once

#include <vector>

#include "fika/model/callgraph/reflection.hpp"

namespace fika::library {

/// A reference in reached code, the project's or a dependency's, that does not resolve.
struct BrokenReference {
    const program::Method* method;
    classfile::Offset offset;
    classfile::MemberRef target;  ///< Only the owner, for a `new`.
    /// The class that is not on the class path. Empty if all classes are there, but the member is not.
    std::string_view missing_class;
};

/// A call in the project that makes the JDK load a class of a dependency, as `DriverManager` does a driver. It is no
/// call site, so no trace can start there.
struct JdkService {
    const program::Method* method;
    classfile::Offset offset;
    std::string_view provider;
};

/// A method of a dependency that no site leads to, but that the JDK or the JVM may run because of this place.
struct JdkEntry {
    const program::Method* method;
    classfile::Offset offset;
    const program::Method* target;
};

/// The places in reached code past which calls cannot be followed. Each list is in order of class and method.
struct BlindSpots {
    std::vector<callgraph::UnresolvedReflection> reflection;
    std::vector<BrokenReference> broken_references;
    std::vector<JdkService> jdk_services;
    std::vector<JdkEntry> jdk_entries;
    std::vector<const program::Method*> native_methods;
    std::vector<const program::Method*> unreadable_methods;
    bool no_class_path = false;
    bool no_jdk = false;  ///< Without it, what the JDK calls back is unknown.

    [[nodiscard]] bool empty() const;
};

}  // namespace fika::library
