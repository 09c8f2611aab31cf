#pragma once

#include "fika/evidence/findings/call_tests.hpp"
#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/findings/exclusion.hpp"
#include "fika/evidence/findings/priorities.hpp"

namespace fika::findings {

/// The sites of one dependency or module.
struct Group {
    std::optional<std::string> name;
    reach::Tally sites;
};

/// The first items of a list, and how many follow them.
template <typename Item>
struct Shortlist {
    std::vector<Item> shown;
    std::size_t left_out = 0;
};

/// Most untested calls first, then by name.
struct Ranking : Shortlist<Group> {
    reach::Tally rest;  ///< The sites of the groups that are left out.
};

/// `possible`: the baseline accepts some of the calls that look like this one, and nothing tells which.
enum class Novelty : std::uint8_t { none, possible, certain };

/// An element of a module's class path.
struct ClassPathItem {
    program::Dependency dependency;
    std::string name;  ///< Of a library as sites name it, or of another module.
    reach::Tally sites;
};

/// What some findings rest on, and what they lack.
struct Basis {
    bool has_coverage = true;
    const coverage::RecordedRuns* recorded = nullptr;
    bool is_of_a_change = false;           ///< They lack the sites which a change does not affect.
    const Exclusion* exclusion = nullptr;  ///< Null unless they lack the sites of some classes.
};

/// What the outputs of `analyze` show: all ordering, grouping and cutting off is here, and a format only prints it.
/// Lists are made when asked for, so an output pays only for what it shows.
class Overview {
public:
    static constexpr std::size_t all = SIZE_MAX;

    Overview(const Findings& findings, const reach::ThirdPartyRules& rules, const Context& context,
             const Gates& gates = {}, const Basis& basis = {});

    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] const reach::Tally& total() const { return findings_.attribution.total; }
    [[nodiscard]] const Outcome& gates() const { return gates_; }
    [[nodiscard]] const Basis& basis() const { return basis_; }
    [[nodiscard]] std::size_t blind_spots() const { return findings_.graph.unresolved_reflection().size(); }
    [[nodiscard]] const Fingerprints& fingerprints() const;

    /// Outputs for people name modules only if several have classes.
    [[nodiscard]] bool has_modules() const { return has_modules_; }
    [[nodiscard]] reach::Tally tally(program::ModuleId module) const;
    /// For each module, in the order of look-up.
    [[nodiscard]] IdVector<program::ModuleId, std::vector<ClassPathItem>> class_paths() const;

    /// Those that have sites. One more than `most` is kept where a row for the rest would stand for it alone.
    [[nodiscard]] Ranking dependencies(std::size_t most = all) const;
    [[nodiscard]] Ranking modules(std::size_t most = all) const;
    /// The libraries that no site calls into, sorted, without any that may be there for the tests.
    [[nodiscard]] std::vector<std::string> unused_dependencies() const;

    /// The methods to test next. None without coverage data, which would have to tell what is untested.
    [[nodiscard]] Shortlist<const Priority*> next_to_test() const;
    /// By the rank of their methods.
    [[nodiscard]] Shortlist<reach::SiteId> untested(std::size_t most = all) const;
    /// The same, but with the new ones before all others.
    [[nodiscard]] Shortlist<reach::SiteId> untested_new_first(std::size_t most) const;
    /// The untested calls that the baseline does not accept.
    [[nodiscard]] Shortlist<reach::SiteId> new_sites(std::size_t most) const;
    /// The group of new calls that the site is in. Null if it is not new.
    [[nodiscard]] const Excess* excess(reach::SiteId site) const;
    [[nodiscard]] Novelty novelty(reach::SiteId site) const;

private:
    [[nodiscard]] const std::vector<Priority>& priorities() const;

    const Findings& findings_;
    const reach::ThirdPartyRules& rules_;
    const Context& context_;
    Basis basis_;
    bool has_modules_ = false;
    Lazy<Fingerprints> fingerprints_;
    Lazy<std::vector<Priority>> priorities_;
    Outcome gates_;
    HashMap<std::uint32_t, const Excess*> excess_of_site_;
};

}  // namespace fika::findings
