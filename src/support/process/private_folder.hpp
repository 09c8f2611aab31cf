#pragma once

#include <string>

#include "fika/support/base/files.hpp"
#include "fika/support/platform/system.hpp"

/// The system's part in a temporary folder.
namespace fika::process {

std::string process_id();

/// Its name is `start` and six letters. Empty, with `errno` set, if it cannot be made.
Path make_private_folder(const Path& start);

platform::Handle claim_folder(const Path& folder);
void release_folder(platform::Handle claim);

/// Calls `remove` if the folder is this user's, and no process claims it.
void if_abandoned(const Path& folder, void (*remove)(const Path&));

}  // namespace fika::process
