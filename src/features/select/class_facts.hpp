#pragma once

#include <vector>

#include "fika/model/frameworks/annotations.hpp"

namespace fika::select {

using frameworks::Annotation;
using frameworks::Annotations;
using frameworks::annotations_of;
using frameworks::Meaning;

/// The classes in the type of a field or in the parameters and result of a method, with their type arguments.
std::vector<std::string_view> classes_in_signature(const program::Class& owner, const classfile::Member& member);

/// `com/foo/Bar` for `com/foo/Bar$Inner`.
inline std::string_view top_level_name(const program::Class& type) {
    return type.name().substr(0, type.name().find('$'));
}

/// The class and its supertypes, nearest first.
std::vector<const program::Class*> lineage_of(const program::Program& program, const program::Class& type);

}  // namespace fika::select
