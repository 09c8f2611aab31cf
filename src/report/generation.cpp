#include "fika/report/generation.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using generate::Miss;
using generate::SiteResult;

struct MissWords {
    std::string_view code;
    std::string_view sentence;
};

/// In the order of `Miss`.
constexpr std::array<MissWords, 16> miss_words{{
    {"no-path", "no public method leads there"},
    {"unprovable", "no run can prove it"},
    {"infeasible", "no input leads there"},
    {"not-tried", "the time was up before its turn"},
    {"not-entered", "no method on a way there could be called"},
    {"condition", "a condition was never met"},
    {"exception", "an exception came first"},
    {"no-exception", "it is in a handler, and nothing threw"},
    {"not-called", "the next method on the way was never called"},
    {"null-receiver", "its receiver was null"},
    {"stand-in", "the call landed in a stand-in, not in the dependency"},
    {"not-linked", "its target does not load"},
    {"side-effect", "the way there has a side effect"},
    {"hangs", "the way there hangs or ends the JVM"},
    {"not-proven", "it ran, but its test did not hold up"},
    {"out-of-time", "it ran, but the time was up before the proof"},
}};
static_assert(miss_words.size() == static_cast<std::size_t>(Miss::out_of_time) + 1);

const MissWords& words_of(Miss miss) { return miss_words.at(static_cast<std::size_t>(miss)); }

struct GenerationCounts {
    explicit GenerationCounts(const generate::Generation& generation) {
        for (const SiteResult& result : generation.sites) {
            if (result.scenario) {
                ++proven;
                ++by_strategy.at(static_cast<std::size_t>(generation.scenarios[*result.scenario].strategy));
            } else {
                ++by_miss.at(static_cast<std::size_t>(result.miss));
            }
        }
        with_path = generation.sites.size() - by_miss[static_cast<std::size_t>(Miss::no_path)];
    }

    [[nodiscard]] std::size_t of(generate::StrategyKind strategy) const {
        return by_strategy.at(static_cast<std::size_t>(strategy));
    }

    std::size_t proven = 0;
    std::size_t with_path = 0;
    std::array<std::size_t, generate::all_strategies.size()> by_strategy{};
    std::array<std::size_t, miss_words.size()> by_miss{};
};

std::string place_of(const program::Program& program, program::CodeLocation at) {
    const program::Method& method = program[at.method];
    const std::optional<classfile::Line> line = method.line_table().line_at(at.offset);
    const std::string file = method.owner->source_path();
    return line ? fmt::format("{}:{}", file, *line) : file;
}

void write_site_result(JsonWriter& json, const GenerationReport& report, const SiteResult& result) {
    const program::Program& program = report.findings.program;
    const reach::Site& site = report.findings.sites[result.site];
    json.begin_object();
    write_site_keys(json, program, site);
    json.key("dependency").optional(report.findings.attribution[result.site].name);
    json.key("result").string(result.scenario ? "proven" : "missed");
    if (result.scenario) {
        json.key("scenario").string(report.generation.scenarios[*result.scenario].test);
    } else {
        json.key("reason").string(words_of(result.miss).code);
        if (!result.detail.empty()) json.key("detail").string(result.detail);
        if (result.nearest) json.key("nearest").string(place_of(program, *result.nearest));
    }
    json.end_object();
}

void write_generation_summary(JsonWriter& json, const GenerationReport& report) {
    const GenerationCounts counts(report.generation);
    json.key("summary").begin_object();
    json.key("callSites").number(report.generation.sites.size());
    json.key("withPath").number(counts.with_path);
    json.key("proven").number(counts.proven);
    json.key("scenarios").number(report.generation.scenarios.size());
    json.key("provenBy").begin_object();
    for (const generate::StrategyKind strategy : report.options.strategies)
        json.key(word_for(strategy)).number(counts.of(strategy));
    json.end_object();
    json.key("missed").begin_object();
    for (std::size_t at = 0; at < miss_words.size(); ++at) {
        if (counts.by_miss.at(at) > 0) json.key(miss_words.at(at).code).number(counts.by_miss.at(at));
    }
    json.end_object().end_object();
}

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

std::string_view word_for(generate::StrategyKind strategy) {
    constexpr std::array<std::string_view, generate::all_strategies.size()> words{"random", "guided", "combinatorial",
                                                                                  "solver"};
    return words.at(static_cast<std::size_t>(strategy));
}

std::string generation_json(const GenerationReport& report, std::span<const Diagnostic> diagnostics) {
    constexpr std::array<std::string_view, 3> endings{"finished", "time-limit", "interrupt"};
    const generate::Generation& generation = report.generation;
    std::string text;
    JsonWriter json(text);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("seed").number(report.options.seed);
    json.key("timeLimit").number(report.time_limit);
    if (!report.shard.empty()) json.key("shard").string(report.shard);
    json.key("ending").string(endings.at(static_cast<std::size_t>(generation.stop)));
    write_generation_summary(json, report);
    json.key("scenarios").begin_array();
    for (const generate::Scenario& scenario : generation.scenarios) {
        json.begin_object().key("test").string(scenario.test);
        json.key("file").string("scenarios/" + scenario.path);
        json.key("strategy").string(word_for(scenario.strategy));
        if (!scenario.thrown.empty()) json.key("catches").string(scenario.thrown);
        json.end_object();
    }
    json.end_array();
    json.key("callSites").begin_array();
    for (const SiteResult& result : generation.sites) write_site_result(json, report, result);
    json.end_array();
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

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
    for (const generate::StrategyKind strategy : report.options.strategies) {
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
