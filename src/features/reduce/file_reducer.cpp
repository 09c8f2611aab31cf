#include "file_reducer.hpp"

#include <algorithm>

#include "blame.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {

using source::Part;

FileReducer::FileReducer(Search& search, std::size_t file, const Facts& facts)
    : search_(search),
      file_(file),
      facts_(facts),
      structure_(source::parse_structure(listing().text())),
      filter_(listing(), facts),
      predictor_(search, file, structure_, facts),
      part_cuts_(cuts_of_parts(structure_)),
      line_cuts_(cuts_of_lines(structure_, listing().line_count())) {}

bool FileReducer::compiles_perhaps(const Kept& candidate) {
    search_.throw_if_stopped();
    return filter_.passes(candidate, kept());
}

bool FileReducer::drop_filler() {
    Kept candidate = kept();
    std::erase_if(candidate, [&](Line line) {
        return line > facts_.numbered && std::ranges::binary_search(structure_.filler, line);
    });
    for (const Cut& cut : part_cuts_) {
        if (structure_.parts[cut.part].kind == Part::Kind::hint && predictor_.of(cut, candidate) == Prediction::good) {
            candidate = cut.applied_to(std::move(candidate));
        }
    }
    return candidate != kept() && compiles_perhaps(candidate) && search_.offer(file_, candidate).accepted;
}

std::optional<Kept> FileReducer::with(const Cut& cut, const Kept& from) {
    Kept candidate = cut.applied_to(from);
    // A table can have thousands of rows, and a parse for each would take longer than its trials.
    const bool is_row = cut.kind == Cut::Kind::part && structure_.parts[cut.part].kind == Part::Kind::element;
    if (!is_row && !compiles_perhaps(candidate)) return std::nullopt;
    return candidate;
}

std::optional<Kept> FileReducer::with_good(const Cut& cut, const Kept& from) {
    if (cut.record != Cut::Record::untried || predictor_.of(cut, from) != Prediction::good) return std::nullopt;
    return with(cut, from);
}

FileReducer::Batch FileReducer::gather() {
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
    const auto removes_method = [&](const Cut& cut) {
        return cut.kind == Cut::Kind::part && structure_.parts[cut.part].kind == Part::Kind::method;
    };
    while (take_all(removes_method) || take_all([](const Cut&) { return true; })) continue;
    return batch;
}

/// Keeps the longest start of the batch that bisection finds acceptable, and returns the cut after it.
Cut& FileReducer::find_culprit(const Batch& batch) {
    std::size_t good = 0;
    for (std::size_t bad = batch.cuts.size(); bad - good > 1;) {
        const std::size_t middle = (good + bad) / 2;
        (search_.offer(file_, batch.results[middle - 1]).accepted ? good : bad) = middle;
    }
    return *batch.cuts[good];
}

bool FileReducer::sweep() {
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

/// Such a line is all but certain to be needed, so its one trial is left to `check_every_line`.
bool FileReducer::is_all_of_rejected_parent(const Cut& cut, const Kept& from) const {
    if (cut.kind != Cut::Kind::part || count_within(from, cut.spans[0]) != 1) return false;
    const source::PartId parent = structure_.parts[cut.part].parent;
    constexpr std::size_t header_line_and_brace = 3;
    return parent && count_within(from, structure_.parts[parent].lines) <= header_line_and_brace &&
           std::ranges::any_of(part_cuts_, [&](const Cut& other) {
               return other.part == parent && other.record == Cut::Record::rejected;
           });
}

std::optional<Kept> FileReducer::with_open(const Cut& cut, const Kept& from) {
    if (cut.record == Cut::Record::rejected) return std::nullopt;
    const Prediction prospect = predictor_.of(cut, from);
    const bool is_for_sweep = prospect == Prediction::good && cut.record == Cut::Record::untried;
    if (prospect == Prediction::poor || is_for_sweep || is_all_of_rejected_parent(cut, from)) return std::nullopt;
    return with(cut, from);
}

bool FileReducer::has_orphaned_method() {
    return std::ranges::any_of(part_cuts_, [&](const Cut& cut) {
        return cut.kind == Cut::Kind::part && structure_.parts[cut.part].kind == Part::Kind::method &&
               count_within(facts_.ran, cut.spans[0]) > 0 && with_good(cut, kept());
    });
}

bool FileReducer::try_each(std::vector<Cut>& cuts) {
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
        for (std::size_t taken = 1; taken < streak; ++taken) candidate = next_from(end, candidate).value_or(candidate);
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

/// If a file that is not being reduced misses a symbol without some line, no other deletion can make up for it.
void FileReducer::learn_from(const Search::Verdict& verdict, const Kept& candidate) {
    const auto is_missed_elsewhere = [&](const worker::CompileError& error) {
        return contains(error.message, "cannot find symbol") &&
               std::ranges::count(search_.files(), error.path, &Listing::path) == 0;
    };
    if (candidate.size() + 1 == kept().size() && std::ranges::any_of(verdict.errors, is_missed_elsewhere)) {
        missed_elsewhere_.push_back(*std::ranges::mismatch(kept(), candidate).in1);
    }
}

/// Without a line above the numbered one, the line below takes that number. It can only fail there if it has code.
bool FileReducer::must_move_the_trace(std::size_t position) const {
    if (position + 1 >= facts_.numbered) return false;
    if (facts_.numbered >= kept().size() || std::ranges::binary_search(structure_.filler, kept()[position]))
        return true;
    return !facts_.fails_at_brace && trim(listing().text(kept()[facts_.numbered])) == "}";
}

std::optional<Kept> FileReducer::without_line(std::size_t position) {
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

bool FileReducer::check_every_line() {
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

}  // namespace fika::reduce
