#pragma once

#include <cstdint>
#include <string_view>

namespace fika {

/// A bound on what an input may claim, checked before anything is allocated for it.
struct Limit {
    std::string_view name;  ///< As `--limit NAME=VALUE` spells it.
    std::string_view unit;
    std::uint64_t value;

    [[nodiscard]] bool exceeded_by(std::uint64_t amount) const { return amount > value; }

    /// Throws a LimitError that names this limit and how to raise it.
    [[noreturn]] void refuse(std::uint64_t amount, std::string_view location) const;

    void check(std::uint64_t amount, std::string_view location) const {
        if (exceeded_by(amount)) refuse(amount, location);
    }
};

/// Every limit of the product. docs/limits.md lists them for users.
struct Limits {
    static constexpr std::uint64_t mebibyte = 1U << 20U;
    static constexpr std::uint64_t gibibyte = 1U << 30U;
    /// Small entries of repeated text compress very well and harm nobody.
    static constexpr std::uint64_t expansion_allowance = 16 * mebibyte;

    Limit archive_entries{"archive-entries", "entries", 5'000'000};
    Limit class_size{"class-size", "bytes in one class", 64 * mebibyte};
    Limit nested_jar_size{"nested-jar-size", "bytes in one nested archive", 4 * gibibyte};
    Limit inflated_size{"inflated-size", "bytes to inflate in all", 32 * gibibyte};
    Limit expansion{"expansion", "times its compressed size", 200};
    Limit archive_nesting{"archive-nesting", "levels of archives", 4};
    Limit xml_size{"xml-size", "bytes of XML", 4 * gibibyte};
    Limit xml_depth{"xml-depth", "levels of XML elements", 64};
    Limit source_size{"source-size", "bytes in one text file", 64 * mebibyte};
    Limit html_size{"html-size", "bytes in one HTML page", 256 * mebibyte};
    Limit paths{"paths", "paths for one site", 1000};
    Limit change_sites{"change-sites", "indirect sites for one change", 20};
    Limit report_source{"report-source", "bytes of packed source in the HTML report", 24 * mebibyte};

    /// Applies `NAME=VALUE`, where the value may end in K, M or G.
    void set(std::string_view assignment);
};

}  // namespace fika
