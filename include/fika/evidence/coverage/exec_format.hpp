#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "fika/input/classfile/class_id.hpp"

namespace fika::coverage {

/// One run of a JVM under the agent.
struct Session {
    std::string id;
    std::uint64_t start = 0;  ///< Milliseconds since 1970.
    std::uint64_t dump = 0;

    auto operator<=>(const Session&) const = default;
};

/// What one session recorded about one class. The name lives until the next record.
struct ClassRecord {
    std::uint64_t id;
    std::string_view name;
    std::uint32_t probe_count;
};

struct ExecVisitor {
    std::function<void(Session)> on_session;
    /// Returns the bytes to OR the probes into, eight to a byte from the lowest bit, or none to skip them.
    std::function<std::span<std::uint8_t>(const ClassRecord&)> on_class;
};

/// Fills the start of its argument and returns how much; zero at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// Reads JaCoCo's execution data, also several files joined, in constant memory. Throws FormatError.
void read_exec(const ByteSource& source, const ExecVisitor& visitor);
void read_exec(std::string_view bytes, const ExecVisitor& visitor);

using classfile::class_id;

}  // namespace fika::coverage
