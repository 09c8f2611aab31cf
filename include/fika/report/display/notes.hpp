#pragma once

#include <string>

namespace fika::report {

/// What a run read or wrote.
struct Note {
    std::string subject;  ///< A label, or a file's path.
    std::string text;
};

}  // namespace fika::report
