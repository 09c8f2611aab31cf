#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fika::worker {

class Reader;

struct StackFrame {
    std::string type;  ///< `com.foo.Bar$Inner`.
    std::string method;
    std::string file;        ///< Empty if unknown.
    std::uint32_t line = 0;  ///< 0 if unknown.

    bool operator==(const StackFrame&) const = default;
    static StackFrame read(Reader& reader);
};

struct Thrown {
    std::string type;
    std::optional<std::string> message;
    bool is_assertion = false;       ///< An `AssertionError`.
    std::vector<StackFrame> frames;  ///< Innermost first.

    /// `java.lang.IllegalStateException: closed`.
    [[nodiscard]] std::string describe() const;
};

/// An exception, then its causes. Empty if nothing was thrown. The worker's `WireWriter` writes it.
using Failure = std::vector<Thrown>;

Failure read_failure(Reader& reader);

/// In the form that Java prints.
std::string stack_trace(const Failure& failure);

}  // namespace fika::worker
