#pragma once

#include "fika/model/sourcemap/inlined_code.hpp"
#include "method_uses.hpp"
#include "parsed_file.hpp"

namespace fika::excerpts {

/// Says where Kotlin source shows the instructions of one method. Operators, properties and inline functions make calls
/// that it does not name, so the line table decides as long as it fits.
class KotlinMarks {
public:
    KotlinMarks(const ParsedFile& file, const program::Method& method, const source::Declaration& declaration,
                const MethodUses& uses);

    /// False if the source has moved since it was compiled.
    [[nodiscard]] bool lines_fit() const { return lines_fit_; }
    /// Empty if the source does not show it.
    std::vector<source::Place> places_of(program::CodeLocation at);

private:
    std::optional<source::Line> line_of(program::CodeLocation at);
    bool is_misplaced(const NamedUse& use);
    [[nodiscard]] std::span<const source::Mention> mentions_in(source::MemberId member, const NamedUse* use) const;
    [[nodiscard]] std::vector<source::Place> places_by_name(const NamedUse* use) const;
    void add_initialisers(source::TypeId type);
    void add_static_initialisers();

    const ParsedFile& file_;
    const program::Method& method_;
    source::Declaration declaration_;
    const MethodUses& uses_;
    source::InlinedCode code_;
    std::vector<source::MemberId> members_;  ///< Its own, then the initialisers that are compiled into it.
    bool lines_fit_;
};

}  // namespace fika::excerpts
