#include "fika/synthesis/junit/stamp.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::junit {

constexpr std::string_view stamp_start = "// Written by fika-api-finder (";

std::string checksum_of(std::string_view text) {
    return fmt::format("{:08x}", libdeflate_crc32(0, text.data(), text.size()));
}

std::string stamped(std::string_view java_source) {
    return fmt::format("{}{}). Once you edit it, it is never overwritten.\n{}", stamp_start, checksum_of(java_source),
                       java_source);
}

bool is_stamped(std::string_view text) { return text == stamped(text.substr(text.find('\n') + 1)); }

bool was_generated(std::string_view text) { return contains(text, stamp_start); }

bool is_users_own(const Path& file, const Limits& limits, bool (*is_as_written)(std::string_view)) {
    std::error_code error;
    if (!exists(symlink_status(file, error))) return false;
    try {
        return !is_as_written(read_text_file(file, limits));
    } catch (const InputError&) {
        return true;
    }
}

void write_unless_edited(OutputSet& outputs, const Path& file, std::string_view text, const Context& context) {
    if (is_users_own(file, context.limits)) {
        context.diagnostics.add("edited-scenario", file,
                                "it was edited during the run, so it stays, and is not what was proven");
        return;
    }
    outputs.add(file, text);
}

}  // namespace fika::junit
