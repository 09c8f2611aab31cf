#include "fika/input/source/mentions.hpp"

#include <algorithm>

namespace fika::source {
namespace {

/// How many mentions of one name, on either side of a line, are looked at. It keeps a huge method linear.
constexpr std::ptrdiff_t neighbourhood = 32;

std::span<const Mention> mentions_around(std::span<const Mention> mentions, Line line) {
    const auto middle = std::ranges::lower_bound(mentions, line, {}, [](const Mention& mention) {
        return mention.implicit ? mention.line : mention.reach.last;
    });
    return {middle - std::min(neighbourhood, middle - mentions.begin()),
            middle + std::min(neighbourhood, mentions.end() - middle)};
}

Place place_mentioned(const Mention& mention) { return {mention.member, mention.line}; }

}  // namespace

std::span<const Mention> mentions_of(std::span<const Mention> mentions, Name name) {
    return {std::ranges::lower_bound(mentions, name, {}, &Mention::name),
            std::ranges::upper_bound(mentions, name, {}, &Mention::name)};
}

std::vector<Place> find_places(std::span<const Mention> mentions, const Clue& clue) {
    std::vector<Place> places;
    if (!clue.line) {
        if (mentions.size() == clue.peers) return {place_mentioned(mentions[clue.rank])};
        for (const Mention& mention : mentions) places.push_back(place_mentioned(mention));
        return places;
    }

    for (const Mention& mention : mentions_around(mentions, *clue.line)) {
        // What the source does not spell out is best shown on the line that reports give for it.
        if (mention.reach.holds(*clue.line))
            places.push_back({mention.member, mention.implicit ? *clue.line : mention.line});
    }
    if (places.empty()) return places;
    const auto exact = std::ranges::find(places, *clue.line, &Place::line);
    const bool trust_line = exact != places.end() && mentions.front().name.kind == Name::Kind::method;
    if (!trust_line && places.size() == clue.peers) return {places[clue.rank]};
    return {exact != places.end() ? *exact : places.front()};
}

Place nearest_place(std::span<const Mention> mentions, Line line) {
    const std::span<const Mention> around = mentions_around(mentions, line);
    return place_mentioned(*std::ranges::min_element(around, {}, [&](const Mention& mention) {
        return std::max(mention.line, line) - std::min(mention.line, line);
    }));
}

}  // namespace fika::source
