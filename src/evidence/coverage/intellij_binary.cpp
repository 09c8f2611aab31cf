#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "line_report.hpp"

namespace fika::coverage {
namespace {

/// The `.ic` file of IntelliJ's agent, which Kover uses too.
class IcReader {
public:
    explicit IcReader(std::string_view bytes) : reader_(bytes) {}

    /// Below 192 in one byte. Else six bits in that, and seven in each that follows.
    std::uint32_t number() {
        constexpr std::uint32_t most_in_one = 192;
        std::uint32_t value = reader_.u8();
        if (value < most_in_one) return value;
        value -= most_in_one;
        for (unsigned shift = 6; shift < 32; shift += 7) {
            const std::uint32_t next = reader_.u8();
            value |= (next & 0x7FU) << shift;
            if (next < 0x80) return value;
        }
        throw FormatError("it has a number that is too long");
    }

    std::string_view text() {
        const std::uint8_t size = reader_.u8();
        return reader_.bytes(size == 0xFF ? reader_.u16() : size);
    }

    /// A line that was not hit has no branches here.
    LineHits hits() {
        LineHits line{number() > 0};
        if (!line.is_hit) return line;
        const auto add_branch = [&] {
            ++line.branches;
            line.branches_taken += number() > 0 ? 1U : 0U;
        };
        for (std::uint64_t sides = std::uint64_t{number()} * 2; sides > 0; --sides) add_branch();
        for (std::uint32_t switches = number(); switches > 0; --switches) {
            add_branch();
            for (std::uint32_t keys = number(); keys > 0; --keys) {
                number();
                add_branch();
            }
        }
        return line;
    }

private:
    BigEndianReader reader_;
};

/// It has no magic number, but starts with the names of its classes.
bool is_intellij_binary(const Buffer& contents) try {
    constexpr std::uint32_t sampled = 8;
    IcReader reader(contents.view());
    const std::uint32_t count = reader.number();
    for (std::uint32_t left = std::min(count, sampled); left > 0; --left) {
        const std::string_view name = reader.text();
        const auto fits = [](char byte) { return is_name_byte(byte) || contains(". -", {&byte, 1}); };
        if (name.empty() || !std::ranges::all_of(name, fits)) return false;
    }
    // Text can look like that, but has no zero.
    return count > 0 && contains(contents.view(), {"\0", 1}) && !contents.view().starts_with("PK");
} catch (const FormatError&) {
    return false;
}

}  // namespace

/// The names of methods are passed over: their descriptors are abridged, and Kotlin's are not those of the class.
std::vector<FileHits> parse_intellij_binary(std::string_view bytes) {
    IcReader reader(bytes);
    std::vector<std::string_view> names;
    for (std::uint32_t left = reader.number(); left > 0; --left) names.push_back(reader.text());
    std::vector<FileHits> files(names.size());
    for (FileHits& file : files) {
        const std::uint32_t index = reader.number();
        if (index >= names.size()) throw FormatError("it has a class without a name");
        file.classes = {replaced(names[index], '.', '/')};
        file.marking = Marking::at_start;
        for (std::uint32_t methods = reader.number(); methods > 0; --methods) {
            reader.text();
            for (std::uint32_t lines = reader.number(); lines > 0; --lines) {
                const classfile::Line line = reader.number();
                reader.text();  // The test that hit it.
                file.lines[line].add(reader.hits());
            }
        }
    }
    return files;
}

const Format intellij_binary{
    .extensions = {".ic"},
    .has_usual_name = [](std::string_view name) { return name == "test.ic"; },
    .recognises = is_intellij_binary,
    .read = read_lines_with<parse_intellij_binary>,
};

}  // namespace fika::coverage
