#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/report/display/names.hpp"

namespace fika::report {

/// Colours text, or leaves it alone.
struct Style {
    bool colour = false;

    [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
    [[nodiscard]] std::string faint(std::string_view text) const { return paint("2", text); }
    [[nodiscard]] std::string red(std::string_view text) const { return paint("31", text); }
    [[nodiscard]] std::string green(std::string_view text) const { return paint("32", text); }
    [[nodiscard]] std::string yellow(std::string_view text) const { return paint("33", text); }

private:
    [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const;
};

/// Rows of printable cells, which may be coloured, in columns. `alignment` has a `<` or `>` for each column.
std::string format_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                         std::string_view indent = {});

}  // namespace fika::report
