#pragma once

#include "fika/model/program/class.hpp"

namespace fika::callgraph {

bool is_kotlin(const classfile::ClassFile& file);

/// Whether `method`, which a lambda factory of its own class is handed, is the body of a lambda rather than a
/// method that the source refers to by name.
bool is_lambda_body(const program::Method& method);

/// A bridge, an accessor or an access constructor: it only passes a call on, with no branch of its own.
bool is_forwarder(const program::Method& method);

/// Code that repeats what the source says elsewhere: the table behind a switch on an enum, and the method that
/// makes lambdas again when they are deserialised.
bool is_scaffolding(const program::Method& method);

}  // namespace fika::callgraph
