#pragma once

#include "cut_predictor.hpp"
#include "cuts.hpp"
#include "syntax_filter.hpp"

namespace fika::reduce {

/// The passes of the syntax reducer over one file. Each returns whether the file got shorter.
class FileReducer {
public:
    FileReducer(Search& search, std::size_t file, const Facts& facts);
    FileReducer(const FileReducer&) = delete;
    FileReducer& operator=(const FileReducer&) = delete;

    /// Removes comments, blank lines, and annotations that only the compiler reads.
    bool drop_filler();
    /// Makes all cuts that are predicted to be good, in one trial if that works.
    bool sweep();
    /// Tries each cut whose prediction is open, unless it was rejected before.
    bool cut_parts() { return try_each(part_cuts_); }
    bool cut_lines() { return try_each(line_cuts_); }
    /// Tries without every line that is not proven to be needed. If none goes, the file is 1-minimal.
    bool check_every_line();

private:
    /// Cuts that are made one after another, and what is left after each.
    struct Batch {
        std::vector<Cut*> cuts;
        std::vector<Kept> results;
    };

    [[nodiscard]] const Kept& kept() const { return search_.best()[file_]; }
    [[nodiscard]] const Listing& listing() const { return search_.files()[file_]; }

    bool compiles_perhaps(const Kept& candidate);
    /// Each gives a candidate that is worth a trial, or nothing.
    std::optional<Kept> with(const Cut& cut, const Kept& from);
    std::optional<Kept> with_good(const Cut& cut, const Kept& from);
    std::optional<Kept> with_open(const Cut& cut, const Kept& from);
    std::optional<Kept> without_line(std::size_t position);

    Batch gather();
    Cut& find_culprit(const Batch& batch);
    bool try_each(std::vector<Cut>& cuts);
    bool has_orphaned_method();
    [[nodiscard]] bool is_all_of_rejected_parent(const Cut& cut, const Kept& from) const;
    [[nodiscard]] bool must_move_the_trace(std::size_t position) const;
    void learn_from(const Search::Verdict& verdict, const Kept& candidate);

    Search& search_;
    std::size_t file_;
    const Facts& facts_;
    source::Structure structure_;
    SyntaxFilter filter_;
    CutPredictor predictor_;
    std::vector<Cut> part_cuts_;
    std::vector<Cut> line_cuts_;
    std::vector<Line> missed_elsewhere_;
};

}  // namespace fika::reduce
