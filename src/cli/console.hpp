#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

#include "fika/report/text/terminal.hpp"
#include "fika/support/base/diagnostics.hpp"
#include "fika/support/base/error.hpp"

namespace spdlog {
class logger;
}

namespace fika::cli {

/// Writes results to stdout. Throws InputError if that fails, since a script would otherwise read half an answer.
void print(std::string_view text);

/// Coloured only on a terminal, and not under `NO_COLOR`.
report::Style style_for(std::FILE* stream);

enum class Verbosity { quiet, normal, verbose };

/// Everything that goes to stderr.
class Log {
public:
    explicit Log(Verbosity verbosity);
    ~Log();
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;

    void detail(std::string_view text) const;
    void error(const InputError& error) const;
    /// A few of each kind, or all when verbose.
    void warnings(std::span<const Diagnostic> diagnostics) const;

private:
    Verbosity verbosity_;
    report::Style style_;
    std::unique_ptr<spdlog::logger> logger_;
};

}  // namespace fika::cli
