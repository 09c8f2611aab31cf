#pragma once

#include <compare>
#include <mutex>
#include <string>
#include <vector>

#include "fika/support/base/gap.hpp"

namespace fika {

/// A problem with one item. The run goes on, and the output says what it could not do.
struct Diagnostic {
    std::string code;      ///< Stable, for scripts: `unreadable-class`.
    std::string location;  ///< The file, class or method that it is about.
    std::string message;   ///< The cause and, where there is one, the remedy.

    auto operator<=>(const Diagnostic&) const = default;
};

/// Collects diagnostics from any thread.
class Diagnostics {
public:
    void add(std::string code, std::string location, std::string message);
    /// A gap is also a diagnostic, whose message is its cause and its remedy.
    void add(Gap gap);

    /// Each distinct diagnostic once, in an order that does not depend on who added it first.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;
    /// Likewise, each distinct gap.
    [[nodiscard]] std::vector<Gap> gaps() const;

private:
    mutable std::mutex mutex_;
    std::vector<Diagnostic> items_;
    std::vector<Gap> gaps_;
};

}  // namespace fika
