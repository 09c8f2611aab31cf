#include <algorithm>

#include "cuts.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

using Words = std::vector<std::string_view>;

bool share_a_word(const Words& some, const Words& sorted) {
    return std::ranges::any_of(some, [&](std::string_view word) { return std::ranges::binary_search(sorted, word); });
}

/// Of the innermost method around a line. Empty if there is none.
source::Lines method_around(Line line, const source::Structure& structure) {
    source::Lines lines{1, 0};
    for (const source::Part& part : structure.parts) {
        if (part.kind == source::Part::Kind::method && part.lines.holds(line)) lines = part.lines;
    }
    return lines;
}

}  // namespace

std::vector<Cut*> blame(std::span<Cut* const> cuts, std::span<const worker::CompileError> errors, const Listing& file,
                        const Kept& candidate, const source::Structure& structure) {
    std::vector<Cut*> blamed;
    for (const worker::CompileError& error : errors) {
        const bool is_here = error.path == file.path() && error.line > 0 && error.line <= candidate.size();
        const Line line = is_here ? candidate[error.line - 1] : 0;
        const Words in_message = source::words_in(error.message);
        const Words on_line = is_here ? source::words_in(file.text(line)) : Words();
        const source::Lines method = method_around(line, structure);

        const auto declares = [&](const Cut& cut, const Words& words) {
            return cut.kind == Cut::Kind::part && share_a_word(structure.parts[cut.part].names, words);
        };
        const auto is_in_method = [&](const Cut& cut) { return method.holds(structure.parts[cut.part].lines); };
        const auto assigns_named = [&](const Cut& cut) {
            for (Line at = method.first; at <= method.last; ++at) {
                const std::string_view target = file.text(at).substr(0, file.text(at).find('='));
                if (cut.holds(at) && share_a_word(source::words_in(target), in_message)) return true;
            }
            return false;
        };
        const auto blame_those = [&](const auto& is_guilty) {
            const std::size_t before = blamed.size();
            std::ranges::copy_if(cuts, std::back_inserter(blamed), [&](const Cut* cut) { return is_guilty(*cut); });
            return blamed.size() > before;
        };

        // The most specific kind of evidence that points to any cut decides.
        const bool is_about_flow = contains(error.message, "initialized") || contains(error.message, "assigned");
        if (is_about_flow && blame_those(assigns_named)) continue;
        if (blame_those([&](const Cut& cut) { return declares(cut, in_message) && declares(cut, on_line); })) continue;
        if (blame_those([&](const Cut& cut) { return declares(cut, on_line); })) continue;
        if (!blame_those(is_in_method)) blame_those([&](const Cut& cut) { return declares(cut, in_message); });
    }
    return blamed;
}

}  // namespace fika::reduce
