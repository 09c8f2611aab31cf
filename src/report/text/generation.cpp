#include "fika/report/text/generation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/report/text/summary.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using generate::SiteResult;
using search::Miss;

std::string miss_tally(const GenerationCounts& counts) {
    std::vector<std::size_t> order;
    for (std::size_t at = 0; at < miss_words.size(); ++at) {
        if (counts.by_miss.at(at) > 0) order.push_back(at);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return counts.by_miss.at(at); });
    std::vector<std::vector<std::string>> rows;
    rows.reserve(order.size());
    for (const std::size_t at : order) {
        rows.push_back({with_commas(counts.by_miss.at(at)), std::string(miss_words.at(at).code),
                        std::string(miss_words.at(at).sentence)});
    }
    return format_table(rows, "><<", "  ");
}

std::string miss_list(const GenerationReport& report, const Style& style, std::size_t most) {
    constexpr std::size_t longest_detail = 80;
    const program::Program& program = report.findings.program;
    std::vector<std::vector<std::string>> rows;
    for (const SiteResult& result : report.generation.sites) {
        if (result.scenario || result.miss == Miss::no_path || rows.size() == most) continue;
        const reach::Site& site = report.findings.sites[result.site];
        const std::string target = target_signature(program, site);
        std::string why(words_of(result.miss).code);
        if (result.nearest) why += fmt::format(" at {}", after_last(place_of(program, *result.nearest), '/'));
        if (!result.detail.empty())
            why += ": " + result.detail.substr(0, std::min(result.detail.find('\n'), longest_detail));
        rows.push_back({printable(after_last(file_and_line(program, site), '/')),
                        printable(short_signature(target.substr(0, target.find('(') + 1)) + ')'),
                        style.faint(printable(why))});
    }
    return format_table(rows, "<<<", "  ");
}

}  // namespace

std::string generation_text(const GenerationReport& report, std::span<const Note> files, const Style& style,
                            bool in_full) {
    constexpr std::size_t shown_misses = 8;
    const generate::Generation& generation = report.generation;
    if (generation.sites.empty()) {
        return style.bold("No untested calls" + (report.shard.empty() ? "" : " in shard " + report.shard)) + "\n\n" +
               written_files(files, style);
    }
    const GenerationCounts counts(generation);
    std::string text = fmt::format("{}: {}", style.bold(counted(counts.with_path, "untested call") + " with a path"),
                                   style.green(with_commas(counts.proven) + " proven"));
    if (counts.proven > 0)
        text += fmt::format(" ({}) by {}", percentage(counts.proven, counts.with_path),
                            counted(generation.scenarios.size(), "scenario"));
    text += '\n';
    std::vector<std::vector<std::string>> shares;
    for (const search::StrategyKind strategy : report.options.strategies) {
        if (counts.of(strategy) > 0)
            shares.push_back({with_commas(counts.of(strategy)), std::string(word_for(strategy))});
    }
    text += format_table(shares, "><", "  ");

    if (counts.proven < generation.sites.size()) {
        const std::string_view ending = generation.stop == generate::Stop::interrupt    ? ", when it was interrupted"
                                        : generation.stop == generate::Stop::time_limit ? ", at the time limit"
                                                                                        : "";
        text += '\n' + style.bold(fmt::format("Missed{}", ending)) + '\n' + miss_tally(counts);
    }
    if (const std::size_t missed = counts.with_path - counts.proven; missed > 0) {
        const bool is_cut = missed > shown_misses && !in_full;
        text +=
            '\n' + style.bold(is_cut ? fmt::format("The first {} of them", shown_misses) : "Where each stopped") + '\n';
        text += miss_list(report, style, is_cut ? shown_misses : missed);
    }
    return text + '\n' + written_files(files, style);
}

}  // namespace fika::report
