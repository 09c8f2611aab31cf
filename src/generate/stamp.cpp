#include "fika/generate/stamp.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include "fika/base/error.hpp"
#include "fika/base/output_file.hpp"
#include "fika/base/text.hpp"

namespace fika::generate {

std::string stamped(std::string_view java_source) {
    return fmt::format("// Written by fika-api-finder ({:08x}). Once you edit it, it is never overwritten.\n{}",
                       libdeflate_crc32(0, java_source.data(), java_source.size()), java_source);
}

bool is_users_own(const Path& file, const Limits& limits) {
    std::error_code error;
    if (!exists(symlink_status(file, error))) return false;
    try {
        const std::string text = read_text_file(file, limits);
        return text != stamped(std::string_view(text).substr(text.find('\n') + 1));
    } catch (const InputError&) {
        return true;
    }
}

void write_unless_edited(const Path& file, std::string_view text, const Context& context) {
    if (is_users_own(file, context.limits)) {
        context.diagnostics.add("edited-scenario", file,
                                "it was edited during the run, so it stays, and is not what was proven");
        return;
    }
    OutputFile output(file);
    output.write(text);
    output.commit();
}

}  // namespace fika::generate
