#include "fika/synthesis/symbolic/bounds.hpp"

#include <array>
#include <charconv>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"

namespace fika::symbolic {

void Bounds::set(std::string_view assignment) {
    constexpr std::array<std::pair<std::string_view, unsigned Bounds::*>, 10> members{{
        {"depth", &Bounds::depth},
        {"loop", &Bounds::loop},
        {"steps", &Bounds::steps},
        {"length", &Bounds::length},
        {"objects", &Bounds::objects},
        {"calls", &Bounds::calls},
        {"memory", &Bounds::memory},
        {"query", &Bounds::query},
        {"idle", &Bounds::idle},
        {"paths", &Bounds::paths},
    }};
    const std::string_view name = assignment.substr(0, assignment.find('='));
    const std::string_view digits = assignment.substr(std::min(name.size() + 1, assignment.size()));
    std::string names;
    for (const auto& [known, member] : members) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", known);
        if (known != name) continue;
        int value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error != std::errc() || end != digits.end() || value < 1) {
            throw InputError("--bound", fmt::format("`{}` gives no positive number", assignment),
                             fmt::format("Write it like {}={}", name, this->*member));
        }
        this->*member = static_cast<unsigned>(value);
        return;
    }
    throw InputError("--bound", fmt::format("there is no bound `{}`", name), "Use one of " + names);
}

}  // namespace fika::symbolic
