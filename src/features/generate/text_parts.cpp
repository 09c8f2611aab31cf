#include "text_parts.hpp"

#include <algorithm>
#include <vector>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::generate {
namespace {

constexpr std::size_t shortest_part = 4;
constexpr std::size_t longest_part = 70;

using Words = std::vector<std::string_view>;

/// Each with the space or comma after it.
Words words_in(std::string_view line) {
    Words words;
    while (!line.empty()) {
        const std::size_t length = std::min(line.find_first_of(" ,"), line.size() - 1) + 1;
        words.push_back(line.substr(0, length));
        line.remove_prefix(length);
    }
    return words;
}

std::string_view spanned(std::string_view first, std::string_view last) {
    std::string_view text(first.begin(), last.end());
    while (text.ends_with(' ') || text.ends_with(',')) text.remove_suffix(1);
    return trim(text);
}

/// The first words that differ, with those before them that it takes to tell, and then as many as fit.
std::string_view part_within(const Words& words, std::string_view changed) {
    std::size_t last = 0;
    while (last < words.size() && contains(changed, spanned(words.front(), words[last]))) ++last;
    if (last == words.size()) return {};
    std::size_t first = last;
    while (contains(changed, spanned(words[first], words[last]))) --first;
    while (last + 1 < words.size() && spanned(words[first], words[last + 1]).size() <= longest_part) ++last;
    while (first > 0 && spanned(words[first - 1], words[last]).size() <= longest_part) --first;
    return spanned(words[first], words[last]);
}

/// The runs of words that all the texts have. Of a path that varies, the name of the file may still hold.
std::vector<Words> steady_runs(std::string_view line, std::span<const std::string> others) {
    const auto holds = [&](std::string_view first, std::string_view last) {
        return std::ranges::all_of(others,
                                   [&](const std::string& other) { return contains(other, spanned(first, last)); });
    };
    std::vector<Words> runs(1);
    for (std::string_view word : words_in(line)) {
        if (runs.back().empty() || !holds(runs.back().front(), word)) runs.emplace_back();
        if (!holds(word, word)) word.remove_prefix(word.rfind('/') + 1);
        if (holds(word, word)) runs.back().push_back(word);
    }
    return runs;
}

}  // namespace

std::string telling_part(std::string_view text, std::span<const std::string> others, std::string_view changed) {
    for (const std::string_view line : split(text, '\n')) {
        for (const Words& run : steady_runs(trim(line), others)) {
            const std::string_view part = part_within(run, changed);
            if (part.size() >= shortest_part && part.size() <= longest_part && std::ranges::any_of(part, is_letter))
                return std::string(part);
        }
    }
    return {};
}

}  // namespace fika::generate
