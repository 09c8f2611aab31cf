#include "fika/features/generate/covering_array.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

// IPOG (Lei and others, 2007): the array grows by one column at a time, first sideways and then downwards.
namespace fika::generate {
namespace {

using Cells = std::vector<unsigned>;

constexpr unsigned free_cell = ~0U;

/// Some columns, and which of their combinations no row has yet.
struct Interaction {
    std::vector<std::size_t> columns;
    std::vector<bool> missing;
};

class ArrayGrower {
public:
    ArrayGrower(Cells sizes, std::size_t strength) : sizes_(std::move(sizes)), strength_(strength) {}

    std::vector<Cells> grow() && {
        for (std::size_t column = strength_ - 1; column < sizes_.size(); ++column) {
            interactions_.clear();
            add_interactions({}, column);
            for (Cells& row : rows_) choose_cell(row, column);
            for (const Interaction& interaction : interactions_) {
                for (std::size_t number = 0; number < interaction.missing.size(); ++number) {
                    if (interaction.missing[number]) place(interaction, number);
                }
            }
        }
        return std::move(rows_);
    }

private:
    /// Each choice of earlier columns that starts with `chosen`, together with `column`.
    void add_interactions(std::vector<std::size_t> chosen, std::size_t column) {
        if (chosen.size() + 1 == strength_) {
            chosen.push_back(column);
            std::size_t count = 1;
            for (const std::size_t each : chosen) count *= sizes_[each];
            interactions_.push_back({std::move(chosen), std::vector<bool>(count, true)});
            return;
        }
        for (std::size_t next = chosen.empty() ? 0 : chosen.back() + 1; next < column; ++next) {
            chosen.push_back(next);
            add_interactions(chosen, column);
            chosen.pop_back();
        }
    }

    /// Of the combination that the row has there, unless one of those cells is free.
    [[nodiscard]] std::optional<std::size_t> number_in(const Cells& row, const Interaction& interaction) const {
        std::size_t number = 0;
        for (const std::size_t column : interaction.columns) {
            if (row[column] == free_cell) return std::nullopt;
            number = number * sizes_[column] + row[column];
        }
        return number;
    }

    void tick_off(const Cells& row) {
        for (Interaction& interaction : interactions_) {
            if (const auto number = number_in(row, interaction)) interaction.missing[*number] = false;
        }
    }

    /// The value that adds most. If none adds anything, the cell stays free for `place`.
    void choose_cell(Cells& row, std::size_t column) {
        unsigned best = free_cell;
        std::ptrdiff_t best_gain = 0;
        for (row[column] = 0; row[column] < sizes_[column]; ++row[column]) {
            const std::ptrdiff_t gain = std::ranges::count_if(interactions_, [&](const Interaction& interaction) {
                const auto number = number_in(row, interaction);
                return number && interaction.missing[*number];
            });
            if (gain > best_gain) best = row[column];
            best_gain = std::max(best_gain, gain);
        }
        row[column] = best;
        tick_off(row);
    }

    /// In the first row that has room for it, or else in a new one.
    void place(const Interaction& interaction, std::size_t number) {
        Cells wanted(sizes_.size(), free_cell);
        for (std::size_t at = interaction.columns.size(); at-- > 0;) {
            const std::size_t column = interaction.columns[at];
            wanted[column] = static_cast<unsigned>(number % sizes_[column]);
            number /= sizes_[column];
        }
        const auto found = std::ranges::find_if(rows_, [&](const Cells& row) {
            const auto fits = [&](std::size_t column) {
                return row[column] == free_cell || row[column] == wanted[column];
            };
            return std::ranges::all_of(interaction.columns, fits);
        });
        Cells& row = found != rows_.end() ? *found : rows_.emplace_back(wanted);
        for (const std::size_t column : interaction.columns) row[column] = wanted[column];
        tick_off(row);
    }

    Cells sizes_;
    std::size_t strength_;
    std::vector<Cells> rows_;
    std::vector<Interaction> interactions_;
};

}  // namespace

std::vector<std::vector<unsigned>> covering_array(std::span<const unsigned> sizes, unsigned strength) {
    // The largest first, which gives fewer rows. A column with one value needs no thought.
    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t column) { return sizes[column] == 1; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t column) { return sizes[column]; });
    if (order.empty()) return {Cells(sizes.size())};

    Cells ordered;
    for (const std::size_t column : order) ordered.push_back(sizes[column]);
    std::vector<Cells> rows;
    for (const Cells& grown : ArrayGrower(ordered, std::min<std::size_t>(strength, order.size())).grow()) {
        Cells& row = rows.emplace_back(sizes.size());
        for (std::size_t at = 0; at < order.size(); ++at) row[order[at]] = grown[at] == free_cell ? 0 : grown[at];
    }
    return rows;
}

}  // namespace fika::generate
