#include <algorithm>
#include <deque>

#include "cut_predictor.hpp"
#include "fika/support/base/strings.hpp"
#include "syntax_filter.hpp"

namespace fika::reduce {
namespace {

using source::Part;

/// The passes of the syntax reducer over one file. Each returns whether the file got shorter.
class FileReducer {
public:
    FileReducer(Search& search, std::size_t file, const Facts& facts)
        : search_(search),
          file_(file),
          facts_(facts),
          structure_(source::parse_structure(listing().text())),
          filter_(listing(), facts),
          predictor_(search, file, structure_, facts),
          part_cuts_(cuts_of_parts(structure_)),
          line_cuts_(cuts_of_lines(structure_, listing().line_count())) {}

    FileReducer(const FileReducer&) = delete;
    FileReducer& operator=(const FileReducer&) = delete;

    /// Removes comments, blank lines, and annotations that only the compiler reads.
    bool drop_filler() {
        Kept candidate = kept();
        std::erase_if(candidate, [&](Line line) {
            return line > facts_.numbered && std::ranges::binary_search(structure_.filler, line);
        });
        for (const Cut& cut : part_cuts_) {
            if (structure_.parts[cut.part].kind == Part::Kind::hint &&
                predictor_.of(cut, candidate) == Prediction::good) {
                candidate = cut.applied_to(std::move(candidate));
            }
        }
        return candidate != kept() && compiles_perhaps(candidate) && search_.offer(file_, candidate).accepted;
    }

    /// Makes all cuts that are predicted to be good, in one trial if that works.
    bool sweep() {
        // Past this many culprits, as under heavy reflection, bisecting costs more than trying each cut alone.
        constexpr std::size_t most_bisections = 6;
        const std::size_t before = kept().size();
        for (std::size_t bisections = 0;;) {
            const Batch batch = gather();
            if (batch.cuts.empty()) break;
            const Search::Verdict verdict = search_.offer(file_, batch.results.back());
            if (verdict.accepted) break;
            std::vector<Cut*> suspects = blame(batch.cuts, verdict.errors, listing(), batch.results.back(), structure_);
            if (suspects.empty() && ++bisections > most_bisections) suspects = batch.cuts;
            if (suspects.empty()) find_culprit(batch).record = Cut::Record::rejected;
            for (Cut* cut : suspects) cut->record = Cut::Record::suspect;
        }
        return kept().size() < before;
    }

    /// Tries each cut whose prediction is open, unless it was rejected before.
    bool cut_parts() { return try_each(part_cuts_); }
    bool cut_lines() { return try_each(line_cuts_); }

    /// Tries without every line that is not proven to be needed. If none goes, the file is 1-minimal.
    bool check_every_line() {
        const std::size_t before = kept().size();
        const auto next_above = [&](std::size_t& position) {
            std::optional<Kept> candidate;
            while (!candidate && position > 0) candidate = without_line(--position);
            return candidate;
        };
        std::size_t position = before;
        while (const std::optional<Kept> candidate = next_above(position)) {
            const auto guesses = [&, above = position]() mutable { return next_above(above); };
            learn_from(search_.offer(file_, *candidate, guesses), *candidate);
        }
        return kept().size() < before;
    }

private:
    /// Cuts that are made one after another, and what is left after each.
    struct Batch {
        std::vector<Cut*> cuts;
        std::vector<Kept> results;
    };

    [[nodiscard]] const Kept& kept() const { return search_.best()[file_]; }
    [[nodiscard]] const Listing& listing() const { return search_.files()[file_]; }
    [[nodiscard]] bool removes(const Cut& cut, Part::Kind kind) const {
        return cut.kind == Cut::Kind::part && structure_.parts[cut.part].kind == kind;
    }

    bool compiles_perhaps(const Kept& candidate) {
        search_.throw_if_stopped();
        return filter_.passes(candidate, kept());
    }

    /// This, `with_good`, `with_open` and `without_line` give a candidate that is worth a trial, or nothing.
    std::optional<Kept> with(const Cut& cut, const Kept& from) {
        Kept candidate = cut.applied_to(from);
        // A table can have thousands of rows, and a parse for each would take longer than its trials.
        if (!removes(cut, Part::Kind::element) && !compiles_perhaps(candidate)) return std::nullopt;
        return candidate;
    }

    std::optional<Kept> with_good(const Cut& cut, const Kept& from) {
        if (cut.record != Cut::Record::untried || predictor_.of(cut, from) != Prediction::good) return std::nullopt;
        return with(cut, from);
    }

    std::optional<Kept> with_open(const Cut& cut, const Kept& from) {
        if (cut.record == Cut::Record::rejected) return std::nullopt;
        const Prediction prediction = predictor_.of(cut, from);
        const bool is_for_sweep = prediction == Prediction::good && cut.record == Cut::Record::untried;
        if (prediction == Prediction::poor || is_for_sweep || is_all_of_rejected_parent(cut, from)) return std::nullopt;
        return with(cut, from);
    }

    std::optional<Kept> without_line(std::size_t position) {
        const Line line = kept()[position];
        if (predictor_.is_needed_elsewhere(line) || std::ranges::count(missed_elsewhere_, line) > 0 ||
            must_move_the_trace(position)) {
            return std::nullopt;
        }
        Kept candidate = kept();
        candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(position));
        if (!compiles_perhaps(candidate)) return std::nullopt;
        return candidate;
    }

    Batch gather() {
        Batch batch;
        Kept left = kept();
        const auto take_all = [&](const auto& is_wanted) {
            const std::size_t before = batch.cuts.size();
            for (Cut& cut : part_cuts_) {
                std::optional<Kept> result;
                if (is_wanted(cut)) result = with_good(cut, left);
                if (!result) continue;
                left = *result;
                batch.cuts.push_back(&cut);
                batch.results.push_back(std::move(*result));
            }
            return batch.cuts.size() > before;
        };
        // Whole methods go first, since removing one can free others and saves looking into it.
        const auto removes_method = [&](const Cut& cut) { return removes(cut, Part::Kind::method); };
        while (take_all(removes_method) || take_all([](const Cut&) { return true; })) continue;
        return batch;
    }

    /// Keeps the longest start of the batch that bisection finds acceptable, and returns the cut after it.
    Cut& find_culprit(const Batch& batch) {
        std::size_t good = 0;
        for (std::size_t bad = batch.cuts.size(); bad - good > 1;) {
            const std::size_t middle = (good + bad) / 2;
            (search_.offer(file_, batch.results[middle - 1]).accepted ? good : bad) = middle;
        }
        return *batch.cuts[good];
    }

    bool try_each(std::vector<Cut>& cuts) {
        const std::size_t before = kept().size();
        const auto next_from = [&](std::size_t& at, const Kept& from) {
            std::optional<Kept> candidate;
            while (!candidate && at < cuts.size()) candidate = with_open(cuts[at++], from);
            return candidate;
        };
        std::size_t at = 0;
        std::size_t streak = 0;
        while (const std::optional<Kept> single = next_from(at, kept())) {
            // After a run of successes, as in a table or a list of registrations, take twice as many at once.
            Kept candidate = *single;
            std::size_t end = at;
            for (std::size_t taken = 1; taken < streak; ++taken)
                candidate = next_from(end, candidate).value_or(candidate);
            if (candidate != *single && search_.offer(file_, candidate).accepted) {
                at = end;
                streak *= 2;
            } else {
                const auto guesses = [&, later = at]() mutable { return next_from(later, kept()); };
                const Search::Verdict verdict = search_.offer(file_, *single, guesses);
                streak = candidate != *single || !verdict.accepted ? 0 : streak + 1;
                if (!verdict.accepted) {
                    cuts[at - 1].record = Cut::Record::rejected;
                    learn_from(verdict, *single);
                    continue;
                }
            }
            // Otherwise trials would be spent inside a method that is about to go.
            if (has_orphaned_method()) sweep();
        }
        return kept().size() < before;
    }

    bool has_orphaned_method() {
        return std::ranges::any_of(part_cuts_, [&](const Cut& cut) {
            return removes(cut, Part::Kind::method) && count_within(facts_.ran, cut.spans[0]) > 0 &&
                   with_good(cut, kept());
        });
    }

    /// Such a line is all but certain to be needed, so its one trial is left to `check_every_line`.
    [[nodiscard]] bool is_all_of_rejected_parent(const Cut& cut, const Kept& from) const {
        if (cut.kind != Cut::Kind::part || count_within(from, cut.spans[0]) != 1) return false;
        const source::PartId parent = structure_.parts[cut.part].parent;
        constexpr std::size_t header_line_and_brace = 3;
        return parent && count_within(from, structure_.parts[parent].lines) <= header_line_and_brace &&
               std::ranges::any_of(part_cuts_, [&](const Cut& other) {
                   return other.part == parent && other.record == Cut::Record::rejected;
               });
    }

    /// Without a line above the numbered one, the line below takes that number. It can only fail there if it has code.
    [[nodiscard]] bool must_move_the_trace(std::size_t position) const {
        if (position + 1 >= facts_.numbered) return false;
        if (facts_.numbered >= kept().size() || std::ranges::binary_search(structure_.filler, kept()[position]))
            return true;
        return !facts_.fails_at_brace && trim(listing().text(kept()[facts_.numbered])) == "}";
    }

    /// If a file that is not being reduced misses a symbol without some line, no other deletion can make up for it.
    void learn_from(const Search::Verdict& verdict, const Kept& candidate) {
        const auto is_missed_elsewhere = [&](const worker::CompileError& error) {
            return contains(error.message, "cannot find symbol") &&
                   std::ranges::count(search_.files(), error.path, &Listing::path) == 0;
        };
        if (candidate.size() + 1 == kept().size() && std::ranges::any_of(verdict.errors, is_missed_elsewhere)) {
            missed_elsewhere_.push_back(*std::ranges::mismatch(kept(), candidate).in1);
        }
    }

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

}  // namespace

void reduce_by_syntax(Search& search, std::span<const Facts> facts) {
    std::deque<FileReducer> files;
    for (std::size_t file = 0; file < facts.size(); ++file) files.emplace_back(search, file, facts[file]);
    const auto on_all = [&](bool (FileReducer::*pass)()) {
        bool changed = false;
        for (FileReducer& file : files) changed |= (file.*pass)();
        return changed;
    };

    on_all(&FileReducer::drop_filler);
    // Every success can free something for a cheaper pass, and voids what the last pass has proven so far.
    while (on_all(&FileReducer::sweep) || on_all(&FileReducer::cut_parts) || on_all(&FileReducer::cut_lines) ||
           on_all(&FileReducer::check_every_line)) {
    }
}

}  // namespace fika::reduce
