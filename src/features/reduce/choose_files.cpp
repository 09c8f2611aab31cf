#include <map>

#include <fmt/core.h>

#include "codebase.hpp"
#include "fika/support/base/error.hpp"

namespace fika::reduce {
namespace {

constexpr const char* sources_remedy =
    "Name the root of the sources with --sources, or of the tests with --test-sources";

void add_if_new(std::vector<UnitId>& units, UnitId unit) {
    if (std::ranges::count(units, unit) == 0) units.push_back(unit);
}

}  // namespace

std::vector<UnitId> find_named_files(const std::vector<std::string>& names, const Codebase& codebase) {
    std::vector<UnitId> units;
    for (const std::string& name : names) {
        const std::vector<UnitId> found = codebase.match(name);
        if (found.empty()) {
            throw InputError(name, "no class of the project was compiled from such a file",
                             "Give its path or its class's name, and build the project first");
        }
        if (found.size() > 1) {
            throw InputError(name,
                             fmt::format("it could be {} or {}", codebase[found[0]].path, codebase[found[1]].path),
                             "Give more of its path");
        }
        if (!codebase[found[0]].source) throw InputError(name, "its Java source was not found", sources_remedy);
        add_if_new(units, found[0]);
    }
    return units;
}

Ranking read_ranking(const Path& file, const Codebase& codebase, const Context& context) {
    std::map<std::string, std::optional<std::string>, std::less<>> known;
    const auto find_file = [&](std::string_view name) {
        const auto [entry, is_new] = known.try_emplace(std::string(name));
        if (is_new) {
            const std::vector<UnitId> found = codebase.match(name);
            if (found.size() == 1) entry->second = codebase[found[0]].path;
        }
        return entry->second;
    };
    return read_ranking(file, find_file, context);
}

std::vector<UnitId> most_suspicious(const Ranking& ranking, std::size_t top, const std::vector<UnitId>& named,
                                    const Codebase& codebase, Diagnostics& diagnostics) {
    std::vector<UnitId> units;
    for (const RankedFile& file : ranking.files) {
        if (units.size() == top) break;
        const auto unit = std::ranges::find(codebase.units(), file.file, &Unit::path);
        const UnitId id(static_cast<std::size_t>(unit - codebase.units().begin()));
        if (!named.empty() && std::ranges::count(named, id) == 0) continue;
        if (unit->source) {
            units.push_back(id);
        } else {
            diagnostics.add("no-source", file.file, "it is suspicious, but has no Java source to reduce");
        }
    }
    for (const UnitId id : named) {
        if (units.size() < top) add_if_new(units, id);
    }
    if (units.empty() && ranking.files.empty()) {
        throw InputError("--top", "the failing test runs no line of the project, as far as its classes tell",
                         "Compile with line numbers, or name the files with --files");
    }
    if (units.empty()) throw InputError(ranking.files.front().file, "its Java source was not found", sources_remedy);
    return units;
}

}  // namespace fika::reduce
