#include "fika/model/program/nesting.hpp"
#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/commands.hpp"

namespace fika::report {
namespace {

using explore::ExploredMethod;
using symbolic::Omission;
using symbolic::PathReport;

void write_place(JsonWriter& json, const program::Program& program, program::CodeLocation at) {
    json.key("at");
    if (!at.method) return void(json.null());
    const program::Method& method = program[at.method];
    json.begin_object().key("method").string(signature(program, method));
    json.key("file").string(method.owner->source_path());
    json.key("line").optional(method.line_table().line_at(at.offset)).end_object();
}

void write_explored_path(JsonWriter& json, const program::Program& program, const PathReport& path) {
    json.begin_object();
    json.key("end").string(word_for_end(path.end));
    if (const std::optional<std::string> result = result_text(path.result)) json.key("result").string(*result);
    if (path.end == PathReport::End::throws) {
        json.key("error").string(word_for_error(path.error));
        json.key("exception").string(dotted_name(program, path.exception));
        write_place(json, program, path.thrown_at);
    }
    if (path.reaches_goal) json.key("reachesSite").boolean(true);
    json.key("conditions").strings(path.conditions);
    json.key("inputs").begin_array();
    for (const PathReport::Input& input : path.inputs) {
        json.begin_object().key("name").string(input.name).key("value").string(input.value).end_object();
    }
    json.end_array();
    json.key("approximation").string_or_null(path.approximation);
    json.key("confirmed").boolean(path.is_confirmed);
    json.key("problem").string_or_null(path.problem);
    json.key("test").string_or_null(path.test);
    json.end_object();
}

void write_exploration(JsonWriter& json, const program::Program& program, const ExploredMethod& exploration) {
    json.begin_object();
    json.key("method").string(signature(program, *exploration.method));
    json.key("module").string_or_null(program[exploration.method->owner->module()].name);
    json.key("complete").boolean(exploration.is_complete());
    json.key("pathCount").number(exploration.path_count);
    json.key("branches").number(exploration.branch_count);
    json.key("coveredBranches").number(exploration.covered_branches);
    json.key("findings").begin_array();
    for (const std::size_t index : exploration.findings) json.number(index);
    json.end_array();
    json.key("paths").begin_array();
    for (const PathReport& path : exploration.paths)
        write_explored_path(json, program.from(*exploration.method->owner), path);
    json.end_array();
    json.key("gaps").begin_array();
    for (const Omission& omission : exploration.omissions) {
        json.begin_object().key("kind").string(words_for_gap(omission.gap.kind).key);
        json.key("detail").string_or_null(omission.gap.detail);
        write_place(json, program, omission.at);
        json.key("count").number(omission.count).end_object();
    }
    json.end_array();
    json.end_object();
}

}  // namespace

std::string exploration_json(const program::Program& program, const explore::Result& result,
                             std::span<const Diagnostic> diagnostics) {
    JsonDocument json;
    json.key("methods").begin_array();
    for (const ExploredMethod& exploration : result.methods) write_exploration(json, program, exploration);
    json.end_array();
    return json.finish(diagnostics);
}

}  // namespace fika::report
