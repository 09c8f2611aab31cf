#include "fika/evidence/coverage/coverage.hpp"

#include <algorithm>

#include "class_probes.hpp"
#include "format.hpp"

namespace fika::coverage {

Coverage::Coverage(const std::vector<Path>& paths, const program::Program& program, const Context& context) {
    const std::vector<FoundFile> files = find_coverage_files(paths);
    Reading reading{program, context};
    for (auto first = files.begin(); first != files.end();) {
        const auto last =
            std::find_if(first, files.end(), [&](const FoundFile& file) { return file.format != first->format; });
        readers_.push_back(first->format->read({first, last}, reading));
        first = last;
    }
    inputs_ = std::move(reading.inputs);
    probes_ = std::make_unique<ClassProbes>(std::move(reading.exec_files), std::move(reading.other_runs), program);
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

Ran Coverage::ran(const program::Method& method, program::ModuleId module) const { return ran_at(method, 0, module); }

Ran Coverage::ran_at(const program::Method& method, classfile::Offset offset, program::ModuleId module) const {
    if (offset >= method.code().bytecode.size()) return Ran::unknown;
    const Ran by_probes = probes_->ran_at(method, offset, module);
    return module && module != method.owner->module() ? by_probes : with_reports(by_probes, method, offset);
}

/// Reports are about the project's classes alone.
Ran Coverage::with_reports(Ran by_probes, const program::Method& method, classfile::Offset offset) const {
    if (by_probes != Ran::unknown || !method.id || method.owner->is_test()) return by_probes;
    const program::CodeLocation location{method.id, offset};
    const Judgement judgement = judge({&location, 1});
    if (judgement.verdict == Verdict::unknown) return Ran::unknown;
    return judgement.verdict == Verdict::covered ? Ran::yes : Ran::no_probe_fired;
}

Ran Coverage::ran(const program::Class& type, program::ModuleId module) const { return probes_->ran(type, module); }

std::vector<std::string_view> Coverage::classes_that_ran(program::ModuleId module) const {
    return probes_->classes_that_ran(module);
}

std::optional<std::string> Coverage::source_text(const program::Class& type) const {
    for (const auto& reader : readers_) {
        if (auto text = reader->source_text(type)) return text;
    }
    return std::nullopt;
}

bool Coverage::has_source_text() const { return std::ranges::any_of(readers_, &Reader::has_source_text); }

}  // namespace fika::coverage
