#include "fika/report/reduction.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/report/call_sites.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using reduce::RankedLine;
using reduce::Reduction;

std::string_view word_for_ending(reduce::Ending ending) {
    return ending == reduce::Ending::finished     ? "finished"
           : ending == reduce::Ending::time_limit ? "time-limit"
                                                  : "interrupt";
}

void write_test_counts(JsonWriter& json, const std::optional<reduce::Tally>& tests) {
    json.key("tests");
    if (!tests) {
        json.null();
        return;
    }
    json.begin_object().key("failed").number(tests->failed).key("passed").number(tests->passed).end_object();
}

void write_ranking(JsonWriter& json, const Reduction& reduction) {
    const auto write_score = [&](double score) { json.key("score").raw(fmt::format("{:.6g}", score)); };
    json.begin_object();
    write_test_counts(json, reduction.ranking.tests);
    json.key("files").begin_array();
    for (const reduce::RankedFile& file : reduction.ranking.files) {
        json.begin_object().key("file").string(file.file);
        write_score(file.score);
        json.end_object();
    }
    json.end_array();
    json.key("rankedLines").number(reduction.ranking.lines.size());
    json.key("keptLines").begin_array();
    for (const RankedLine& line : reduction.kept_ranking()) {
        json.begin_object().key("file").string(line.file).key("line").number(line.line);
        write_score(line.score);
        write_test_counts(json, line.tests);
        json.end_object();
    }
    json.end_array().end_object();
}

void write_reduced_file(JsonWriter& json, const reduce::Listing& file, const reduce::Kept& kept, const Path& root) {
    json.begin_object().key("file").string(file.path());
    json.key("source").string(source_seen_from(root, file));
    json.key("reduced").string(reduced_path(file).native());
    json.key("linesBefore").number(file.line_count()).key("linesAfter").number(kept.size());
    json.key("bytesBefore").number(file.bytes().size()).key("bytesAfter").number(file.bytes(kept).size());
    std::string numbers;
    for (const reduce::Line line : kept) numbers += (numbers.empty() ? "" : ", ") + std::to_string(line);
    json.key("keptLines").raw('[' + numbers + ']').end_object();
}

std::string failure_paragraph(const Reduction& reduction, const Style& style) {
    constexpr std::size_t most_lines = 12;
    std::string text = style.bold(printable(reduction.test.text()) + " fails with") + '\n';
    const std::string trace = jvm::stack_trace(reduction.failure);
    const std::vector<std::string_view> lines = split(trim(trace), '\n');
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const bool is_hidden = at >= most_lines - 2 && at + 1 < lines.size() && lines.size() > most_lines;
        if (is_hidden && at == most_lines - 2) text += "    ...\n";
        if (!is_hidden) text += (lines[at].starts_with('\t') ? "    " : "  ") + printable(trim(lines[at])) + '\n';
    }
    return text;
}

std::string files_paragraph(const Reduction& reduction, const Style& style) {
    const reduce::Ranking& ranking = reduction.ranking;
    const std::size_t shown = std::min(std::max<std::size_t>(10, reduction.files.size()), ranking.files.size());
    std::vector<std::vector<std::string>> rows;
    for (const reduce::RankedFile& file : std::span(ranking.files).first(shown)) {
        const RankedLine& best = *std::ranges::find(ranking.lines, file.file, &RankedLine::file);
        rows.push_back({fmt::format("{:.3f}", file.score), fmt::format("{}:{}", printable(file.file), best.line)});
    }
    std::string title = style.bold("Most suspicious files");
    if (ranking.tests) {
        title += fmt::format(", by {} and {} passing", counted(ranking.tests->failed, "failing test"),
                             with_commas(ranking.tests->passed));
    }
    return title + '\n' + format_table(rows, "><", "  ");
}

std::string result_paragraph(const Reduction& reduction, const Style& style) {
    std::vector<std::vector<std::string>> rows;
    for (std::size_t at = 0; at < reduction.files.size(); ++at) {
        const reduce::Listing& file = reduction.files[at];
        rows.push_back(
            {printable(file.path()), with_commas(file.line_count()), "->", with_commas(reduction.kept[at].size())});
    }
    const std::string title =
        fmt::format("Reduced {} to {} in {}", counted(reduce::lines_in(whole_draft(reduction.files)), "line"),
                    with_commas(reduce::lines_in(reduction.kept)), counted(reduction.effort.trials(), "trial"));
    const std::string caveat = reduction.is_minimal                            ? "No single line can go."
                               : reduction.ending == reduce::Ending::finished  ? "Single lines were not tried."
                               : reduction.ending == reduce::Ending::interrupt ? style.yellow("It was interrupted.")
                                                                               : style.yellow("The time was up.");
    return fmt::format("{}\n{}{} Compiled and run afresh, the result fails in the same way.\n", style.bold(title),
                       format_table(rows, "<><>", "  "), caveat);
}

std::string kept_lines_paragraph(const Reduction& reduction, const std::vector<RankedLine>& kept, const Style& style) {
    constexpr std::size_t most_lines = 10;
    std::vector<std::vector<std::string>> rows;
    for (const RankedLine& line : std::span(kept).first(std::min(most_lines, kept.size()))) {
        const reduce::Listing& file = *std::ranges::find(reduction.files, line.file, &reduce::Listing::path);
        rows.push_back({fmt::format("{:.3f}", line.score),
                        fmt::format("{}:{}", printable(after_last(line.file, '/')), line.line),
                        printable(trim(file.text(line.line)))});
    }
    return style.bold("Most suspicious of the kept lines") + '\n' + format_table(rows, "><<", "  ");
}

}  // namespace

Path reduced_path(const reduce::Listing& file) { return Path("reduced") / file.path(); }

std::string reduction_text(const Reduction& reduction, std::span<const Note> written, const Style& style) {
    std::string text = failure_paragraph(reduction, style);
    if (!reduction.ranking.files.empty()) text += '\n' + files_paragraph(reduction, style);
    text += '\n' + result_paragraph(reduction, style);
    if (const std::vector<RankedLine> kept = reduction.kept_ranking(); !kept.empty()) {
        text += '\n' + kept_lines_paragraph(reduction, kept, style);
    }
    return text + '\n' + written_files(written, style);
}

std::string reduction_json(const Reduction& reduction, const Path& root, std::span<const Diagnostic> diagnostics) {
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("schemaVersion").number(1);
    json.key("test").string(reduction.test.text());
    json.key("failure").string(jvm::stack_trace(reduction.failure));
    json.key("heuristic").number(static_cast<unsigned>(reduction.heuristic));
    json.key("reducer").string(reduction.reducer == reduce::Reducer::syntax ? "syntax" : "lithium");
    json.key("ending").string(word_for_ending(reduction.ending));
    json.key("minimal").boolean(reduction.is_minimal);
    json.key("linesBefore").number(reduce::lines_in(whole_draft(reduction.files)));
    json.key("linesAfter").number(reduce::lines_in(reduction.kept));

    const reduce::Effort& effort = reduction.effort;
    json.key("trials").number(effort.trials());
    json.key("outcomes").begin_object().key("accepted").number(effort.accepted);
    json.key("didNotCompile").number(effort.did_not_compile);
    json.key("behavedDifferently").number(effort.behaved_differently).end_object();

    json.key("files").begin_array();
    for (std::size_t at = 0; at < reduction.files.size(); ++at) {
        write_reduced_file(json, reduction.files[at], reduction.kept[at], root);
    }
    json.end_array().key("ranking");
    reduction.ranking.files.empty() ? void(json.null()) : write_ranking(json, reduction);
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

}  // namespace fika::report
