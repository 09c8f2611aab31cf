#include <bit>

#include "fika/support/base/text.hpp"
#include "fika/synthesis/search/mutation.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using sequence::Operation;
using sequence::Statement;

constexpr std::int64_t longest_padded_text = 1100;

/// One change to a literal, and how sure it is that the literal is the operand.
struct Repair {
    Statement literal;
    double confidence = 0;
};

std::string as_bytes(std::int64_t value, unsigned width, bool big_endian) {
    std::string bytes;
    for (unsigned at = 0; at < width; ++at) {
        bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * (big_endian ? width - 1 - at : at)));
    }
    return bytes;
}

/// At one of the places where `text` holds `part`.
bool replace_somewhere(std::string& text, std::string_view part, std::string_view by, Random& random) {
    std::size_t at = text.find(part, random.coin() ? 0 : random.below(text.size() + 1));
    if (at == std::string::npos) at = text.find(part);
    if (at != std::string::npos) text.replace(at, part.size(), by);
    return at != std::string::npos;
}

/// The number may be the text's length, its end, the number that it spells, or some of its bytes.
Repair repair_text(Statement literal, std::int64_t seen, std::int64_t wanted, Random& random) {
    std::string& text = literal.text;
    const bool is_binary = literal.operation == Operation::bytes;
    const std::int64_t magnitude = wanted < 0 ? ~wanted : wanted;
    const unsigned width = !is_binary || magnitude < 0x100 ? 1
                           : magnitude < 0x10000           ? 2
                           : magnitude >> 32U == 0         ? 4
                                                           : 8;
    const bool big_endian = random.coin();
    const std::string bytes = as_bytes(wanted, width, big_endian);
    bool changed = true;
    if (seen == std::ssize(text) && wanted >= 0 && wanted <= longest_padded_text &&
        random.percent(odds::pad_to_length)) {
        text.resize(static_cast<std::size_t>(wanted), is_binary ? '\0' : 'a');
    } else if (seen == -1) {
        text += bytes;
    } else if (text == std::to_string(seen)) {
        text = std::to_string(wanted);
    } else {
        changed = replace_somewhere(text, as_bytes(seen, width, big_endian), bytes, random);
    }
    const bool usable = changed && (is_binary || is_utf8(text));
    return {std::move(literal), usable ? odds::part_of_text : 0};
}

Repair repair(const Statement& literal, std::int64_t seen, std::int64_t wanted, Random& random) {
    // For `<` and `!=`, the value beside the other operand is the one that is wanted.
    const std::uint64_t step = random.percent(odds::exact_operand) ? 0 : random.coin() ? 1 : ~0ULL;
    const std::uint64_t goal = static_cast<std::uint64_t>(wanted) + step;
    if (!sequence::is_primitive(literal.type))
        return repair_text(literal, seen, static_cast<std::int64_t>(goal), random);
    if (literal.type == "F" || literal.type == "D" || literal.type == "Z") return {};
    // This is also right for an operand that is the literal plus something.
    const std::uint64_t moved = literal.bits + goal - static_cast<std::uint64_t>(seen);
    return {sequence::integer_literal(literal.type, static_cast<std::int64_t>(moved)),
            static_cast<std::int64_t>(literal.bits) == seen ? odds::equal_number : odds::any_number};
}

Repair repair(const Statement& literal, double seen, double wanted, Random& random) {
    const double goal = wanted + (static_cast<double>(random.below(3)) - 1) / 2;
    if (literal.type == "F") return {sequence::float_literal(static_cast<float>(goal)), odds::any_float};
    if (literal.type != "D") return {};
    return {sequence::double_literal(goal),
            literal.bits == std::bit_cast<std::uint64_t>(seen) ? odds::equal_number : odds::any_number};
}

Repair repair(Statement literal, const std::string& seen, const std::string& wanted, Random& random) {
    if (sequence::is_primitive(literal.type)) return {};
    std::string& text = literal.text;
    const double confidence = text == seen ? odds::equal_text : odds::part_of_text;
    // A prefix or a suffix must leave the rest, which an earlier condition may want.
    const std::string by = random.percent(odds::exact_operand) ? wanted : random.coin() ? wanted + seen : seen + wanted;
    if ((text == seen || !seen.empty()) && replace_somewhere(text, seen, by, random))
        return {std::move(literal), confidence};
    text = wanted;
    return {std::move(literal), odds::any_text};
}

Repair repair_operand(const Statement& literal, const worker::Trace::Operand& seen,
                      const worker::Trace::Operand& wanted, Random& random) {
    if (seen.index() != wanted.index()) return {};
    return std::visit(
        [&](const auto& value) {
            return repair(literal, value, std::get<std::decay_t<decltype(value)>>(wanted), random);
        },
        seen);
}

}  // namespace

bool satisfy(sequence::Sequence& sequence, const worker::Trace::Comparison& comparison, Random& random) {
    WeightedChoice<Statement> choice(random);
    Statement repaired;
    for (Statement& statement : sequence.statements) {
        if (statement.operation != Operation::literal && statement.operation != Operation::bytes) continue;
        for (const bool left_is_ours : {true, false}) {
            Repair offer = left_is_ours ? repair_operand(statement, comparison.left, comparison.right, random)
                                        : repair_operand(statement, comparison.right, comparison.left, random);
            if (offer.literal != statement && choice.offer(&statement, offer.confidence))
                repaired = std::move(offer.literal);
        }
    }
    if (choice.chosen() != nullptr) *choice.chosen() = std::move(repaired);
    return choice.chosen() != nullptr;
}

}  // namespace fika::search
