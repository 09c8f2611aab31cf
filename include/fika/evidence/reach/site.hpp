#pragma once

#include <optional>
#include <vector>

#include "fika/evidence/coverage/verdict.hpp"
#include "fika/model/program/class.hpp"

namespace fika::reach {

using SiteId = Id<struct SiteTag>;

enum class SiteKind : std::uint8_t { call, constructor, reference, static_field, reflective };

/// One instruction that stands for a site.
struct SiteCopy {
    program::MethodId caller;  ///< As the source has it. A lambda's body belongs to the method that holds it.
    program::CodeLocation at;

    auto operator<=>(const SiteCopy&) const = default;
};

/// One place in the project's source that uses a third-party method.
struct Site {
    /// Never empty. Compilers copy `finally` blocks and a resource's `close()` within a method, and field
    /// initialisers into each constructor.
    std::vector<SiteCopy> copies;
    /// For a static field, its class's `<clinit>`.
    classfile::MemberRef target;
    SiteKind kind = SiteKind::call;
    /// That the instruction ran proves nothing: it only prepares the call, as a method reference does, or it is
    /// shared with an equal lambda elsewhere.
    bool deferred = false;
    /// Above 0 where one instruction stands for several sites, as a `ServiceLoader` does.
    std::uint16_t ordinal = 0;
    std::optional<classfile::Line> line;
    coverage::Judgement coverage;
    /// Where the target is a method that the project only declares: a class of the framework that implements it.
    std::string_view framework;

    [[nodiscard]] program::MethodId caller() const { return copies.front().caller; }
    [[nodiscard]] program::CodeLocation at() const { return copies.front().at; }
    /// The distinct instructions among the copies, `at()` first.
    [[nodiscard]] std::vector<program::CodeLocation> locations() const;
    /// The class whose jar is the site's dependency.
    [[nodiscard]] std::string_view dependency_class() const { return framework.empty() ? target.owner : framework; }
    [[nodiscard]] bool is_covered() const { return coverage.verdict == coverage::Verdict::covered; }
};

/// In order of class, then caller, then position.
using Sites = IdVector<SiteId, Site>;

}  // namespace fika::reach
