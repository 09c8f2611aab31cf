#include "fika/synthesis/search/pool.hpp"

#include <algorithm>

#include "fika/synthesis/search/editing.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using program::Class;

constexpr std::size_t pieces_always_taken = 3;
constexpr std::size_t most_pieces = 12;
constexpr sequence::Variable longest_piece = 32;

/// These are better made afresh, with the element type that is wanted.
bool is_basic(const Class& type) { return type.package() == "java/lang" || type.package() == "java/util"; }

}  // namespace

const Class* class_at_run_time(const sequence::Types& types, const sequence::Statement& statement,
                               const sequence::Value& value) {
    using Kind = sequence::Value::Kind;
    if (value.kind != Kind::object && value.kind != Kind::enum_constant) return nullptr;
    const Class* actual = types.find(value.type);
    return actual != nullptr && actual->origin() != program::Origin::platform ? actual : types.find(statement.type);
}

Pool::Shelf& Pool::shelf_of(const Class& type) {
    if (Shelf* const* known = lookup(by_class_, &type)) return **known;
    Shelf& shelf = *(by_class_[&type] = &shelves_.emplace_back());
    const program::Lineage& lineage = types_.program().lineage(type);
    for (const auto* group : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* above : *group) by_supertype_[above].push_back(&shelf);
    }
    return shelf;
}

void Pool::harvest(const sequence::Sequence& sequence, std::span<const sequence::Value> values, bool novel,
                   Random& random) {
    const auto completed = static_cast<sequence::Variable>(std::min<std::size_t>(values.size(), sequence.size()));
    for (sequence::Variable at = 0; at < completed; ++at) {
        const Class* type = class_at_run_time(types_, sequence[at], values[at]);
        if (type == nullptr || is_basic(*type)) continue;
        Shelf& shelf = shelf_of(*type);
        if (shelf.size() >= pieces_always_taken &&
            !random.percent(novel ? odds::pool_from_novel_run : odds::pool_from_other_run))
            continue;

        // Either as it was made, or with all that was done to it afterwards.
        Piece piece{.sequence = {}, .object = at, .type = type, .visibility = {}};
        piece.sequence =
            slice(sequence, piece.object, shelf.empty() || random.percent(odds::pool_as_made) ? at + 1 : completed);
        const auto is_same = [&](const Piece& other) { return other.sequence == piece.sequence; };
        if (piece.sequence.size() > (shelf.empty() ? 2 : 1) * longest_piece || std::ranges::any_of(shelf, is_same))
            continue;
        const std::optional<construction::Visibility> visibility = construction::visibility_of(types_, piece.sequence);
        if (!visibility) continue;
        piece.visibility = *visibility;
        if (shelf.size() < most_pieces) {
            shelf.push_back(std::move(piece));
        } else {
            // Of two, the longer gives way.
            Piece& first = shelf[random.below(shelf.size())];
            Piece& second = shelf[random.below(shelf.size())];
            Piece& longer = first.sequence.size() > second.sequence.size() ? first : second;
            if (!longer.is_kept) longer = std::move(piece);
        }
    }
}

void Pool::keep(Piece piece) {
    Shelf& shelf = shelf_of(*piece.type);
    std::erase_if(shelf, [&](const Piece& other) { return other.sequence == piece.sequence; });
    piece.is_kept = true;
    shelf.push_back(std::move(piece));
}

const Piece* Pool::choose(const Class& type, std::string_view package, Random& random) const {
    const auto* shelves = lookup(by_supertype_, &type);
    for (unsigned tries = 4; shelves != nullptr && tries > 0; --tries) {
        Shelf* const* own = lookup(by_class_, &type);
        const Shelf& shelf =
            own != nullptr && random.percent(odds::pooled_of_exact_class) ? **own : *random.pick(*shelves);
        if (shelf.empty()) continue;
        const Piece& piece = random.pick(shelf);
        if (piece.visibility.allows(package)) return &piece;
    }
    return nullptr;
}

std::vector<const Piece*> Pool::all(const Class& type, std::string_view package) const {
    std::vector<const Piece*> pieces;
    const auto* shelves = lookup(by_supertype_, &type);
    if (shelves == nullptr) return pieces;
    for (const Shelf* shelf : *shelves) {
        for (const Piece& piece : *shelf) {
            if (piece.visibility.allows(package)) pieces.push_back(&piece);
        }
    }
    std::ranges::stable_sort(pieces, {}, [](const Piece* piece) { return piece->sequence.size(); });
    return pieces;
}

}  // namespace fika::search
