#pragma once

#include "cuts.hpp"
#include "fika/features/reduce/reducers.hpp"

namespace fika::reduce {

/// How a cut is likely to fare. It only decides when and with what others a cut is tried, never the result's
/// minimality, which rests on the last pass over lines.
enum class Prediction : std::uint8_t {
    poor,  ///< Not worth a trial: it would be rejected, remove nothing, or hide the cause.
    open,  ///< Worth a trial of its own.
    good,  ///< It removes what never ran, or what nothing uses, so many can share a trial.
};

/// Judges the cuts of one file by what ran, and by what uses what.
class CutPredictor {
public:
    CutPredictor(const Search& search, std::size_t file, const source::Structure& structure, const Facts& facts);

    /// `kept` is this file's. The others are taken as the search has them.
    [[nodiscard]] Prediction of(const Cut& cut, const Kept& kept) const;

    /// Whether the line is the package, or the only declaration of a field, that another file is certain to need.
    [[nodiscard]] bool is_needed_elsewhere(Line line) const;

private:
    [[nodiscard]] Prediction of_part(source::PartId id, const Kept& kept) const;
    [[nodiscard]] Prediction of_member(source::PartId id, const Kept& kept) const;
    [[nodiscard]] Prediction of_hollow(const Cut& cut, const Kept& kept) const;
    [[nodiscard]] Prediction of_unwrap(const Cut& cut, const Kept& kept) const;
    [[nodiscard]] bool is_used(const Declaration& declaration, source::Lines own, const Kept& kept) const;
    [[nodiscard]] bool may_have_run(source::Lines lines) const;
    [[nodiscard]] bool is_dead(source::PartId id) const;

    const Search& search_;
    std::size_t file_;
    const IdVector<source::PartId, source::Part>& parts_;
    const Facts& facts_;
    IdVector<source::PartId, std::vector<const Declaration*>> declarations_;
    std::vector<Line> needed_elsewhere_;
};

}  // namespace fika::reduce
