#pragma once

#include <string>
#include <vector>

#include "fika/model/callgraph/reference.hpp"
#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// A reflective operation whose target the bytecode makes certain.
struct ReflectiveUse {
    const program::Method* method;
    classfile::Offset offset;
    Operation operation;
    Means means;
    std::string owner;
    std::string name;  ///< `<clinit>` where `Class.forName` initialises the owner.
    std::string descriptor;
};

/// A reflective call whose target is not certain: a blind spot of the call graph.
struct UnresolvedReflection {
    const program::Method* method;
    classfile::Offset offset;
    classfile::MemberRef api;
};

struct Reflection {
    std::vector<ReflectiveUse> uses;
    std::vector<UnresolvedReflection> unresolved;
};

/// The providers that the `META-INF/services` files of a program name.
class Services {
public:
    Services(const program::Program& program, const Context& context) : program_(program), context_(context) {}

    /// The class names that the code in `user` can load, on any class path that has it. Without a `user`, those on the
    /// class path of the program. Safe to call from many threads.
    [[nodiscard]] std::vector<std::string> providers(std::string_view service, program::ArtifactId user = {}) const;

private:
    struct File {
        program::ArtifactId artifact;
        const archive::Entry* entry;
    };
    using Files = HashMap<std::string_view, std::vector<File>>;

    [[nodiscard]] Files list_files() const;
    [[nodiscard]] bool is_visible(program::ArtifactId holder, program::ArtifactId user) const;

    const program::Program& program_;
    const Context& context_;
    Lazy<Files> files_;
};

/// Whether a call of `method` starts or carries out reflection. A class with no such call needs no `follow_reflection`.
bool is_reflective(const classfile::MemberRef& method);

/// Follows constants through the locals and the fields of one class, whose methods must have been checked.
Reflection follow_reflection(const program::Program& program, const program::Class& type, const Services& services);

}  // namespace fika::callgraph
