#pragma once

#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::reach {

/// One set of project classes with one list of libraries, which is what decides where the project's calls lead.
struct ClassPath {
    const program::Program* view;
    std::vector<program::ModuleId> modules;      ///< All that have this class path.
    std::vector<const program::Class*> classes;  ///< Of those modules and of the modules that they use, by id.
};

/// The distinct class paths of the modules, without what only their tests use.
std::vector<ClassPath> class_paths_of(const program::Program& program);

}  // namespace fika::reach
