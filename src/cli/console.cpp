#include "console.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"

namespace fika::cli {

using report::printable;

void print(std::string_view text) {
    if (text.empty()) return;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw InputError("standard output", system_message(errno), "Send it somewhere that can be written");
    }
}

report::Style style_for(std::FILE* stream) {
    const bool unwanted =
        platform::environment_variable("NO_COLOR") || platform::environment_variable("TERM") == "dumb";
    return {platform::is_terminal(stream) && !unwanted};
}

Log::Log(Verbosity verbosity)
    : verbosity_(verbosity),
      style_(style_for(stderr)),
      logger_(std::make_unique<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_st>())) {
    logger_->set_pattern("%v");
    logger_->set_level(verbosity == Verbosity::quiet    ? spdlog::level::err
                       : verbosity == Verbosity::normal ? spdlog::level::warn
                                                        : spdlog::level::info);
}

Log::~Log() = default;

void Log::detail(std::string_view text) const { logger_->info(printable(text)); }

void Log::error(const InputError& error) const {
    logger_->error(style_.red("error: ") + printable(error.what()) + "\n       " + printable(error.remedy()));
}

void Log::warnings(std::span<const Diagnostic> diagnostics) const {
    constexpr std::size_t shown_of_a_kind = 3;
    while (!diagnostics.empty()) {
        const std::string& code = diagnostics.front().code;
        const auto count = static_cast<std::size_t>(std::ranges::upper_bound(diagnostics, code, {}, &Diagnostic::code) -
                                                    diagnostics.begin());
        const std::size_t shown =
            verbosity_ == Verbosity::verbose || count <= shown_of_a_kind ? count : shown_of_a_kind - 1;
        for (const Diagnostic& diagnostic : diagnostics.first(shown)) {
            logger_->warn(style_.yellow("warning: ") + printable(diagnostic.location + ": " + diagnostic.message));
        }
        if (shown < count) {
            logger_->warn(style_.yellow("warning: ") + with_commas(count - shown) + " more of the kind " + code +
                          "; --verbose shows them");
        }
        diagnostics = diagnostics.subspan(count);
    }
}

}  // namespace fika::cli
