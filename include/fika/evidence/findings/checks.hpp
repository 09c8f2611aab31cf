#pragma once

#include <optional>

#include "fika/evidence/findings/baseline.hpp"
#include "fika/evidence/findings/findings.hpp"

/// The gates. In both, a site is untested unless it is `covered`.
namespace fika::findings {

/// A percentage as the user wrote it. It is kept exact, so that 57 of 100 meets 57.
struct Percent {
    static constexpr std::uint64_t scale = 1'000'000;
    std::uint64_t millionths = 0;

    /// `80`, `72.5` or `80%`, from 0 to 100.
    static std::optional<Percent> parse(std::string_view text);
    /// `72.5`.
    [[nodiscard]] std::string text() const;
};

struct ShareCheck {
    Percent required;
    std::size_t shortfall = 0;  ///< How many more sites must be covered.

    [[nodiscard]] bool passed() const { return shortfall == 0; }
};

ShareCheck check_share(Percent required, const reach::Tally& total);

/// More untested sites of one fingerprint than the baseline accepts. If it accepts some, nothing tells which.
struct Excess {
    std::vector<reach::SiteId> sites;
    std::size_t accepted = 0;

    [[nodiscard]] std::size_t added() const { return sites.size() - accepted; }
};

struct BaselineCheck {
    std::vector<Excess> excesses;  ///< In the order of their first sites.
    std::size_t added = 0;
    std::size_t accepted = 0;
    std::size_t obsolete = 0;       ///< Accepted, but now covered or gone.
    std::size_t moved_methods = 0;  ///< Those that the baseline knows by another name.

    [[nodiscard]] bool passed() const { return added == 0; }
};

BaselineCheck check_baseline(const Baseline& baseline, const Findings& findings, const Fingerprints& fingerprints);

/// The gates that the user asked for.
struct Gates {
    std::optional<Percent> required;
    std::optional<Baseline> baseline;
};

/// How they went.
struct Outcome {
    std::optional<ShareCheck> share;
    std::optional<BaselineCheck> baseline;

    [[nodiscard]] bool passed() const { return (!share || share->passed()) && (!baseline || baseline->passed()); }
};

}  // namespace fika::findings
