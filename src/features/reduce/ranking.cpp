#include "fika/features/reduce/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace fika::reduce {

double ochiai(Tally of_line, std::size_t all_failed) {
    if (of_line.failed == 0) return 0;
    // One exact division under the root, so that scores which are equal in theory are equal here.
    return std::sqrt(static_cast<double>(of_line.failed * of_line.failed) /
                     static_cast<double>(all_failed * (of_line.failed + of_line.passed)));
}

Ranking rank(std::vector<RankedLine> lines) {
    std::ranges::sort(lines, [](const RankedLine& a, const RankedLine& b) {
        return std::tie(b.score, a.file, a.line) < std::tie(a.score, b.file, b.line);
    });
    Ranking ranking;
    std::map<std::string, std::size_t> places;
    std::set<std::pair<std::size_t, Line>> seen;
    for (RankedLine& line : lines) {
        const auto [place, is_new] = places.emplace(line.file, ranking.files.size());
        if (is_new) ranking.files.push_back({line.file, line.score});
        if (!seen.emplace(place->second, line.line).second) continue;
        if (RankedFile& file = ranking.files[place->second]; line.score == file.score) ++file.lines;
        ranking.lines.push_back(std::move(line));
    }
    std::ranges::sort(ranking.files, [](const RankedFile& a, const RankedFile& b) {
        return std::tie(b.score, b.lines, a.file) < std::tie(a.score, a.lines, b.file);
    });
    return ranking;
}

}  // namespace fika::reduce
