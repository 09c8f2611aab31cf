#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/classfile/class_file.hpp"
#include "fika/input/classfile/line_table.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/id.hpp"
#include "fika/support/base/lazy.hpp"
#include "fika/support/base/position_table.hpp"

namespace fika::program {

/// Project classes and methods are numbered in name order, so comparing ids compares names.
/// Classes that load on demand have no ids; their addresses identify them.
using ClassId = Id<struct ClassTag>;
using MethodId = Id<struct MethodTag>;
using ModuleId = Id<struct ModuleTag>;
using ArtifactId = Id<struct ArtifactTag>;

enum class Origin : std::uint8_t { project, test, dependency, platform, missing };

/// What a call and an override must agree on.
struct Selector {
    std::string_view name;
    std::string_view descriptor;

    auto operator<=>(const Selector&) const = default;
    [[nodiscard]] std::uint32_t hash() const {
        return static_cast<std::uint32_t>(hash_text(name, hash_text(descriptor)));
    }
};

struct SelectorHash {
    std::size_t operator()(const Selector& selector) const { return selector.hash(); }
};

class Class;

/// A loaded definition, as opposed to a `classfile::MemberRef`, which only names one.
struct Method {
    const Class* owner;
    const classfile::MethodInfo* info;
    MethodId id;
    std::uint32_t selector_hash;

    [[nodiscard]] std::string_view name() const { return info->name; }
    [[nodiscard]] std::string_view descriptor() const { return info->descriptor; }
    [[nodiscard]] Selector selector() const { return {info->name, info->descriptor}; }
    [[nodiscard]] classfile::Access access() const { return info->access; }
    [[nodiscard]] const classfile::Code& code() const { return info->code; }
    [[nodiscard]] classfile::MemberRef ref() const;
    [[nodiscard]] classfile::LineTable line_table() const;

    /// An instance method that subtypes inherit or override.
    [[nodiscard]] bool is_virtual() const {
        return !access().is_static() && !access().is_private() && !name().starts_with('<');
    }
};

/// One instruction of the project.
struct CodeLocation {
    MethodId method;
    classfile::Offset offset = 0;

    auto operator<=>(const CodeLocation&) const = default;
};

/// The supertypes of a class, as far as they can be loaded.
struct Lineage {
    std::vector<const Class*> classes;     ///< The class itself, then its superclasses upwards.
    std::vector<const Class*> interfaces;  ///< All that they implement, nearest first.
    std::string_view missing_superclass;   ///< Where `classes` breaks off, if it does.
    std::vector<std::string_view> missing_interfaces;

    [[nodiscard]] bool includes(const Class& type) const;
};

class Class {
public:
    Class(classfile::ClassFile file, Origin origin, ArtifactId artifact, ModuleId module = {});
    Class(const Class&) = delete;
    Class& operator=(const Class&) = delete;

    [[nodiscard]] const classfile::ClassFile& file() const { return file_; }
    [[nodiscard]] std::string_view name() const { return file_.name; }
    /// `com/foo`, or empty.
    [[nodiscard]] std::string_view package() const;
    [[nodiscard]] classfile::Access access() const { return file_.access; }
    [[nodiscard]] Origin origin() const { return origin_; }
    /// Whether it is among `Program::classes()`, as the tests are where they are analysed.
    [[nodiscard]] bool in_project() const { return static_cast<bool>(id_); }
    [[nodiscard]] bool is_test() const { return origin_ == Origin::test; }
    /// None for a class of a dependency or of the JDK.
    [[nodiscard]] ModuleId module() const { return module_; }
    /// None for a class of the JDK.
    [[nodiscard]] ArtifactId artifact() const { return artifact_; }
    [[nodiscard]] ClassId id() const { return id_; }

    /// Sorted by selector. `file().methods` has the order of the class file.
    [[nodiscard]] std::span<const Method> methods() const { return methods_; }
    /// Declared here, not inherited.
    [[nodiscard]] const Method* find_method(const Selector& selector) const {
        return find_method(selector, selector.hash());
    }
    /// For asking many classes about one selector.
    [[nodiscard]] const Method* find_method(const Selector& selector, std::uint32_t hash) const;
    [[nodiscard]] const classfile::FieldInfo* find_field(const Selector& selector) const;
    [[nodiscard]] const Method* class_initialiser() const { return find_method({"<clinit>", "()V"}); }

    /// `com/foo/Bar.java`. Without debug information, the file is taken to be named after the outermost class.
    [[nodiscard]] std::string source_path() const;

private:
    friend class Program;

    classfile::ClassFile file_;
    Origin origin_;
    ArtifactId artifact_;
    ModuleId module_;
    ClassId id_;
    std::vector<Method> methods_;
    PositionTable methods_by_selector_;
    /// The superclass, then the direct interfaces; null where one is missing. Both are kept for each view.
    LazyByKey<std::vector<const Class*>> supertypes_;
    LazyByKey<Lineage> lineage_;
};

inline bool is_dependency(const Class* type) { return type != nullptr && type->origin() == Origin::dependency; }

inline classfile::MemberRef Method::ref() const { return {owner->name(), info->name, info->descriptor}; }
inline classfile::LineTable Method::line_table() const { return {owner->file(), *info}; }

}  // namespace fika::program
