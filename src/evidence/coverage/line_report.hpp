#pragma once

#include "fika/evidence/coverage/line_data.hpp"
#include "format.hpp"

namespace fika::coverage {

using LineParser = std::vector<FileHits> (*)(std::string_view bytes);

/// Throws InputError.
std::unique_ptr<Reader> read_line_reports(std::span<const FoundFile> files, Reading& reading, LineParser parse);

template <LineParser Parse>
std::unique_ptr<Reader> read_lines_with(std::span<const FoundFile> files, Reading& reading) {
    return read_line_reports(files, reading, Parse);
}

}  // namespace fika::coverage
