#include "fika/model/frameworks/names.hpp"

#include <algorithm>
#include <array>

#include "fika/support/base/strings.hpp"

namespace fika::frameworks {
namespace {

/// A `*` at either end of a name stands for any text. A name without a slash is compared with what follows the last
/// slash, so `Inject` is that annotation in any package.
struct Row {
    Meaning meaning;
    std::vector<std::string_view> names;
};

/// To add a framework, write its rows in a new file under tables/, and include that here.
std::vector<Row> all_rows() {
    return {
#include "tables/containers.def"
#include "tables/cucumber.def"
#include "tables/doubles.def"
#include "tables/jakarta.def"
#include "tables/jqwik.def"
#include "tables/junit4.def"
#include "tables/junit5.def"
#include "tables/kotlin.def"
#include "tables/libraries.def"
#include "tables/logging.def"
#include "tables/mocking.def"
#include "tables/proxies.def"
#include "tables/scanning.def"
#include "tables/spring.def"
#include "tables/testng.def"
    };
}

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
        for (const Row& row : all_rows()) {
            for (const std::string_view name : row.names)
                patterns[static_cast<std::size_t>(row.meaning)].emplace_back(name);
        }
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

bool text_means(std::string_view text, Meaning meaning) {
    return std::ranges::any_of(patterns_of(meaning), [&](const Pattern& pattern) { return pattern.matches(text); });
}

}  // namespace fika::frameworks
