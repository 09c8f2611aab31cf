#pragma once

#include <functional>

#include "command.hpp"
#include "fika/model/program/inputs.hpp"

namespace fika::cli {

class Session;

/// Which packages outside the project and the JDK have call sites.
enum class ThirdParty {
    unless_ignored,
    mapped,  ///< Only those of the package map, as in the original Fika.
    all,     ///< Also ignored ones, since a path through them is still a path.
};

/// When a missing class path is worth a warning.
enum class ClassPathNeed {
    always,
    of_calls,  ///< Not for a module without tests, unless it lacks a class that the module uses.
    of_builds,
    none,
    resolved_anew,  ///< Nor is one that is out of date, since the command has the build tool resolve it.
};

/// The sites that a change adds or affects.
struct AffectedSites {
    std::vector<bool> is_affected;  ///< For each of `Session::all_sites`.
    std::string range;              ///< `from 1a2b to the work tree`.
};

/// What a command needs of its session. It is fixed at the start, so the stages can be asked for in any order.
struct Needs {
    ThirdParty third_party = ThirdParty::unless_ignored;
    ClassPathNeed class_path = ClassPathNeed::always;
    bool coverage = true;   ///< Whether missing coverage data is worth a warning.
    bool excludes = false;  ///< Whether `Session::sites` lacks those of excluded classes.

    bool analyses_tests = false;  ///< See `ProgramInputs`.
    Flag::List test_classes;      ///< Folders and jars of tests, besides those of the builds.
    /// Gives the program other inputs than the user's. It may ask for no later stage than `inputs`.
    std::function<program::ProgramInputs(Session&, program::ProgramInputs)> program;
    /// Leaves only some sites in `Session::sites`. It may ask for `all_sites`, `routes` and the stages before them.
    std::function<AffectedSites(Session&)> change;
};

}  // namespace fika::cli
