#pragma once

#include "fika/model/program/program.hpp"

namespace fika::program {

/// The innermost module whose folder holds the file. None if there is none, as without a build.
ModuleId module_holding(const Program& program, const Path& file);

/// Whether the main code of another module has a class of the same name.
bool has_namesake(const Program& program, const Class& type);

/// The name of the class's module if that is needed to tell it from a namesake, else nothing.
inline std::string_view qualifier_of(const Program& program, const Class& type) {
    return has_namesake(program, type) ? program[type.module()].name : std::string_view();
}

}  // namespace fika::program
