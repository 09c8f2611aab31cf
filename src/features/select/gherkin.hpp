#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fika::select {

struct Feature {
    /// An outline is one scenario, with the steps and tags of all its examples.
    struct Scenario {
        std::uint32_t line = 0;
        std::string name;
        std::vector<std::string> steps;                  ///< Without keywords, and with those of its backgrounds.
        std::vector<std::vector<std::string>> tag_sets;  ///< One for each table of examples, or one in all.
    };

    std::vector<Scenario> scenarios;  ///< None if its language is not English.
    std::string normalised;           ///< Its text without comments and layout.
};

/// Accepts any text.
Feature parse_feature(std::string_view text);

/// Evaluates one like `@a and not (@b or @c)`. One that is empty or cannot be read holds for all tags.
bool tag_expression_holds(std::string_view expression, const std::vector<std::string>& tags);

}  // namespace fika::select
