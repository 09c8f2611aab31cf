#include "exec_file.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/file.hpp"

namespace fika::coverage {
namespace {

/// Reads rather than maps, since every page touched would count as this process's memory. A pipe was read already.
void stream_exec(const Path& path, const Buffer& contents, const ExecVisitor& visitor) try {
    if (!is_file(path)) return read_exec(contents.view(), visitor);
    const platform::InputFile file(path);
    read_exec([&](std::span<char> into) { return file.read_some(into.data(), into.size()); }, visitor);
} catch (const std::filesystem::filesystem_error& error) {
    throw InputError(path, system_message(error.code()), "Check that the file can be read");
}

}  // namespace

std::span<std::uint8_t> probes_of(FiredProbes& fired, const ClassVersion& version) {
    // A method has at most 65,535 bytes of code, and no real class comes near this.
    constexpr std::uint32_t most_probes = 1U << 22U;
    const ClassVersion kept = version.probe_count <= most_probes ? version : ClassVersion{version.id, 0};
    return fired.try_emplace(kept, (kept.probe_count + 7) / 8).first->second;
}

void merge_probes(FiredProbes& into, const ClassVersion& version, std::span<const std::uint8_t> probes) {
    const std::span<std::uint8_t> merged = probes_of(into, version);
    std::ranges::transform(merged, probes, merged.begin(), std::bit_or<std::uint8_t>());
}

void ExecFile::read(const OnSession& on_session, const OnClass& on_class) const {
    std::size_t run = 0;
    bool has_records = false;
    const ExecVisitor visitor{[&](Session session) {
                                  if (std::exchange(has_records, false)) ++run;
                                  on_session(run, std::move(session));
                              },
                              [&](const ClassRecord& record) {
                                  has_records = true;
                                  return on_class(run, record);
                              }};
    try {
        stream_exec(path, contents, visitor);
    } catch (const FormatError& error) {
        throw InputError(path, error.what(),
                         "Delete it and run the tests again, to their end, with JaCoCo 0.7.5 or later");
    }
}

}  // namespace fika::coverage
