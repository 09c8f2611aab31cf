#include "fika/features/why/advisories.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/file.hpp"

namespace fika::why {
namespace {

findings::Presence presence_of(const Result* result) {
    if (result == nullptr || result->scope == workspace::Scope::test) return findings::Presence::absent;
    if (result->is_missing) return findings::Presence::missing;
    return may_ship(result->scope) ? findings::Presence::may_ship : findings::Presence::provided;
}

/// `statement` comes with all matches as its components.
void decide(Statement& statement, std::span<const callgraph::BlindSpot> blind_spots) {
    const auto decisive = std::ranges::max_element(statement.components, {}, [](const Result* result) {
        return std::tuple(result->is_reached(), presence_of(result), result->evidence);
    });
    if (decisive != statement.components.end()) statement.decisive = *decisive;
    const bool is_reached = statement.decisive != nullptr && statement.decisive->is_reached();
    statement.verdict = findings::judge_advisory(
        {presence_of(statement.decisive), is_reached, !statement.namesake.empty()}, blind_spots);
    // The version of another module is not affected by a path to this one.
    std::erase_if(statement.components, [&](const Result* result) {
        const bool is_elsewhere =
            std::ranges::find_first_of(result->modules, statement.decisive->modules) == result->modules.end();
        return !may_ship(result->scope) || (is_reached && !result->is_reached() && is_elsewhere);
    });
}

}  // namespace

std::vector<Query> read_advisories(const Path& file, const Context& context) {
    // Spreadsheets save commas, semicolons or tabs, and quote a cell that holds a comma.
    constexpr std::string_view separators = " \t,;\"";
    constexpr auto form = "Write one on each line, like `CVE-2022-42889 org.apache.commons.text.lookup.Script*.lookup`";
    const auto unwrapped = [&](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
        return text.substr(0, text.find_last_not_of(separators) + 1);
    };

    std::vector<Query> queries;
    for (const ListItem& item : read_list_file(file, context.limits, context.encodings.named)) {
        const std::string_view line = unwrapped(item.text);
        if (line.empty()) continue;
        std::string_view id = line.substr(0, line.find_first_of(separators));
        const std::string_view pattern = unwrapped(line.substr(id.size()));
        if (id.ends_with(':')) id.remove_suffix(1);
        std::string location = fmt::format("{}:{}", file.native(), item.line);
        if (id.empty() || pattern.empty() || contains(id, "("))
            throw InputError(location, fmt::format("`{}` is not an advisory's id followed by a pattern", line), form);
        queries.push_back({Query::Kind::method, std::string(pattern), std::string(id), std::move(location)});
    }
    if (queries.empty()) throw InputError(file, "it holds no advisory", form);
    return queries;
}

std::vector<Statement> statements_of(const Answers& answers) {
    std::map<std::string, Statement> by_id;
    for (const Answer& answer : answers.answers) {
        if (answer.query.advisory.empty()) continue;
        Statement& statement = by_id.try_emplace(answer.query.advisory, Statement{answer.query.advisory}).first->second;
        if (statement.namesake.empty()) statement.namesake = answer.namesake;
        for (const std::size_t index : answer.results) statement.components.push_back(&answers.results[index]);
    }
    std::vector<Statement> statements;
    for (auto& [id, statement] : by_id) decide(statements.emplace_back(std::move(statement)), answers.blind_spots);
    return statements;
}

std::map<program::ModuleId, std::vector<const Result*>> products_of(const Statement& statement,
                                                                    const program::Program& program) {
    std::map<program::ModuleId, std::vector<const Result*>> products;
    const bool is_reached = statement.decisive != nullptr && statement.decisive->is_reached();
    const auto is_decided_for = [&](program::ModuleId module) {
        return !is_reached || std::ranges::count(statement.decisive->modules, module) > 0;
    };
    for (const Result* result : statement.components) {
        for (const program::ModuleId module : result->modules) {
            const bool is_concerned = result->is_reached() || is_decided_for(module);
            if (is_concerned && may_ship(result->scope_in(program[module]))) products[module].push_back(result);
        }
    }
    if (!products.empty()) return products;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        if (is_decided_for(program::ModuleId(at))) products.try_emplace(program::ModuleId(at));
    }
    return products;
}

std::chrono::sys_seconds time_of_issue(std::span<const std::string> advisory_files, const program::Program& program) {
    std::int64_t seconds = 0;
    if (const std::optional<std::string> variable = platform::environment_variable("SOURCE_DATE_EPOCH")) {
        constexpr std::int64_t year_10000 = 253'402'300'800;
        const std::string_view epoch = *variable;
        const auto [end, error] = std::from_chars(epoch.begin(), epoch.end(), seconds);
        if (error != std::errc() || end != epoch.end() || seconds < 0 || seconds >= year_10000) {
            throw InputError("SOURCE_DATE_EPOCH", fmt::format("`{}` is not a time", epoch),
                             "Set it to the seconds since 1970, as `git log -1 --format=%ct` prints them");
        }
    } else {
        const auto note = [&](const Path& file) { seconds = std::max(seconds, platform::modification_time(file)); };
        std::ranges::for_each(advisory_files, note);
        for (const program::ArtifactId id : program.class_path()) {
            if (program[id].holds_project) note(program[id].root.container->location());
        }
    }
    return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

}  // namespace fika::why
