#include "fika/support/base/limits.hpp"

#include <array>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika {
namespace {

std::optional<std::uint64_t> parse_amount(std::string_view text) {
    unsigned shift = 0;
    if (const auto suffix = text.empty() ? text.npos : std::string_view("KMG").find(text.back()); suffix != text.npos) {
        shift = 10 * (static_cast<unsigned>(suffix) + 1);
        text.remove_suffix(1);
    }
    std::uint64_t amount = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
    if (error != std::errc() || end != text.end() || amount == 0 || amount > UINT64_MAX >> shift) return std::nullopt;
    return amount << shift;
}

}  // namespace

void Limit::refuse(std::uint64_t amount, std::string_view location) const {
    throw LimitError(
        std::string(location),
        fmt::format("{} {} is past the limit {} of {}", with_commas(amount), unit, name, with_commas(value)),
        fmt::format("If the input is sound, raise the limit with --limit {}={}", name, amount));
}

void Limits::set(std::string_view assignment) {
    const std::array all{&archive_entries, &class_size,   &nested_jar_size, &inflated_size, &expansion,
                         &archive_nesting, &xml_size,     &xml_depth,       &source_size,   &html_size,
                         &paths,           &change_sites, &report_source};
    const std::string location = fmt::format("--limit {}", assignment);
    std::string names;
    for (Limit* limit : all) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", limit->name);
        if (limit->name != assignment.substr(0, assignment.find('='))) continue;
        const auto amount = parse_amount(assignment.substr(assignment.find('=') + 1));
        if (!amount) {
            throw InputError(location, "the value is not a positive whole number",
                             fmt::format("Write it like {0}=5000 or {0}=8G", limit->name));
        }
        limit->value = *amount;
        return;
    }
    throw InputError(location, "there is no such limit", "Use one of " + names);
}

}  // namespace fika
