#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fika/input/archive/jdk.hpp"
#include "fika/model/program/class.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/packages.hpp"

namespace fika::program {

struct ProgramInputs {
    std::vector<archive::ClassRoot> project;
    std::vector<archive::ClassRoot> dependencies;  ///< In class-path order: the first to hold a class wins.
    std::optional<archive::Jdk> jdk;
    PackageSet project_packages;  ///< If not empty, other classes in the project's roots are dependencies.
    PackageSet shaded_packages;   ///< Dependencies, although they lie in the project's roots.
};

struct Artifact {
    archive::ClassRoot root;
    bool holds_project = false;
};

/// Where a class would come from.
struct Provenance {
    Origin origin = Origin::missing;
    ArtifactId artifact;
    ArtifactId shadowed;  ///< A later artifact that holds a class of the same name.
};

/// All classes of one build. The project's are loaded and checked up front, and the rest on demand.
/// Every member is safe to call from many threads, and no answer depends on what was asked before.
class Program {
public:
    /// Throws InputError if the inputs hold no project class that can be read.
    Program(ProgramInputs inputs, const Context& context);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// The project's, in the order of their ids.
    [[nodiscard]] std::span<const Class* const> classes() const { return classes_; }
    [[nodiscard]] std::size_t method_count() const { return methods_.size(); }
    [[nodiscard]] const Class& operator[](ClassId id) const { return *classes_[id.index()]; }
    [[nodiscard]] const Method& operator[](MethodId id) const { return *methods_[id]; }
    [[nodiscard]] const Artifact& operator[](ArtifactId id) const { return artifacts_[id]; }
    [[nodiscard]] std::size_t artifact_count() const { return artifacts_.size(); }
    [[nodiscard]] bool has_jdk() const;

    /// Loads nothing.
    [[nodiscard]] const Class* find_in_project(std::string_view name) const;
    [[nodiscard]] Provenance provenance(std::string_view name) const;
    /// Whether the JDK has classes in `package`, which is like `java/util`.
    [[nodiscard]] bool jdk_has_package(std::string_view package) const;

    /// The project, then the JDK, then the dependencies. Null if missing, or unreadable, which is a diagnostic.
    /// Outside the project, call `classfile::check_method` before reading a method's code.
    [[nodiscard]] const Class* find(std::string_view name) const;

    [[nodiscard]] const Lineage& lineage(const Class& type) const;

    /// The names of the classes that dependencies supply, in class-path order.
    [[nodiscard]] std::vector<std::string_view> dependency_class_names() const;
    [[nodiscard]] std::size_t classes_loaded_on_demand() const;

private:
    class Libraries;

    void number_project();
    [[nodiscard]] std::span<const Class* const> direct_supertypes(const Class& type) const;
    [[nodiscard]] Lineage trace_lineage(const Class& type) const;

    IdVector<ArtifactId, Artifact> artifacts_;
    std::vector<std::unique_ptr<Class>> owned_;
    std::vector<const Class*> classes_;
    IdVector<MethodId, const Method*> methods_;
    HashMap<std::string_view, const Class*> by_name_;
    HashMap<std::string_view, ArtifactId> unreadable_;  ///< Still the project's: a call to one is no call site.
    std::unique_ptr<Libraries> libraries_;
};

}  // namespace fika::program
