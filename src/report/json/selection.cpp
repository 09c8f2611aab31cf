#include "fika/report/json/selection.hpp"

#include <algorithm>

#include "fika/report/display/selection_words.hpp"
#include "fika/report/json/call_sites.hpp"

namespace fika::report {
namespace {

JsonWriter& string_or_null(JsonWriter& json, std::string_view text) {
    return text.empty() ? json.null() : json.string(text);
}

void write_selection_summary(JsonWriter& json, const select::Selection& selection) {
    const SelectionCounts counts(selection);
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
        json.key("file").string(change.path).key("line").optional(change.line);
        string_or_null(json.key("issue"), change.issue).end_object();
    }
    json.end_array();
}

void write_test_name(JsonWriter& json, const select::Test& test) {
    json.key("test").string(test_name(test));
    if (test.scenario != nullptr) json.key("scenario").string(test.scenario->name);
}

void write_selected_tests(JsonWriter& json, const Selected& selected) {
    json.key("related").begin_array();
    for (const select::Related& related : selected.selection.related) {
        write_test_name(json.begin_object(), related.test);
        json.key("because").begin_array().string(test_name(related.test));
        for (const select::Hop& hop : related.chain) json.string(thing_name(selected.program, hop.to));
        json.end_array().key("via").begin_array();
        for (const select::Hop& hop : related.chain) json.string(word_for(hop.via));
        json.end_array().key("issues").strings(related.issues).end_object();
    }
    json.end_array();
    json.key("disconnected").begin_array();
    for (const select::Disconnected& test : selected.selection.disconnected) {
        write_test_name(json.begin_object(), test.test);
        json.key("reason").string(doubt_text(selected.program, test)).key("kind").string(word_for(test.doubt));
        json.key("issues").strings(test.issues).end_object();
    }
    json.end_array();
    json.key("runners").begin_array();
    for (const program::Class* runner : selected.selection.suite->runners) json.string(runner_name(*runner));
    json.end_array();
}

void write_test_run(JsonWriter& json, const Selected& selected) {
    const std::vector<worker::TestResult>& results = selected.run->results;
    const auto count = [&](worker::TestStatus status) {
        return static_cast<std::uint64_t>(std::ranges::count(results, status, &worker::TestResult::status));
    };
    json.key("run").begin_object().key("file").string(selected.run_file);
    json.key("passed")
        .number(count(worker::TestStatus::passed))
        .key("skipped")
        .number(count(worker::TestStatus::skipped));
    json.key("failures").begin_array();
    for (const worker::TestResult& result : results) {
        if (!is_failure(result)) continue;
        json.begin_object().key("test").string(result_name(result)).key("status").string(word_for(result.status));
        json.key("message").string(result_message(result)).end_object();
    }
    json.end_array().end_object();
}

}  // namespace

std::string selection_json(const Selected& selected, std::span<const Diagnostic> diagnostics) {
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("schemaVersion").number(1);
    json.key("from").string(selected.scope.range.from);
    string_or_null(json.key("to"), selected.scope.range.to);
    json.key("level").string(selected.selection.level == select::Level::classes ? "class" : "method");
    write_selection_summary(json, selected.selection);
    write_scope(json, selected);
    write_selected_tests(json, selected);
    json.key("unreached").begin_array();
    for (const select::Change* change : selected.selection.unreached)
        json.string(change_name(selected.program, *change));
    json.end_array();
    if (selected.run != nullptr) write_test_run(json, selected);
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

}  // namespace fika::report
