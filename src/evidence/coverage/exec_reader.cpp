#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/input/classfile/constant_pool.hpp"
#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"

namespace fika::coverage {
namespace {

enum class ExecBlock : std::uint8_t { header = 0x01, session = 0x10, probes = 0x11 };

constexpr std::uint16_t exec_magic = 0xC0C0;
constexpr std::uint16_t exec_version = 0x1007;

/// A window that slides over the source.
class ExecStream {
public:
    /// The longest string of the format fits.
    static constexpr std::size_t longest_piece = 1U << 16U;

    explicit ExecStream(const ByteSource& source) : source_(source), storage_(2 * longest_piece) {}

    bool at_end() { return !has(1); }

    /// Valid until the next call.
    std::string_view bytes(std::size_t count) {
        if (!has(count)) throw FormatError("it is cut off");
        const std::string_view taken(storage_.data() + start_, count);
        start_ += count;
        return taken;
    }

    template <typename Integer>
    Integer number() {
        return load<Integer, std::endian::big>(bytes(sizeof(Integer)).data());
    }

    void text(std::string& into) {
        const std::string_view raw = bytes(number<std::uint16_t>());
        if (raw.find('\xED') == std::string_view::npos) {
            into = raw;
        } else {
            into = classfile::to_standard_utf8(raw);
        }
    }

    /// Seven bits to a byte, lowest first.
    std::uint32_t count() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 35; shift += 7) {
            const auto byte = number<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80 && value <= INT32_MAX) return static_cast<std::uint32_t>(value);
        }
        throw FormatError("it has an impossible number of probes");
    }

private:
    bool has(std::size_t count) {
        if (end_ - start_ >= count) return true;
        std::memmove(storage_.data(), storage_.data() + start_, end_ - start_);
        end_ -= std::exchange(start_, 0);
        while (end_ < count) {
            const std::size_t added = source_(std::span(storage_).subspan(end_));
            if (added == 0) return false;
            end_ += added;
        }
        return true;
    }

    const ByteSource& source_;
    std::vector<char> storage_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

void read_exec_header(ExecStream& stream) {
    if (stream.number<std::uint16_t>() != exec_magic) throw FormatError("it is not JaCoCo execution data");
    const auto version = stream.number<std::uint16_t>();
    if (version != exec_version) {
        throw FormatError(fmt::format("its format version is {:#x}, and JaCoCo has written {:#x} since 0.7.5", version,
                                      exec_version));
    }
}

Session read_session(ExecStream& stream) {
    Session session;
    stream.text(session.id);
    session.start = stream.number<std::uint64_t>();
    session.dump = stream.number<std::uint64_t>();
    return session;
}

void read_probes(ExecStream& stream, std::string& name, const ExecVisitor& visitor) {
    const auto id = stream.number<std::uint64_t>();
    stream.text(name);
    const std::uint32_t count = stream.count();
    std::span<std::uint8_t> into = visitor.on_class({id, name, count});
    for (std::size_t left = (std::size_t{count} + 7) / 8; left > 0;) {
        const std::string_view piece = stream.bytes(std::min(left, ExecStream::longest_piece));
        const std::size_t wanted = std::min(piece.size(), into.size());
        for (std::size_t at = 0; at < wanted; ++at) into[at] |= static_cast<std::uint8_t>(piece[at]);
        into = into.subspan(wanted);
        left -= piece.size();
    }
}

}  // namespace

void read_exec(const ByteSource& source, const ExecVisitor& visitor) {
    ExecStream stream(source);
    if (stream.at_end()) throw FormatError("it is empty");
    if (ExecBlock{stream.number<std::uint8_t>()} != ExecBlock::header) {
        throw FormatError("it is not JaCoCo execution data");
    }
    read_exec_header(stream);
    std::string name;
    while (!stream.at_end()) {
        const auto kind = stream.number<std::uint8_t>();
        switch (ExecBlock{kind}) {
            case ExecBlock::header: read_exec_header(stream); break;
            case ExecBlock::session: visitor.on_session(read_session(stream)); break;
            case ExecBlock::probes: read_probes(stream, name, visitor); break;
            default: throw FormatError(fmt::format("it has a block of the unknown kind {:#04x}", kind));
        }
    }
}

void read_exec(std::string_view bytes, const ExecVisitor& visitor) {
    const auto source = [&](std::span<char> into) {
        const std::size_t count = bytes.copy(into.data(), into.size());
        bytes.remove_prefix(count);
        return count;
    };
    read_exec(source, visitor);
}

}  // namespace fika::coverage
