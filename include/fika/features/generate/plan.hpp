#pragma once

#include <optional>

#include "fika/features/generate/blocks.hpp"
#include "fika/model/program/class.hpp"

namespace fika::generate {

struct PlanOptions {
    static constexpr unsigned highest_level = 6;

    unsigned level = 2;         ///< Each combination of the types of so many parameters is in some row.
    std::vector<Block> blocks;  ///< From an earlier run.
    Path blocks_file;
};

/// The types that one parameter is given, as descriptors.
struct Domain {
    std::string declared;
    /// Never empty. An abstract one is there alone, where no concrete subtype can be named, and means any object.
    std::vector<std::string> types;
    std::size_t omitted = 0;  ///< How many more there are, past the bound.
};

struct Row {
    enum class State : std::uint8_t {
        not_tried,
        no_object,  ///< The receiver, or an argument of just that type, could not be made.
        failed,     ///< The call was made, and never returned well.
        covered,
    };

    std::vector<unsigned> choices;  ///< For each parameter, a position among its types.
    State state = State::not_tried;
    std::string detail;  ///< For people: what is lacking, or what went wrong.
};

struct MethodPlan {
    const program::Method* method = nullptr;
    std::vector<Domain> parameters;
    std::vector<Row> rows;
};

/// What the combinatorial strategy set out to do, and how far it came.
struct Plan {
    unsigned level = 0;
    std::vector<MethodPlan> methods;
    std::vector<Block> blocks;

    /// Without a state, of all rows.
    [[nodiscard]] std::size_t row_count(std::optional<Row::State> state = {}) const;
    /// How many parameters have lost types to a bound.
    [[nodiscard]] std::size_t bounded_parameters() const;
};

/// Adds the plan of one more module.
void merge(std::optional<Plan>& all, std::optional<Plan> more);

}  // namespace fika::generate
