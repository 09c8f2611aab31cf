#include "fika/features/reduce/search.hpp"

#include <algorithm>

#include "fika/support/base/hash.hpp"
#include "fika/support/base/workers.hpp"

namespace fika::reduce {

Draft whole_draft(std::span<const Listing> files) {
    Draft draft;
    for (const Listing& file : files) draft.push_back(file.all());
    return draft;
}

std::size_t lines_in(const Draft& draft) {
    std::size_t lines = 0;
    for (const Kept& kept : draft) lines += kept.size();
    return lines;
}

Search::Search(std::span<const Listing> files, Rig& rig, Settings settings)
    : files_(files), rig_(rig), settings_(std::move(settings)), best_(whole_draft(files)) {}

Search::Verdict Search::offer(std::size_t file, const Kept& candidate, const Guesses& next) {
    throw_if_stopped();
    Draft draft = with(file, candidate);
    const Key key = key_of(draft);
    if (const auto known = rejected_.find(key); known != rejected_.end()) return {false, known->second};
    if (!ahead_.contains(key)) run_ahead(file, candidate, next);
    const Attempt attempt = std::move(ahead_.extract(key).mapped());
    if (attempt.end == Attempt::End::abandoned) throw Stopped();

    const bool accepted = settings_.is_interesting(attempt, draft);
    if (accepted) {
        ++effort_.accepted;
        best_ = std::move(draft);
        ahead_.clear();
        if (attempt.adopt) attempt.adopt();
    } else {
        ++(attempt.end == Attempt::End::ran ? effort_.behaved_differently : effort_.did_not_compile);
        rejected_.emplace(key, attempt.errors);
    }
    if (settings_.on_trial) settings_.on_trial(*this);
    return {accepted, attempt.errors};
}

void Search::throw_if_stopped() const {
    if (process::interrupted() || process::Clock::now() >= settings_.end) throw Stopped();
}

Draft Search::with(std::size_t file, const Kept& candidate) const {
    Draft draft = best_;
    draft[file] = candidate;
    return draft;
}

/// By text, so that it is all one which of two equal lines went.
Search::Key Search::key_of(const Draft& draft) const {
    Key key{1, 2};
    for (std::size_t file = 0; file < files_.size(); ++file) {
        const std::string text = files_[file].text(draft[file]);
        key = {hash_text(text, key.first), std::hash<std::string>()(text) + 31 * key.second};
    }
    return key;
}

void Search::run_ahead(std::size_t file, const Kept& candidate, const Guesses& next) {
    std::vector<Draft> drafts{with(file, candidate)};
    std::vector<Key> keys{key_of(drafts[0])};
    while (next && drafts.size() < settings_.lanes) {
        const std::optional<Kept> guess = next();
        if (!guess) break;
        Draft draft = with(file, *guess);
        const Key key = key_of(draft);
        if (rejected_.contains(key) || ahead_.contains(key) || std::ranges::count(keys, key) > 0) continue;
        drafts.push_back(std::move(draft));
        keys.push_back(key);
    }
    std::vector<Attempt> attempts = Workers(settings_.lanes).map(drafts.size(), [&](std::size_t lane) {
        return rig_.run(drafts[lane], static_cast<unsigned>(lane));
    });
    for (std::size_t at = 0; at < keys.size(); ++at) ahead_.emplace(keys[at], std::move(attempts[at]));
}

}  // namespace fika::reduce
