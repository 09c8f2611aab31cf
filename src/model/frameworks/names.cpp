#include <algorithm>
#include <array>

#include "fika/support/base/strings.hpp"
#include "table.hpp"

namespace fika::frameworks {
namespace {

struct Pattern {
    explicit Pattern(std::string_view written)
        : text(written),
          open_start(text.starts_with('*')),
          open_end(text.ends_with('*')),
          simple(!contains(text, "/")) {
        text.remove_prefix(open_start ? 1 : 0);
        text.remove_suffix(open_end ? 1 : 0);
    }

    [[nodiscard]] bool matches(std::string_view name) const {
        if (open_start) return open_end ? contains(name, text) : name.ends_with(text);
        return name.starts_with(text.front()) && (open_end ? name.starts_with(text) : name == text);
    }

    std::string_view text;
    bool open_start;
    bool open_end;
    bool simple;
};

const std::vector<Pattern>& patterns_of(Meaning meaning) {
    static const auto by_meaning = [] {
        std::array<std::vector<Pattern>, UINT8_MAX + 1> patterns;
        const auto add = [&](const Table& table) {
            for (const Row& row : table) {
                for (const std::string_view name : row.names)
                    patterns[static_cast<std::size_t>(row.meaning)].emplace_back(name);
            }
        };
#define FIKA_FRAMEWORK(name) add(name##_table());
#include "frameworks.def"
#undef FIKA_FRAMEWORK
        return patterns;
    }();
    return by_meaning[static_cast<std::size_t>(meaning)];
}

}  // namespace

bool means(std::string_view name, Meaning meaning) {
    const std::string_view simple = after_last(name, '/');
    return std::ranges::any_of(patterns_of(meaning),
                               [&](const Pattern& pattern) { return pattern.matches(pattern.simple ? simple : name); });
}

bool simple_name_means(std::string_view name, Meaning meaning) {
    return std::ranges::any_of(patterns_of(meaning),
                               [&](const Pattern& pattern) { return after_last(pattern.text, '/') == name; });
}

std::vector<std::string_view> names_with(Meaning meaning) {
    std::vector<std::string_view> names;
    for (const Pattern& pattern : patterns_of(meaning)) names.push_back(pattern.text);
    return names;
}

}  // namespace fika::frameworks
