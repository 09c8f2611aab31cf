#pragma once

#include <string>

#include "fika/input/archive/container.hpp"
#include "fika/input/classfile/class_file.hpp"

namespace fika::program {

/// Whether JaCoCo has written its probes into the class file, as Maven's `jacoco:instrument` does.
bool is_instrumented(const classfile::ClassFile& file);

/// The class that it was made from, which Maven keeps near `container`. Throws InputError if that is not there.
classfile::ClassFile original_of(const classfile::ClassFile& instrumented, const archive::Container& container,
                                 const Limits& limits);

}  // namespace fika::program
