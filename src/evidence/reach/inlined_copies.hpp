#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "fika/evidence/coverage/coverage.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"

namespace fika::reach {

/// A site of a Kotlin class, and where it was written.
struct Occurrence {
    /// What an original and its copies agree on.
    using Key = std::tuple<std::optional<classfile::Line>, std::optional<classfile::Line>, classfile::MemberRef,
                           program::ArtifactId, std::string>;

    /// Of `site`, it fills in only the target.
    static Occurrence of(source::InlinedCode& code, const program::Method& method, classfile::Offset offset,
                         const classfile::MemberRef& target);

    [[nodiscard]] Key key() const;

    const program::Method* method = nullptr;
    classfile::Offset offset = 0;
    source::InlinedCode::Origin origin;
    std::optional<classfile::Line> call_line;
    std::optional<source::InlinedCode::Expansion> lambda;
    std::optional<source::InlinedCode::Expansion> function;
    Site site;
};

/// The copies that test classes hold of those sites in inline functions that are not covered, by test class. Their
/// sites have a verdict, and no instruction. Tests are read only if there are such sites.
std::vector<std::vector<Occurrence>> find_copies_in_tests(const program::Program& program,
                                                          const std::vector<std::vector<Occurrence>>& in_project,
                                                          const coverage::Coverage& coverage, const Context& context);

}  // namespace fika::reach
