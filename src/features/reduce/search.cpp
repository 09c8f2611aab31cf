#include "fika/features/reduce/search.hpp"

#include <algorithm>

#include "fika/support/base/hash.hpp"
#include "fika/support/base/workers.hpp"

namespace fika::reduce {

Variant original_variant(std::span<const Listing> files) {
    Variant variant;
    for (const Listing& file : files) variant.push_back(file.all());
    return variant;
}

std::size_t lines_in(const Variant& variant) {
    std::size_t lines = 0;
    for (const Kept& kept : variant) lines += kept.size();
    return lines;
}

Search::Search(std::span<const Listing> files, TrialRunner& runner, Settings settings)
    : files_(files), runner_(runner), settings_(std::move(settings)), best_(original_variant(files)) {}

Search::Verdict Search::offer(std::size_t file, const Kept& candidate, const Guesses& next) {
    throw_if_stopped();
    Variant variant = with(file, candidate);
    const Key key = key_of(variant);
    if (const auto known = rejected_.find(key); known != rejected_.end()) return {false, known->second};
    if (!ahead_.contains(key)) run_ahead(file, candidate, next);
    const Trial trial = std::move(ahead_.extract(key).mapped());
    if (trial.end == Trial::End::abandoned) throw Stopped();

    const bool accepted = settings_.is_interesting(trial, variant);
    if (accepted) {
        ++effort_.accepted;
        best_ = std::move(variant);
        ahead_.clear();
        if (trial.adopt) trial.adopt();
    } else {
        ++(trial.end == Trial::End::ran ? effort_.behaved_differently : effort_.did_not_compile);
        rejected_.emplace(key, trial.errors);
    }
    if (settings_.on_trial) settings_.on_trial(*this);
    return {accepted, trial.errors};
}

void Search::throw_if_stopped() const {
    if (process::interrupted() || process::Clock::now() >= settings_.end) throw Stopped();
}

Variant Search::with(std::size_t file, const Kept& candidate) const {
    Variant variant = best_;
    variant[file] = candidate;
    return variant;
}

/// By text, so that it is all one which of two equal lines went.
Search::Key Search::key_of(const Variant& variant) const {
    Key key{1, 2};
    for (std::size_t file = 0; file < files_.size(); ++file) {
        const std::string text = files_[file].text(variant[file]);
        key = {hash_text(text, key.first), std::hash<std::string>()(text) + 31 * key.second};
    }
    return key;
}

void Search::run_ahead(std::size_t file, const Kept& candidate, const Guesses& next) {
    std::vector<Variant> variants{with(file, candidate)};
    std::vector<Key> keys{key_of(variants[0])};
    while (next && variants.size() < settings_.lanes) {
        const std::optional<Kept> guess = next();
        if (!guess) break;
        Variant variant = with(file, *guess);
        const Key key = key_of(variant);
        if (rejected_.contains(key) || ahead_.contains(key) || std::ranges::count(keys, key) > 0) continue;
        variants.push_back(std::move(variant));
        keys.push_back(key);
    }
    std::vector<Trial> trials = Workers(settings_.lanes).map(variants.size(), [&](std::size_t lane) {
        return runner_.run(variants[lane], static_cast<unsigned>(lane));
    });
    for (std::size_t at = 0; at < keys.size(); ++at) ahead_.emplace(keys[at], std::move(trials[at]));
}

}  // namespace fika::reduce
