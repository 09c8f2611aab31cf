#include "fika/report/differential.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::report {
namespace {

using generate::Behaviour;
using generate::Difference;
using generate::Suite;

struct RejectionWords {
    std::string_view code;
    std::string_view sentence;
};

/// In the order of `Rejection`.
constexpr std::array<RejectionWords, 5> rejection_words{{
    {"not-repeatable", "did not do the same when run alone"},
    {"unstable", "did not end the same way in every run"},
    {"nothing-to-assert", "showed no value that held"},
    {"not-passing", "did not compile or pass as Java text"},
    {"out-of-time", "could not be checked within the time limit"},
}};
static_assert(rejection_words.size() == std::tuple_size_v<decltype(Suite::rejected)>);

std::size_t suite_total(const Suite& suite, std::size_t generate::SuiteFile::*count) {
    std::size_t sum = 0;
    for (const generate::SuiteFile& file : suite.files) sum += file.*count;
    return sum;
}

std::size_t differing_tests(std::span<const Difference> differences) {
    std::set<std::string_view> tests;
    for (const Difference& difference : differences) tests.insert(difference.test);
    return tests.size();
}

/// As Java would write it. Nothing if the test says nothing about it.
std::optional<std::string> value_text(const sequence::Value& value) {
    using Kind = sequence::Value::Kind;
    switch (value.kind) {
        case Kind::none: return std::nullopt;
        case Kind::null: return "null";
        case Kind::primitive: return junit::primitive_text(value.type, value.bits);
        case Kind::string: return junit::string_text(value.text);
        case Kind::enum_constant:
            return fmt::format("{}.{}", after_last(after_last(sequence::class_of(value.type), '/'), '$'), value.text);
        case Kind::object: break;
    }
    return "an object";
}

std::string member_name(const program::Program& program, const sequence::Member& member) {
    if (member.owner.empty()) return "(no call)";
    if (member.descriptor.starts_with('(')) return signature(program, member.ref(), nullptr);
    return fmt::format("{}.{}", dotted_name(program, member.owner), member.name);
}

void write_behaviour(JsonWriter& json, const Behaviour& behaviour) {
    constexpr std::array<std::string_view, 3> kinds{"returns", "throws", "fails"};
    json.begin_object().key("kind").string(kinds.at(static_cast<std::size_t>(behaviour.kind)));
    if (behaviour.kind != Behaviour::Kind::returns) {
        json.key(behaviour.kind == Behaviour::Kind::throws ? "exception" : "problem").string(behaviour.text);
    } else if (const std::optional<std::string> text = value_text(behaviour.value)) {
        json.key("value").string(*text);
    }
    json.end_object();
}

void write_suite_summary(JsonWriter& json, const DifferentialReport& report) {
    const Suite& suite = report.suite;
    json.key("summary").begin_object();
    json.key("classes").number(report.differential.classes.size());
    json.key("tests").number(suite_total(suite, &generate::SuiteFile::tests));
    json.key("assertions").number(suite_total(suite, &generate::SuiteFile::assertions));
    json.key("unstableValues").number(suite.unstable_values);
    for (const auto& [name, tally] : {std::pair("lines", suite.lines), std::pair("branches", suite.branches)}) {
        json.key(name)
            .begin_object()
            .key("covered")
            .number(tally.covered)
            .key("total")
            .number(tally.total)
            .end_object();
    }
    json.key("dropped").begin_object();
    for (std::size_t at = 0; at < rejection_words.size(); ++at) {
        if (suite.rejected.at(at) > 0) json.key(rejection_words.at(at).code).number(suite.rejected.at(at));
    }
    json.end_object().end_object();
}

void write_comparison(JsonWriter& json, const DifferentialReport& report) {
    json.key("comparison").begin_object().key("against").strings(report.against);
    json.key("differingTests").number(differing_tests(report.suite.differences));
    json.key("differences").begin_array();
    for (const Difference& difference : report.suite.differences) {
        json.begin_object().key("test").string(difference.test).key("file").string("differential/" + difference.path);
        json.key("call").string(member_name(report.program, difference.call));
        if (!difference.reading.owner.empty())
            json.key("reading").string(member_name(report.program, difference.reading));
        write_behaviour(json.key("before"), difference.before);
        write_behaviour(json.key("after"), difference.after);
        json.end_object();
    }
    json.end_array().end_object();
}

std::string behaviour_text(const Behaviour& behaviour) {
    if (behaviour.kind == Behaviour::Kind::returns) return value_text(behaviour.value).value_or("returns");
    return (behaviour.kind == Behaviour::Kind::throws ? "throws " : "fails: ") + behaviour.text;
}

/// Of long texts, the part in which they first differ.
std::pair<std::string, std::string> contrasted(const Difference& difference) {
    constexpr std::size_t width = 100;
    std::pair texts(behaviour_text(difference.before), behaviour_text(difference.after));
    const auto common =
        static_cast<std::size_t>(std::ranges::mismatch(texts.first, texts.second).in1 - texts.first.begin());
    for (std::string* text : {&texts.first, &texts.second}) {
        if (common > width / 2 + 3) *text = "..." + text->substr(common - width / 2);
        *text = printable(text->size() > width ? text->substr(0, width - 3) + "..." : *text);
    }
    return texts;
}

/// By the call at which a test first differs, since its later differences may only follow from that.
std::string comparison_text(const DifferentialReport& report, const Style& style, bool in_full) {
    constexpr std::size_t most_shown = 10;
    const std::vector<Difference>& differences = report.suite.differences;
    std::string against;
    for (const std::string& name : report.against) against += (against.empty() ? "" : ", ") + printable(name);
    if (differences.empty()) return style.green("No test differs") + fmt::format(" with {}\n", against);

    std::map<std::string, std::vector<const Difference*>> by_call;
    for (std::size_t at = 0; at < differences.size(); ++at) {
        if (at == 0 || differences[at].test != differences[at - 1].test)
            by_call[member_name(report.program, differences[at].call)].push_back(&differences[at]);
    }
    std::string text = style.red(counted(differing_tests(differences), "test differs", "tests differ")) +
                       fmt::format(" with {}, at {}\n", against, counted(by_call.size(), "call"));
    std::size_t shown = 0;
    for (const auto& [call, group] : by_call) {
        if (shown++ == most_shown && !in_full)
            return text + fmt::format("\n  and {} more, which --verbose shows\n", by_call.size() - most_shown);
        const Difference& example = *group.front();
        const bool reads_method = example.reading.descriptor.starts_with('(');
        const auto [before, after] = contrasted(example);
        text += fmt::format(
            "\n  {}{}\n    before  {}\n    after   {}\n    {}\n", style.bold(printable(short_signature(call))),
            example.reading.owner.empty() ? ""
                                          : printable(", then " + example.reading.name + (reads_method ? "()" : "")),
            before, after,
            style.faint(printable(after_last(example.test, '.')) +
                        (group.size() > 1 ? fmt::format(" and {} more", group.size() - 1) : "")));
    }
    return text;
}

}  // namespace

std::string differential_json(const DifferentialReport& report, std::span<const Diagnostic> diagnostics) {
    constexpr std::array<std::string_view, 3> endings{"finished", "time-limit", "interrupt"};
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("schemaVersion").number(1);
    json.key("seed").number(report.options.seed).key("runs").number(report.differential.runs);
    if (!report.shard.empty()) json.key("shard").string(report.shard);
    json.key("ending").string(endings.at(static_cast<std::size_t>(report.suite.stop)));
    write_suite_summary(json, report);
    json.key("classes").begin_array();
    for (const program::Class* type : report.differential.classes) {
        const auto file = std::ranges::find(report.suite.files, type, &generate::SuiteFile::subject);
        const bool has_tests = file != report.suite.files.end();
        json.begin_object().key("class").string(dotted_name(report.program, type->name()));
        if (has_tests) json.key("file").string("differential/" + file->path);
        json.key("tests")
            .number(has_tests ? file->tests : 0)
            .key("assertions")
            .number(has_tests ? file->assertions : 0)
            .end_object();
    }
    json.end_array();
    if (!report.against.empty()) write_comparison(json, report);
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

std::string differential_text(const DifferentialReport& report, std::span<const Note> files, const Style& style,
                              bool in_full) {
    const Suite& suite = report.suite;
    std::string text = fmt::format(
        "{} with {}, for {} of {}{}\n", style.bold(counted(suite_total(suite, &generate::SuiteFile::tests), "test")),
        counted(suite_total(suite, &generate::SuiteFile::assertions), "assertion"), with_commas(suite.files.size()),
        counted(report.differential.classes.size(), "class", "classes"),
        suite.stop == generate::Stop::interrupt    ? ", when it was interrupted"
        : suite.stop == generate::Stop::time_limit ? ", at the time limit"
                                                   : "");
    std::vector<std::vector<std::string>> rows;
    for (const auto& [name, tally] : {std::pair("lines", suite.lines), std::pair("branches", suite.branches)}) {
        if (tally.total > 0)
            rows.push_back({percentage(tally.covered, tally.total),
                            fmt::format("of their {} {} run", with_commas(tally.total), name)});
    }
    text += format_table(rows, "><", "  ");

    rows.clear();
    if (suite.unstable_values > 0) {
        rows.push_back({counted(suite.unstable_values, "value"),
                        fmt::format("varied in {}", counted(report.differential.runs, "run"))});
    }
    for (std::size_t at = 0; at < rejection_words.size(); ++at) {
        if (suite.rejected.at(at) > 0)
            rows.push_back({counted(suite.rejected.at(at), "test"), std::string(rejection_words.at(at).sentence)});
    }
    if (!rows.empty()) text += '\n' + style.bold("Left out") + '\n' + format_table(rows, "<<", "  ");
    if (!report.against.empty() && !suite.files.empty()) text += '\n' + comparison_text(report, style, in_full);
    return text + '\n' + written_files(files, style);
}

}  // namespace fika::report
