#include "fika/report/openvex/openvex.hpp"

#include <array>
#include <set>

#include <fmt/core.h>

#include "fika/report/display/frames.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using findings::VexReason;

/// `name` is Maven coordinates, or the name of a file.
std::string package_url(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, ':');
    if (parts.size() < 3) return "pkg:generic/" + percent_encoded(name);
    return fmt::format("pkg:maven/{}/{}@{}", percent_encoded(parts[0]), percent_encoded(parts[1]),
                       percent_encoded(parts.back()));
}

std::string rfc_3339(std::chrono::sys_seconds time) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count());
}

void write_products(JsonWriter& json, const Why& why, const why::Statement& statement) {
    std::map<std::string, std::set<std::string>> products;
    for (const auto& [module, components] : products_of(statement, why.findings.program)) {
        std::set<std::string>& urls = products[package_url(why.suppliers.of(module))];
        for (const why::Result* result : components) {
            if (const auto& name = why.suppliers.of(result->method.owner, result->artifact()))
                urls.insert(package_url(*name));
        }
    }
    json.key("products").begin_array();
    for (const auto& [product, urls] : products) {
        json.begin_object().key("@id").string(product);
        if (!urls.empty()) {
            json.key("subcomponents").begin_array();
            for (const std::string& url : urls) json.begin_object().key("@id").string(url).end_object();
            json.end_array();
        }
        json.end_object();
    }
    json.end_array();
}

void write_trace(JsonWriter& json, const Why& why, const why::Statement& statement) {
    const std::vector<Frame> frames = frames_of(why, *statement.decisive);
    std::string path;
    for (const Frame& frame : frames) path.append(path.empty() ? "" : " -> ").append(frame.method);
    if (statement.verdict.reason == VexReason::provided)
        path += ". The library does not ship, so check the version that is provided where the product runs.";
    json.key("status_notes").string(fmt::format("{}: {}", word_for(statement.decisive->evidence), path));
    if (statement.verdict.status != findings::VexStatus::affected) return;
    json.key("action_statement")
        .string(fmt::format("Upgrade {}, or remove the calls that lead to {}.",
                            frames.back().dependency.value_or("the dependency"), frames.back().method));
}

void write_reason(JsonWriter& json, const Why& why, const why::Statement& statement) {
    std::string blind_spots;
    switch (statement.verdict.reason) {
        case VexReason::reached:
        case VexReason::provided: write_trace(json, why, statement); break;
        case VexReason::namesake:
            json.key("status_notes")
                .string(fmt::format("no-path, but it may mean {}, in another package.", statement.namesake));
            break;
        case VexReason::blind_spots:
            for (const auto group : blind_spots_by_kind(why))
                blind_spots.append(blind_spots.empty() ? "" : "; ").append(count_blind_spots(group));
            json.key("status_notes").string(fmt::format("no-path, but blind spots could hide one: {}.", blind_spots));
            break;
        case VexReason::not_in_execute_path:
            json.key("justification").string("vulnerable_code_not_in_execute_path");
            break;
        case VexReason::not_present: json.key("justification").string("component_not_present"); break;
    }
}

void write_statements(JsonWriter& json, const Why& why, std::span<const why::Statement> statements) {
    constexpr std::array<std::string_view, 3> statuses{"affected", "under_investigation", "not_affected"};
    json.begin_array();
    for (const why::Statement& statement : statements) {
        json.begin_object();
        json.key("vulnerability").begin_object().key("name").string(statement.advisory).end_object();
        write_products(json, why, statement);
        json.key("status").string(statuses.at(static_cast<std::size_t>(statement.verdict.status)));
        write_reason(json, why, statement);
        json.end_object();
    }
    json.end_array();
}

}  // namespace

std::string openvex(const Why& why, std::span<const why::Statement> statements, std::string_view tool,
                    std::chrono::sys_seconds issued) {
    std::string content = rfc_3339(issued);
    JsonWriter content_json(content);
    write_statements(content_json, why, statements);

    std::string text;
    JsonWriter json(text);
    json.begin_object();
    json.key("@context").string("https://openvex.dev/ns/v0.2.0");
    json.key("@id").string(fmt::format("urn:fika-api-finder:vex:{:016x}", stable_hash(content)));
    json.key("author").string("fika-api-finder");
    json.key("timestamp").string(rfc_3339(issued));
    json.key("version").number(1);
    json.key("tooling").string(tool);
    write_statements(json.key("statements"), why, statements);
    json.end_object();
    return text;
}

}  // namespace fika::report
