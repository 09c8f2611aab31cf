#include "fika/input/workspace/compiled_sources.hpp"

#include <algorithm>
#include <charconv>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/platform/glob.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// `stated` is a checksum and a path.
void add_checksum(std::map<Path, std::uint32_t>& checksums, const Path& folder, std::string_view stated) {
    std::int32_t sum = 0;
    const std::size_t space = stated.find(' ');
    if (space == std::string_view::npos || std::from_chars(stated.data(), &stated[space], sum).ec != std::errc())
        return;
    const Path path = (folder / replaced(stated.substr(space + 1), '\\', '/')).lexically_normal();
    checksums[path] = static_cast<std::uint32_t>(sum);
}

std::string text_of_record(const Path& file, const Limits& limits) {
    return decode_text(read_file(file, limits.source_size).view()).utf8;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes) {
    std::uint32_t sum = 0;
    for (const char byte : bytes) {
        if (byte != '\r') sum = sum * 31 + static_cast<unsigned char>(byte);
    }
    return sum;
}

std::vector<CompiledSources> read_compiled_sources(const Module& module, const Limits& limits) {
    constexpr std::string_view classes_key = "# classes: ";
    std::vector<CompiledSources> records;
    for (const Path& file : files_with_extension(module.output / "fika-sources", ".txt")) {
        CompiledSources& record = records.emplace_back(CompiledSources{file});
        const std::string text = text_of_record(file, limits);
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with(classes_key)) {
                add_checksum(record.classes, module.folder, line.substr(classes_key.size()));
            } else {
                add_checksum(record.sources, module.folder, line);
            }
        }
    }
    return records;
}

std::string read_compiler_inputs(const Module& module, const Limits& limits) {
    std::string inputs;
    for (const Path& goal : list_folder(module.output / "maven-status/maven-compiler-plugin")) {
        for (const Path& execution : list_folder(goal)) {
            const Path list = execution / "inputFiles.lst";
            if (is_file(list)) inputs += replaced(text_of_record(list, limits), '\\', '/') + '\n';
        }
    }
    return inputs;
}

bool may_exclude(const Module& module, const std::string& source) {
    const auto matches = [&](const std::string& pattern) { return platform::matches_path_glob(pattern, source); };
    return std::ranges::any_of(module.excludes, matches) ||
           (!module.includes.empty() && std::ranges::none_of(module.includes, matches));
}

bool is_jvm_source(std::string_view file_name) {
    return file_name.ends_with(".java") || file_name.ends_with(".kt") || file_name.ends_with(".scala") ||
           file_name.ends_with(".groovy");
}

}  // namespace fika::workspace
