// The bare cost of what `analyze` reads and writes: inflate the classes, parse the report and the whole of each source
// file that was needed, and write as many bytes. It analyses nothing, and starts and ends as `analyze` does.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include <fmt/core.h>
#include <pugixml.hpp>
#include <tree_sitter/api.h>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/platform/heap.hpp"

extern "C" const TSLanguage* tree_sitter_java();

namespace {

using namespace fika;

std::size_t inflate_classes(const Path& input, const Limits& limits) {
    archive::Opener opener(limits);
    const archive::ClassRoot root{opener.open(input), {}};
    std::size_t bytes = 0;
    for (const archive::ClassEntry& listed : list_classes(root, 0, limits)) {
        bytes += root.container->read(*listed.entry, limits.class_size).size();
    }
    return bytes;
}

void parse_report(const Path& report) {
    pugi::xml_document document;
    if (!document.load_file(report.c_str(), pugi::parse_minimal)) throw std::runtime_error("the report does not parse");
}

std::size_t parse_sources(const Path& folder, const Path& list, const Limits& limits) {
    TSParser* parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_java());
    std::size_t bytes = 0;
    for (const ListItem& name : read_list_file(list, limits)) {
        const Buffer text = read_file(folder / name.text, limits.source_size);
        ts_tree_delete(
            ts_parser_parse_string(parser, nullptr, text.view().data(), static_cast<std::uint32_t>(text.size())));
        bytes += text.size();
    }
    ts_parser_delete(parser);
    return bytes;
}

void write_bytes(const Path& output, std::size_t count) {
    const std::string block(std::size_t{256} * 1024, ' ');
    OutputFile file(output);
    for (; count > 0; count -= std::min(count, block.size())) file.write(std::string_view(block).substr(0, count));
    file.commit();
}

}  // namespace

int main(int argc, char** argv) try {
    platform::keep_freed_memory();
    std::map<std::string, std::string> options;
    for (int at = 1; at + 1 < argc; at += 2) options[argv[at]] = argv[at + 1];
    const Limits limits;
    const std::size_t inflated = inflate_classes(options.at("--classes"), limits);
    if (options.contains("--report")) parse_report(options["--report"]);
    const std::size_t parsed =
        options.contains("--sources") ? parse_sources(options["--sources"], options.at("--source-list"), limits) : 0;
    write_bytes(options.at("--output"), std::stoull(options.at("--write-bytes")));
    fmt::print("{} bytes inflated, {} bytes of source parsed\n", inflated, parsed);
    std::fflush(stdout);
    std::_Exit(0);
} catch (const std::exception& error) {
    std::fprintf(stderr,
                 "%s\nusage: fika-bench-floor --classes JAR [--report XML] [--sources DIR --source-list FILE] "
                 "--write-bytes N --output FILE\n",
                 error.what());
    return 2;
}
