#include "transcript.hpp"

#include <algorithm>
#include <utility>

#include "fika/model/frameworks/names.hpp"
#include "fika/synthesis/construction/actions.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {
namespace {

using sequence::Operation;
using sequence::Statement;
using sequence::Variable;

constexpr std::int64_t longest_written_array = 64;
constexpr std::int64_t longest_sized_array = 1 << 16;
constexpr Variable longest_transcript = 90;

/// Threads, reflection and the JVM's defaults are for tests that clean up after themselves.
bool is_off_limits(const classfile::MemberRef& member) {
    const std::string_view owner = member.owner;
    return means(owner, frameworks::Meaning::test_library) || owner.starts_with("java/lang/reflect/") ||
           owner.starts_with("java/lang/invoke/") ||
           is_among(owner, " java/lang/System java/lang/Runtime java/lang/Thread java/util/concurrent/Executors ") ||
           member.name.starts_with("assert") || (owner.starts_with("java") && member.name == "setDefault");
}

}  // namespace

Transcript::Transcript(const sequence::Types& types, std::string_view package) : types_(types), meanings_(1) {
    example_.package = package;
}

Transcript::Symbol Transcript::add(Meaning meaning) {
    meanings_.push_back(std::move(meaning));
    return static_cast<Symbol>(meanings_.size() - 1);
}

bool Transcript::is_known(Symbol symbol) const { return meanings_[symbol].variable || meanings_[symbol].unwritten; }
bool Transcript::is_full() const { return example_.sequence.size() >= longest_transcript; }

Transcript::Symbol Transcript::constant(Statement statement) {
    if (!types_.is_accessible({{statement}}, example_.package)) return unknown;
    return add({.unwritten = std::move(statement)});
}

Transcript::Symbol Transcript::neighbour() {
    for (const bool same_package : {true, false}) {
        for (const program::Class* type : types_.program().classes()) {
            if (same_package && type->package() != example_.package) continue;
            const Symbol symbol = constant(sequence::class_literal(sequence::descriptor_of(type->name())));
            if (symbol != unknown) return symbol;
        }
    }
    return unknown;
}

std::optional<std::int64_t> Transcript::integer_of(Symbol symbol) const {
    const std::optional<Statement>& constant = meanings_[symbol].unwritten;
    if (!constant || constant->type != "I") return std::nullopt;
    return static_cast<std::int64_t>(constant->bits);
}

std::optional<std::string> Transcript::text_of(Symbol symbol) const {
    if (const std::optional<std::int64_t> number = integer_of(symbol)) return std::to_string(*number);
    const std::optional<Statement>& constant = meanings_[symbol].unwritten;
    if (!constant || constant->type != sequence::string_type) return std::nullopt;
    return constant->text;
}

Transcript::Symbol Transcript::array(const std::string& type, Symbol length) {
    const std::optional<std::int64_t> count = integer_of(length);
    if (!count || *count < 0 || *count > longest_sized_array || !types_.is_accessible(type, example_.package))
        return unknown;
    if (*count > longest_written_array) {
        const Variable size = variable(length, "I");
        return add({.variable = example_.sequence.add(sequence::sized_array(type, size))});
    }
    const Symbol zero = constant(sequence::default_of(std::string_view(type).substr(1)));
    return add({.unwritten = sequence::array_of(type, {}),
                .elements = std::vector<Symbol>(static_cast<std::size_t>(*count), zero)});
}

void Transcript::store(Symbol array, Symbol index, Symbol value) {
    std::vector<Symbol>& elements = meanings_[array].elements;
    const std::int64_t at = integer_of(index).value_or(-1);
    if (at >= 0 && at < std::ssize(elements)) elements[static_cast<std::size_t>(at)] = value;
}

Variable Transcript::write_array(Symbol symbol) {
    // Taken out first, since an array can hold itself.
    Statement array = std::move(*meanings_[symbol].unwritten);
    meanings_[symbol].unwritten.reset();
    const std::vector<Symbol> elements = meanings_[symbol].elements;
    if (array.type == "[B") {
        std::string bytes;
        for (const Symbol element : elements) bytes += static_cast<char>(integer_of(element).value_or(0));
        array = sequence::bytes_of(bytes);
    } else {
        for (const Symbol element : elements)
            array.inputs.push_back(variable(element, std::string_view(array.type).substr(1)));
    }
    const Variable written = example_.sequence.add(std::move(array));
    meanings_[symbol].variable = written;
    return written;
}

Variable Transcript::variable(Symbol symbol, std::string_view type) {
    const Meaning& meaning = meanings_[symbol];
    if (meaning.variable) return *meaning.variable;
    if (!meaning.unwritten) return example_.holes.emplace_back(example_.sequence.add(sequence::default_of(type)));
    if (meaning.unwritten->operation == Operation::array) return write_array(symbol);
    if (meaning.unwritten->operation == Operation::null) return example_.sequence.add(sequence::default_of(type));
    // In bytecode, a boolean, byte, char or short is an int.
    const std::optional<std::int64_t> number = integer_of(symbol);
    return example_.sequence.add(number && is_among(type, " Z B C S ") ? sequence::integer_literal(type, *number)
                                                                       : *meaning.unwritten);
}

Transcript::Symbol Transcript::perform(Operation operation, const classfile::MemberRef& member,
                                       std::span<const Symbol> inputs) {
    const bool constructs = operation == Operation::construct;
    Statement statement = operation == Operation::get_static ? sequence::get_static(member)
                          : constructs                       ? sequence::construct(member, {})
                                                             : sequence::call_static(member, {});
    statement.operation = operation;
    if (is_full() || is_off_limits(member) || !types_.is_accessible({{statement}}, example_.package)) return unknown;
    // Only the project's objects are worth making up.
    const bool in_project = types_.program().find_in_project(member.owner) != nullptr;
    const std::span<const Symbol> arguments = inputs.subspan(constructs ? 1 : 0);
    if (!in_project && !std::ranges::all_of(arguments, [&](Symbol input) { return is_known(input); })) return unknown;

    const std::vector<std::string> wanted = input_types(example_.sequence, statement);
    for (std::size_t at = 0; at < wanted.size(); ++at) statement.inputs.push_back(variable(arguments[at], wanted[at]));
    // Later calls on a receiver that was made up go to the same one.
    if (operation == Operation::call && inputs[0] != unknown && !is_known(inputs[0])) {
        meanings_[inputs[0]].variable = statement.inputs[0];
    }
    const Variable result = example_.sequence.add(std::move(statement));
    const Symbol symbol = constructs && inputs[0] != unknown ? inputs[0] : blank();
    meanings_[symbol].variable = result;
    return symbol;
}

Example Transcript::finish() && {
    sequence::Sequence& sequence = example_.sequence;
    const auto is_of_project = [&](const Statement& statement) {
        return types_.program().find_in_project(statement.member.owner) != nullptr;
    };
    while (!sequence.empty() && !is_of_project(sequence.statements.back())) sequence.statements.pop_back();
    std::erase_if(example_.holes, [&](Variable hole) { return hole >= sequence.size(); });
    return std::move(example_);
}

}  // namespace fika::construction
