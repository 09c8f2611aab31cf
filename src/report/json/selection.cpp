#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/commands.hpp"

namespace fika::report {
namespace {

void write_selection_summary(JsonWriter& json, const select::Selection& selection) {
    const select::Counts counts = selection.counts();
    json.key("summary").begin_object();
    json.key("testClasses").number(selection.suite->classes.size()).key("selectedClasses").number(counts.classes);
    json.key("testMethods").number(counts.all_methods).key("selectedMethods").number(counts.methods);
    json.key("scenarios").number(selection.suite->scenarios.size()).key("selectedScenarios").number(counts.scenarios);
    json.end_object();
}

void write_scope(JsonWriter& json, const Selected& selected) {
    json.key("files").begin_array();
    for (const select::ChangedFile& file : selected.scope.files) {
        json.begin_object().key("file").string(file.change.path());
        json.key("change").string(word_for(file.change.kind()));
        if (file.change.kind() == vcs::FileChange::Kind::renamed)
            json.key("renamedFrom").string(file.change.before.path);
        json.key("role").string(word_for(file.role)).end_object();
    }
    json.end_array();
    json.key("changes").begin_array();
    for (const select::Change& change : selected.scope.changes) {
        json.begin_object().key("name").string(change_name(selected.program, change));
        json.key("kind").string(word_for(change.kind)).key("change").string(word_for(change.how));
        json.key("module").string_or_null(module_name_of(selected.program, change.module));
        json.key("file").string(change.path).key("line").optional(change.line);
        json.key("issue").string_or_null(change.issue).end_object();
    }
    json.end_array();
}

void write_test_name(JsonWriter& json, const program::Program& program, const select::Test& test) {
    json.key("test").string(test_name(test));
    json.key("module").string_or_null(module_name_of(program, test.module()));
    if (test.scenario != nullptr) json.key("scenario").string(test.scenario->name);
}

void write_selected_tests(JsonWriter& json, const Selected& selected) {
    json.key("related").begin_array();
    for (const select::Related& related : selected.selection.related) {
        write_test_name(json.begin_object(), selected.program, related.test);
        json.key("because").begin_array().string(test_name(related.test));
        for (const select::ChainLink& link : related.chain) json.string(entity_name(selected.program, link.to));
        json.end_array().key("via").begin_array();
        for (const select::ChainLink& link : related.chain) json.string(word_for(link.via));
        json.end_array().key("issues").strings(related.issues).end_object();
    }
    json.end_array();
    json.key("disconnected").begin_array();
    for (const select::Disconnected& test : selected.selection.disconnected) {
        write_test_name(json.begin_object(), selected.program, test.test);
        json.key("reason").string(doubt_text(selected.program, test)).key("kind").string(word_for(test.doubt));
        json.key("issues").strings(test.issues).end_object();
    }
    json.end_array();
    json.key("runners").begin_array();
    for (const program::Class* runner : selected.selection.suite->runners) json.string(select::runner_name(*runner));
    json.end_array();
}

void write_test_run(JsonWriter& json, const Selected& selected) {
    json.key("run").begin_object().key("file").string(selected.run_file);
    json.key("passed").number(selected.run->passed).key("skipped").number(selected.run->skipped);
    json.key("failures").begin_array();
    for (const select::Result& result : selected.run->failures) {
        json.begin_object().key("test").string(result_name(result));
        json.key("module").string_or_null(result.module);
        json.key("status").string(word_for(result.status));
        json.key("message").string(result_message(result)).end_object();
    }
    json.end_array().end_object();
}

}  // namespace

std::string selection_json(const Selected& selected, std::span<const Diagnostic> diagnostics) {
    JsonDocument json;
    json.key("from").string(selected.scope.range.from);
    json.key("to").string_or_null(selected.scope.range.to);
    json.key("level").string(selected.selection.level == select::Level::classes ? "class" : "method");
    write_selection_summary(json, selected.selection);
    write_scope(json, selected);
    write_selected_tests(json, selected);
    json.key("unreached").begin_array();
    for (const select::Change* change : selected.selection.unreached)
        json.string(change_name(selected.program, *change));
    json.end_array();
    if (selected.run != nullptr) write_test_run(json, selected);
    return json.finish(diagnostics);
}

}  // namespace fika::report
