#pragma once

#include <map>
#include <string>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::classfile {

/// What a `module-info.class` declares (JVMS 4.7.25).
struct ModuleDescriptor {
    struct Requirement {
        std::string name;
        bool is_transitive = false;
        bool is_optional = false;
    };
    using Lists = std::map<std::string, std::vector<std::string>, std::less<>>;

    std::string name;
    bool is_open = false;
    std::vector<Requirement> requirements;
    Lists exports;    ///< By package, the modules that may use it. None stands for all.
    Lists opens;      ///< The same, for reflection on what is not public.
    Lists providers;  ///< By service.
};

/// Throws FormatError.
ModuleDescriptor read_module_descriptor(const ClassFile& file);

}  // namespace fika::classfile
