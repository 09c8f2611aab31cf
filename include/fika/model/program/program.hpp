#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fika/model/program/inputs.hpp"
#include "fika/model/program/module.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/hash_map.hpp"

namespace fika::program {

/// Where a class would come from.
struct Provenance {
    Origin origin = Origin::missing;
    ArtifactId artifact;
    ArtifactId shadowed;  ///< A later artifact on the same class path that holds a class of the same name.
};

/// The classes of one build, as one class path sees them. The project's are loaded and checked up front, and the rest
/// on demand.
///
/// A name means nothing without a class path, since two modules can each have a class of that name, or another version
/// of a library. So `from` gives a view for each module, and all views share their classes and ids. The constructor
/// makes the view of the whole build, in which the first module to have a name wins. Look up there only the names that
/// a user typed, and every name in code `from` the class that holds it.
///
/// Every member is safe to call from many threads, and no answer depends on what was asked before.
class Program {
public:
    /// Throws InputError if the inputs hold no project class that can be read.
    Program(const ProgramInputs& inputs, const Context& context);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// Those of all modules, in the order of their ids: by name, then by module.
    [[nodiscard]] std::span<const Class* const> classes() const { return tables_->classes; }
    [[nodiscard]] std::size_t method_count() const { return tables_->methods.size(); }
    [[nodiscard]] std::size_t artifact_count() const { return tables_->artifacts.size(); }
    [[nodiscard]] std::size_t module_count() const { return tables_->modules.size(); }
    [[nodiscard]] const Class& operator[](ClassId id) const { return *tables_->classes[id.index()]; }
    [[nodiscard]] const Method& operator[](MethodId id) const { return *tables_->methods[id]; }
    [[nodiscard]] const Artifact& operator[](ArtifactId id) const { return tables_->artifacts[id]; }
    [[nodiscard]] const Module& operator[](ModuleId id) const { return tables_->modules[id]; }
    [[nodiscard]] bool has_jdk() const;
    /// Whether the JDK has classes in `package`, which is like `java/util`.
    [[nodiscard]] bool jdk_has_package(std::string_view package) const;
    [[nodiscard]] std::size_t classes_loaded_on_demand() const;

    /// What the module's own code sees: itself, then all that it depends on outside the scope `test`.
    [[nodiscard]] const Program& from(ModuleId module) const;
    /// What its tests see.
    [[nodiscard]] const Program& from_tests_of(ModuleId module) const;
    /// What the code of `type` sees. A library has no class path of its own, so for its classes that is this view.
    [[nodiscard]] const Program& from(const Class& type) const;

    /// The jars and folders of this view, in the order in which names are looked up.
    [[nodiscard]] std::span<const ArtifactId> class_path() const { return class_path_; }
    [[nodiscard]] bool sees(ArtifactId artifact) const { return ranks_[artifact] != unseen; }
    /// Whether the name of `type` means `type` in this view.
    [[nodiscard]] bool sees(const Class& type) const { return find(type.name()) == &type; }

    /// Among `classes()`. Loads nothing.
    [[nodiscard]] const Class* find_in_project(std::string_view name) const;
    /// All of `classes()` that have this name, whichever module sees them.
    [[nodiscard]] std::span<const Class* const> namesakes(std::string_view name) const;
    [[nodiscard]] Provenance provenance(std::string_view name) const;

    /// The project, then the JDK, then the rest of the class path. Null if missing, or unreadable, which is a
    /// diagnostic. Outside `classes()`, call `classfile::check_method` before reading a method's code.
    [[nodiscard]] const Class* find(std::string_view name) const;

    /// The view of the whole build gives a project class the supertypes that its own module does.
    [[nodiscard]] const Lineage& lineage(const Class& type) const;

    /// The names of the classes that this view's dependencies supply.
    [[nodiscard]] std::vector<std::string_view> dependency_class_names() const;

private:
    class Libraries;
    class Store;

    static constexpr std::uint32_t unseen = UINT32_MAX;
    /// The place of each artifact on one class path.
    using Ranks = IdVector<ArtifactId, std::uint32_t>;

    struct Tables {
        IdVector<ModuleId, Module> modules;
        IdVector<ArtifactId, Artifact> artifacts;
        std::vector<const Class*> classes;
        IdVector<MethodId, const Method*> methods;
    };

    Program(const Store& store, std::span<const ArtifactId> class_path);
    void look_through(std::span<const ArtifactId> class_path);
    [[nodiscard]] const void* cache_key(const Class& type) const;
    [[nodiscard]] std::span<const Class* const> direct_supertypes(const Class& type) const;
    [[nodiscard]] Lineage trace_lineage(const Class& type) const;

    std::unique_ptr<Store> owned_store_;  ///< Only in the view of the whole build.
    const Store* store_;
    const Tables* tables_;
    std::vector<ArtifactId> class_path_;
    Ranks ranks_;
};

}  // namespace fika::program
