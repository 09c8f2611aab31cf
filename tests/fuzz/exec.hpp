#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "fika/base/error.hpp"
#include "fika/coverage/exec_format.hpp"

namespace fika::fuzz {

/// The merged probes of each class, read `step` bytes at a time. Throws FormatError for bad data; any other outcome
/// is a bug.
inline std::map<std::string, std::vector<std::uint8_t>> read_whole_exec(std::string_view bytes, std::size_t step) {
    std::map<std::string, std::vector<std::uint8_t>> probes;
    const auto on_class = [&](const coverage::ClassRecord& record) {
        std::vector<std::uint8_t>& fired = probes[std::string(record.name)];
        // A record may claim more probes than the input has bytes.
        fired.resize(std::max(fired.size(), std::min<std::size_t>((record.probe_count + 7) / 8, 100'000)));
        return std::span(fired);
    };
    const auto source = [&](std::span<char> into) {
        const std::size_t count = bytes.copy(into.data(), std::min(step, into.size()));
        bytes.remove_prefix(count);
        return count;
    };
    coverage::read_exec(source, {[](const coverage::Session&) {}, on_class});
    return probes;
}

}  // namespace fika::fuzz
