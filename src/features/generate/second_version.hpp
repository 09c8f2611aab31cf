#pragma once

#include <deque>

#include "fika/features/generate/differential.hpp"

namespace fika::generate {

/// What `--against` names, as it would stand on the class path of each module.
class SecondVersion {
public:
    /// Throws InputError if there are versions, and none replaces anything in any module.
    SecondVersion(std::span<const Version> versions, const Project& project);

    [[nodiscard]] bool changes(program::ModuleId module) const;
    /// With each version in place of the jars and folders whose classes it has. The libraries that it brings come
    /// first.
    [[nodiscard]] worker::ClassPath class_path_for(const Subject& subject) const;

private:
    const program::Program& program_;
    std::deque<program::Program> versions_;
};

}  // namespace fika::generate
