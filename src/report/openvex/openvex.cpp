#include "fika/report/openvex/openvex.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/report/display/frames.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using library::Evidence;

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

/// All that the patterns of one advisory matched.
struct Advisory {
    const library::Result* strongest = nullptr;
    std::vector<std::string> components;
    std::string namesake;
};

class StatementWriter {
public:
    explicit StatementWriter(const Why& why) : why_(why), product_(package_url(why.suppliers.of_project())) {
        const std::vector<BlindSpot> spots = list_blind_spots(why);
        for (const std::span<const BlindSpot> group : by_kind(spots)) {
            blind_spots_.append(blind_spots_.empty() ? "" : "; ");
            blind_spots_ += count_blind_spots(group.front().kind, group.size());
        }
        // Whoever misses a class, it may be of the library in question, or of one that needs that library.
        class_path_is_partial_ = std::ranges::any_of(
            spots, [](const BlindSpot& spot) { return spot.kind == "no-class-path" || spot.kind == "missing-class"; });
    }

    void write_all(JsonWriter& json) const {
        json.begin_array();
        for (const auto& [id, advisory] : gather()) {
            json.begin_object();
            json.key("vulnerability").begin_object().key("name").string(id).end_object();
            write_product(json, advisory);
            write_status(json, advisory);
            json.end_object();
        }
        json.end_array();
    }

private:
    [[nodiscard]] std::map<std::string, Advisory> gather() const {
        std::map<std::string, Advisory> advisories;
        for (const library::Answer& answer : why_.answers.answers) {
            if (answer.query.advisory.empty()) continue;
            Advisory& advisory = advisories[answer.query.advisory];
            if (advisory.namesake.empty()) advisory.namesake = answer.namesake;
            for (const std::size_t index : answer.results) {
                const library::Result& result = why_.answers.results[index];
                if (advisory.strongest == nullptr || result.evidence > advisory.strongest->evidence)
                    advisory.strongest = &result;
                if (const auto name = why_.suppliers.of(result.method.owner))
                    advisory.components.push_back(package_url(*name));
            }
            sort_unique(advisory.components);
        }
        return advisories;
    }

    void write_product(JsonWriter& json, const Advisory& advisory) const {
        json.key("products").begin_array().begin_object().key("@id").string(product_);
        if (!advisory.components.empty()) {
            json.key("subcomponents").begin_array();
            for (const std::string& url : advisory.components) json.begin_object().key("@id").string(url).end_object();
            json.end_array();
        }
        json.end_object().end_array();
    }

    void write_status(JsonWriter& json, const Advisory& advisory) const {
        const library::Result* result = advisory.strongest;
        if (result != nullptr && result->evidence != Evidence::no_path) {
            const std::vector<Frame> frames = frames_of(why_, *result);
            std::string path;
            for (const Frame& frame : frames) path.append(path.empty() ? "" : " -> ").append(frame.method);
            // Its class may be supplied where the product runs, or may not.
            json.key("status").string(result->is_missing ? "under_investigation" : "affected");
            json.key("status_notes").string(fmt::format("{}: {}", word_for(result->evidence), path));
            if (result->is_missing) return;
            json.key("action_statement")
                .string(fmt::format("Upgrade {}, or remove the calls that lead to {}.",
                                    frames.back().dependency.value_or("the dependency"), frames.back().method));
        } else if (!advisory.namesake.empty()) {
            json.key("status").string("under_investigation");
            json.key("status_notes")
                .string(fmt::format("no-path, but it may mean {}, in another package.", advisory.namesake));
        } else if (result == nullptr ? class_path_is_partial_ : !blind_spots_.empty()) {
            json.key("status").string("under_investigation");
            json.key("status_notes").string(fmt::format("no-path, but blind spots could hide one: {}.", blind_spots_));
        } else {
            json.key("status").string("not_affected");
            json.key("justification")
                .string(result == nullptr ? "component_not_present" : "vulnerable_code_not_in_execute_path");
        }
    }

    const Why& why_;
    std::string product_;
    std::string blind_spots_;
    bool class_path_is_partial_ = false;
};

}  // namespace

std::string openvex(const Why& why, std::string_view tool, std::chrono::sys_seconds issued) {
    const StatementWriter statements(why);
    std::string content = rfc_3339(issued);
    JsonWriter content_json(content);
    statements.write_all(content_json);

    std::string text;
    JsonWriter json(text);
    json.begin_object();
    json.key("@context").string("https://openvex.dev/ns/v0.2.0");
    json.key("@id").string(fmt::format("urn:fika-api-finder:vex:{:016x}", stable_hash(content)));
    json.key("author").string("fika-api-finder");
    json.key("timestamp").string(rfc_3339(issued));
    json.key("version").number(1);
    json.key("tooling").string(tool);
    statements.write_all(json.key("statements"));
    json.end_object();
    return text;
}

}  // namespace fika::report
