#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fika {

/// Evidence that is missing or out of date. `Diagnostics` keeps the one list of them, and `gaps::Gaps` says which
/// answers each could change.
struct Gap {
    enum class Kind : std::uint8_t {
        unbuilt_module,         ///< It has sources but no classes.
        damaged_class,          ///< Of the project or its tests.
        stale_class,            ///< Its source was added, edited or deleted since the build.
        missing_library,        ///< A whole jar is absent or damaged.
        damaged_library_class,  ///< One class in a jar that is there.
        partial_class_path,
        stale_class_path,  ///< A build file was edited since it was recorded.
        missing_coverage,  ///< Code may have run although the data does not show it.
        stale_coverage,    ///< The data may show a run that the present tests do not make.
    };

    Kind kind;
    std::string code;      ///< Of its diagnostic.
    std::string location;  ///< The file or folder to name to the user.
    std::string cause;     ///< Begins in lower case, has no full stop, and holds no path of this machine.
    std::string remedy;    ///< Begins in upper case, and has no full stop.

    std::string module;                ///< Its name. Empty if the gap is of a library, or may be of any module.
    bool in_tests = false;             ///< It concerns only the module's tests.
    std::string library;               ///< The class path element, which tells the modules and scopes.
    std::vector<std::string> classes;  ///< Like `com/foo/Bar`. Empty if it concerns the whole module or library.

    bool operator==(const Gap&) const = default;
};

}  // namespace fika
