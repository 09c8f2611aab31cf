#include "fika/evidence/coverage/coverage.hpp"

#include <algorithm>

#include "format.hpp"

namespace fika::coverage {

Coverage::Coverage(const std::vector<Path>& paths, const program::Program& program, const Context& context) {
    const std::vector<FoundFile> files = find_coverage_files(paths);
    Reading reading{program, context, {}, {}};
    for (auto first = files.begin(); first != files.end();) {
        const auto last =
            std::find_if(first, files.end(), [&](const FoundFile& file) { return file.format != first->format; });
        readers_.push_back(first->format->read({first, last}, reading));
        first = last;
    }
    inputs_ = std::move(reading.inputs);
}

Coverage::~Coverage() = default;

Judgement Coverage::judge(std::span<const program::CodeLocation> copies) const {
    if (inputs_.empty() || copies.empty()) return {};
    Finding finding = findings::class_not_in_report;
    for (const auto& reader : readers_) {
        if (finding.rank != Rank::ran) finding = stronger(finding, reader->judge(copies));
    }
    return finding.judgement;
}

std::optional<std::string> Coverage::source_text(const program::Class& type) const {
    for (const auto& reader : readers_) {
        if (auto text = reader->source_text(type)) return text;
    }
    return std::nullopt;
}

bool Coverage::has_source_text() const { return std::ranges::any_of(readers_, &Reader::has_source_text); }

}  // namespace fika::coverage
