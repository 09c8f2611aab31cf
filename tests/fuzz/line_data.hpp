#pragma once

#include <cstdlib>

#include "fika/evidence/coverage/line_data.hpp"
#include "fika/support/base/error.hpp"

namespace fika::test {

/// Any bytes are either refused, or give records whose paths have one kind of separator.
template <typename Parse>
void parse_lines(const Parse& parse, std::string_view bytes) {
    try {
        for (const coverage::FileHits& file : parse(bytes)) {
            if (file.path.find('\\') != std::string::npos) std::abort();
        }
    } catch (const FormatError&) {
        return;
    }
}

}  // namespace fika::test
