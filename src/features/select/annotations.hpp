#pragma once

#include <vector>

#include "fika/input/classfile/annotation.hpp"
#include "fika/model/program/program.hpp"

namespace fika::select {

using classfile::Annotation;
using Annotations = std::vector<Annotation>;

/// Those that are kept at run time. Throws InputError for a class of the project, in which one could mark a test.
Annotations annotations_of(const program::Class& owner, const classfile::Attributes& attributes);
inline Annotations annotations_of(const program::Class& type) { return annotations_of(type, type.file().attributes); }
inline Annotations annotations_of(const program::Method& method) {
    return annotations_of(*method.owner, method.info->attributes);
}

/// Adds those on their own classes, and so on, as JUnit and Spring compose them.
Annotations with_meta(const program::Program& program, Annotations annotations);

/// Null if there is none.
const Annotation* find_annotation(const Annotations& annotations, std::string_view type);

/// For compilers and readers. `name` is simple or like `java/lang/Override`.
bool is_inert_annotation(std::string_view name);

/// Whether the method has one that may make a framework call it, as opposed to one that wraps or documents calls.
bool is_called_by_annotation(const program::Method& method);

/// Those in the type of a field or in the parameters and result of a method, with their type arguments.
std::vector<std::string_view> classes_in_signature(const program::Class& owner, const classfile::Member& member);

/// The class and its supertypes, nearest first.
std::vector<const program::Class*> lineage_of(const program::Program& program, const program::Class& type);

}  // namespace fika::select
