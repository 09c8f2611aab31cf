#include <algorithm>
#include <cstdlib>
#include <vector>

#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/support/base/error.hpp"

namespace fika::coverage {
namespace {

/// All that `read(visitor)` finds, as one string.
template <typename Read>
std::string transcript(const Read& read) {
    std::string seen;
    std::vector<std::uint8_t> probes;
    const auto on_class = [&](const ClassRecord& record) {
        seen.append(probes.begin(), probes.end()).append(record.name).append(std::to_string(record.id));
        const bool skip = record.id % 4 == 0 || record.probe_count > UINT16_MAX;
        probes = std::vector<std::uint8_t>(skip ? 0 : (record.probe_count + 7) / 8);
        return std::span(probes);
    };
    try {
        read(ExecVisitor{[&](const Session& session) { seen += session.id; }, on_class});
    } catch (const FormatError&) {
        return "malformed";
    }
    return seen.append(probes.begin(), probes.end());
}

}  // namespace
}  // namespace fika::coverage

/// A stream must read the same in whatever pieces it arrives.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace fika::coverage;
    std::string_view rest(data, size);
    const ByteSource trickle = [&](std::span<char> out) {
        const std::size_t count = rest.copy(out.data(), std::min(out.size(), 1 + size % 7));
        rest.remove_prefix(count);
        return count;
    };
    const std::string whole = transcript([&](const ExecVisitor& visitor) { read_exec(rest, visitor); });
    if (transcript([&](const ExecVisitor& visitor) { read_exec(trickle, visitor); }) != whole) std::abort();
    return 0;
}
