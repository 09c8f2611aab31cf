#pragma once

#include <optional>
#include <vector>

#include "fika/features/upgrade/versions.hpp"

namespace fika::upgrade {

/// Why code that links against the old version does not link against the new.
enum class BreakKind : std::uint8_t {
    class_removed,
    method_removed,
    field_removed,
    descriptor_changed,
    less_visible,
    now_static,
    no_longer_static,
    now_interface,
    now_class,
    now_final,
    now_sealed,
    now_abstract,
    unimplemented_method,
    conflicting_defaults,
    supertype_removed,
};

/// An instruction that fails, or a class whose declaration does. It points into the program before the upgrade,
/// unless it is in the new version itself.
struct BrokenUse {
    const program::Class* type;
    const program::Method* method = nullptr;
    std::optional<classfile::Offset> offset;
    /// The library's method that the instruction names, if it names one.
    std::optional<classfile::MemberRef> called;
    bool is_in_new_version = false;
};

struct Break {
    BreakKind kind;
    classfile::MemberRef subject;  ///< Only the owner, for a class.
    std::string_view supertype;    ///< The one that the subject lost.
    bool certain = true;           ///< False if a class that is not on the class path could mend it.
    std::vector<BrokenUse> uses;   ///< The project's first.
    std::vector<program::ModuleId> modules;
};

}  // namespace fika::upgrade
