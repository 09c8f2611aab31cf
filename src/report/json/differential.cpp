#include <algorithm>

#include "fika/model/program/nesting.hpp"
#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/commands.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::report {
namespace {

using generate::Behaviour;
using generate::Difference;
using generate::Suite;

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
    json.key("classes").number(report.suite.classes.size());
    json.key("tests").number(suite.total(&generate::SuiteFile::tests));
    json.key("assertions").number(suite.total(&generate::SuiteFile::assertions));
    json.key("unstableValues").number(suite.unstable_values);
    for (const auto& [name, tally] : {std::pair("lines", suite.lines), std::pair("branches", suite.branches)}) {
        json.key(name).begin_object();
        json.key("covered").number(tally.covered).key("total").number(tally.total).end_object();
    }
    json.key("dropped").begin_object();
    for (std::size_t at = 0; at < rejection_words.size(); ++at) {
        if (suite.rejected.at(at) > 0) json.key(rejection_words.at(at).code).number(suite.rejected.at(at));
    }
    json.end_object().end_object();
}

void write_comparison(JsonWriter& json, const DifferentialReport& report) {
    json.key("comparison").begin_object().key("against").begin_array();
    for (const generate::Version& version : report.differential.against) json.string(version.name);
    json.end_array().key("differingTests").number(report.suite.differing_tests());
    json.key("differences").begin_array();
    for (const Difference& difference : report.suite.differences) {
        json.begin_object().key("test").string(difference.test).key("file").string("differential/" + difference.path);
        json.key("module").string_or_null(report.program[difference.module].name);
        const program::Program& view = report.program.from_tests_of(difference.module);
        json.key("call").string(member_name(view, difference.call));
        if (!difference.reading.owner.empty()) json.key("reading").string(member_name(view, difference.reading));
        write_behaviour(json.key("before"), difference.before);
        write_behaviour(json.key("after"), difference.after);
        json.end_object();
    }
    json.end_array().end_object();
}

}  // namespace

std::string differential_json(const DifferentialReport& report, std::span<const Diagnostic> diagnostics) {
    JsonDocument json;
    json.key("seed").number(report.options.seed).key("runs").number(report.differential.runs);
    if (!report.shard.empty()) json.key("shard").string(report.shard);
    json.key("ending").string(words_of(report.suite.stop).code);
    write_suite_summary(json, report);
    json.key("classes").begin_array();
    for (const program::Class* type : report.suite.classes) {
        const auto file = std::ranges::find(report.suite.files, type, &generate::SuiteFile::subject);
        const bool has_tests = file != report.suite.files.end();
        json.begin_object().key("class").string(dotted_name(report.program.from(*type), type->name()));
        json.key("module").string_or_null(report.program[type->module()].name);
        if (has_tests) json.key("file").string("differential/" + file->path);
        json.key("tests").number(has_tests ? file->tests : 0);
        json.key("assertions").number(has_tests ? file->assertions : 0).end_object();
    }
    json.end_array();
    if (!report.differential.against.empty()) write_comparison(json, report);
    return json.finish(diagnostics);
}

}  // namespace fika::report
