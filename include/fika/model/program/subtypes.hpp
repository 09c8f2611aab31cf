#pragma once

#include <span>
#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::program {

/// Calls `visit` with `type` and each of its supertypes: the classes upwards, then the interfaces.
template <typename Visit>
void for_each_supertype(const Program& program, const Class& type, const Visit& visit) {
    const Lineage& lineage = program.lineage(type);
    for (const Class* supertype : lineage.classes) visit(*supertype);
    for (const Class* supertype : lineage.interfaces) visit(*supertype);
}

/// The class hierarchy, downwards. A supertype is known by its name, because that is how the JVM links to it: a class
/// implements whichever version of a library's interface is on the class path that it runs with.
class Subtypes {
public:
    /// Of the classes of all modules, each with the supertypes that its own module gives it.
    static Subtypes of_project(const Program& program, const Workers& workers);
    /// Of the concrete classes that the dependencies of one view supply. It loads them all.
    static Subtypes of_dependencies(const Program& view, const Workers& workers);

    void add(const Program& view, const Class& type);

    /// In the order in which they were added. A class is below itself, and below a supertype that is missing.
    [[nodiscard]] std::span<const Class* const> below(std::string_view name) const;

    /// For an index `of_project`: whether the code in `user` can be given an object of `type`. That takes a module, or
    /// the tests of one, whose class path has both, and in which no namesake hides `type`.
    [[nodiscard]] bool can_meet(ArtifactId user, const Class& type) const;

private:
    HashMap<std::string_view, std::vector<const Class*>> below_;
    IdVector<ArtifactId, std::vector<const Program*>> views_that_see_;
};

}  // namespace fika::program
