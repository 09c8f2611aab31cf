// A CRC with the polynomial x^64 + x^4 + x^3 + x + 1, bits reflected, starting from zero.

#include "fika/input/classfile/class_id.hpp"

#include "fika/support/base/byte_reader.hpp"

namespace fika::classfile {
namespace {

/// The polynomial is so sparse that a whole word takes six shifts and no table: x^64 is x^4 + x^3 + x + 1, and so is
/// each of the four bits that multiplying by that pushes out.
constexpr std::uint64_t times_x64(std::uint64_t word) {
    word ^= word << 63U ^ word << 61U ^ word << 60U;
    return word ^ word >> 1U ^ word >> 3U ^ word >> 4U;
}

constexpr std::uint64_t add_byte(std::uint64_t sum, char byte) {
    sum ^= static_cast<std::uint8_t>(byte);
    return sum >> 8U ^ times_x64(sum << 56U);
}

}  // namespace

std::uint64_t class_id(std::string_view class_bytes) {
    // JaCoCo once read Java 9 classes by relabelling them as Java 8, and kept the ids that this gave.
    constexpr std::uint64_t java_9 = 53;
    constexpr std::uint64_t java_8 = 52;
    std::uint64_t sum = 0;
    if (class_bytes.size() >= 8 && BigEndianReader(class_bytes, 6).u16() == java_9) sum = (java_9 ^ java_8) << 56U;

    for (; class_bytes.size() >= 8; class_bytes.remove_prefix(8)) {
        sum = times_x64(sum ^ load<std::uint64_t, std::endian::little>(class_bytes.data()));
    }
    for (const char byte : class_bytes) sum = add_byte(sum, byte);
    return sum;
}

}  // namespace fika::classfile
