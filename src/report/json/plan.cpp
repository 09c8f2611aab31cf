#include <array>

#include <fmt/core.h>

#include "fika/report/json/commands.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using generate::Row;

/// In the order of `Row::State`.
constexpr std::array<std::string_view, 4> row_words{"not-tried", "no-object", "failed", "covered"};

std::string source_type(const program::Program& program, std::string_view descriptor) {
    return program::type_text({descriptor}, [&](std::string_view name) { return dotted_name(program, name); });
}

void write_method_plan(JsonWriter& json, const program::Program& build, const generate::MethodPlan& plan) {
    const program::Program& program = build.from_tests_of(plan.method->owner->module());
    std::vector<std::vector<std::string>> names;
    json.begin_object().key("method").string(signature(program, *plan.method));
    json.key("module").string_or_null(program[plan.method->owner->module()].name);
    json.key("parameters").begin_array();
    for (const generate::Domain& domain : plan.parameters) {
        names.emplace_back();
        for (const std::string& type : domain.types) names.back().push_back(source_type(program, type));
        json.begin_object().key("declared").string(source_type(program, domain.declared));
        json.key("types").strings(names.back()).key("omitted").number(domain.omitted).end_object();
    }
    json.end_array().key("rows").begin_array();
    for (const Row& row : plan.rows) {
        json.begin_object().key("types").begin_array();
        for (std::size_t at = 0; at < names.size(); ++at) json.string(names[at][row.choices[at]]);
        json.end_array().key("result").string(row_words.at(static_cast<std::size_t>(row.state)));
        if (!row.detail.empty()) json.key("detail").string(row.detail);
        json.end_object();
    }
    json.end_array().end_object();
}

}  // namespace

void write_plan(JsonFile& json, const program::Program& program, const generate::Plan& plan, const Workers& workers) {
    json.begin_object().key("schemaVersion").number(1).key("interactionLevel").number(plan.level);
    json.key("summary").begin_object();
    json.key("methods").number(plan.methods.size());
    json.key("boundedParameters").number(plan.bounded_parameters());
    json.key("rows").number(plan.row_count());
    json.key("covered").number(plan.row_count(Row::State::covered));
    json.key("failed").number(plan.row_count(Row::State::failed));
    json.key("noObject").number(plan.row_count(Row::State::no_object));
    json.key("notTried").number(plan.row_count(Row::State::not_tried));
    json.end_object().key("methods");
    json.array(plan.methods.size(), workers,
               [&](JsonWriter& item, std::size_t at) { write_method_plan(item, program, plan.methods[at]); });
    json.end_object();
    json.flush();
}

std::string plan_note(const generate::Plan& plan) {
    const std::size_t bounded = plan.bounded_parameters();
    return fmt::format("{} of {} covered, for {}{}", with_commas(plan.row_count(Row::State::covered)),
                       counted(plan.row_count(), "row"), counted(plan.methods.size(), "method"),
                       bounded > 0 ? fmt::format("; types left out for {}", counted(bounded, "parameter")) : "");
}

}  // namespace fika::report
