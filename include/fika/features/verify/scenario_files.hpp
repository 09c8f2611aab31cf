#pragma once

#include "fika/execution/worker/compiler.hpp"

namespace fika::verify {

struct ScenarioFile {
    Path folder;                ///< As the user named it.
    worker::SourceFile source;  ///< Its path is relative to the folder.
    bool generated = false;     ///< `generate` numbers its names in its own way, so they name no record.
};

/// The Java files below the folders, by their relative paths. A file that two folders hold alike counts once.
/// Throws InputError for a folder that is missing, and if there is no file at all.
std::vector<ScenarioFile> read_scenarios(std::span<const std::string> folders, const Context& context);

}  // namespace fika::verify
