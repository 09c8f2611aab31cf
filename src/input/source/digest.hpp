#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/source/focus.hpp"

namespace fika::source {

/// A Java file cut down to what is in focus, for the parser to read in its place. It is still Java, but has no
/// comments, layout, imports or contents of literals, and annotations only where they begin a declaration.
struct Digest {
    std::string text;
    /// For each byte of `text`, where in the file it came from.
    std::vector<std::uint32_t> origins;
    /// From where a documented declaration starts in the file, to where its comment does.
    HashMap<std::uint32_t, std::uint32_t> documentation;
};

Digest make_digest(std::string_view text, const Focus& focus);

}  // namespace fika::source
