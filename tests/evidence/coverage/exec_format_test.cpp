#include "fika/evidence/coverage/exec_format.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "fika/support/base/error.hpp"
#include "helpers/property.hpp"
#include "helpers/seeds.hpp"

namespace fika::coverage {
namespace {

using Probes = std::map<std::string, std::vector<std::uint8_t>>;

const std::string exec_header = "\x01\xC0\xC0\x10\x07";

std::string class_block(const std::string& name, const std::vector<std::uint8_t>& fired) {
    std::string block = '\x11' + std::string(9, '\0') + static_cast<char>(name.size()) + name;
    std::size_t count = fired.size() * 8;
    for (; count >= 0x80; count >>= 7U) block += static_cast<char>(count | 0x80U);
    return block + static_cast<char>(count) + std::string(fired.begin(), fired.end());
}

/// The merged probes of each class, read `step` bytes at a time.
Probes read_whole_exec(std::string_view bytes, std::size_t step) {
    Probes probes;
    const auto on_class = [&](const ClassRecord& record) {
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
    read_exec(source, {[](const Session&) {}, on_class});
    return probes;
}

std::optional<Probes> try_reading(std::string_view bytes, std::size_t step) {
    try {
        return read_whole_exec(bytes, step);
    } catch (const FormatError&) {
        return std::nullopt;
    }
}

TEST(ExecFormat, MergesRecordsOfJoinedFilesHoweverTheyArrive) {
    EXPECT_TRUE(test::holds(100, [](const std::vector<std::vector<std::uint8_t>>& records) {
        std::string bytes = exec_header;
        Probes expected;
        for (const std::vector<std::uint8_t>& fired : records) {
            const std::string name = "C" + std::to_string(test::any_below(4));
            bytes += class_block(name, fired) + (test::any_below(3) == 0 ? exec_header : "");
            std::vector<std::uint8_t>& merged = expected[name];
            merged.resize(std::max(merged.size(), fired.size()));
            for (std::size_t at = 0; at < fired.size(); ++at) merged[at] |= fired[at];
        }
        RC_ASSERT(try_reading(bytes, 1 + test::any_below(40)) == expected);
    }));
}

TEST(ExecFormat, DamagedDataIsReadOrRefusedAlikeInAnySteps) {
    const std::vector<std::string> originals = test::seed_contents("exec");
    EXPECT_TRUE(test::holds(500, [&] {
        const std::string bytes = test::damaged(originals);
        RC_ASSERT(try_reading(bytes, 1 + test::any_below(9)) == try_reading(bytes, SIZE_MAX));
    }));
}

TEST(ExecFormat, ReadsRecordsLargerThanItsWindow) {
    const std::vector<std::uint8_t> fired(90'000, 0x5A);
    const std::string bytes = exec_header + class_block("A", fired) + class_block("B", fired) + class_block("C", {1});
    EXPECT_EQ(try_reading(bytes, SIZE_MAX), (Probes{{"A", fired}, {"B", fired}, {"C", {1}}}));
}

TEST(ExecFormat, RefusesEveryCutWithinABlock) {
    const std::string bytes = exec_header + class_block("a/B", {1, 2, 3});
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_EQ(try_reading(bytes.substr(0, size), SIZE_MAX).has_value(), size == exec_header.size()) << size;
    }
}

}  // namespace
}  // namespace fika::coverage
