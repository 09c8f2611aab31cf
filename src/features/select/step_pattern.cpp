#include "step_pattern.hpp"

#include <charconv>

#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using Term = StepPattern::Term;
using Characters = std::bitset<129>;
constexpr std::size_t beyond_ascii = 128;

Characters characters_in(std::string_view text) {
    Characters set;
    for (const char byte : text) set.set(std::min<std::size_t>(static_cast<unsigned char>(byte), beyond_ascii));
    return set;
}

Term one_of(Characters characters) { return {Term::Kind::character, characters}; }
Term anything() { return {.kind = Term::Kind::repeat, .terms = {one_of(Characters().set())}}; }

/// Throws FormatError for what it cannot bound.
class RegexParser {
public:
    explicit RegexParser(std::string_view text) : rest_(text) {}

    Term run() {
        Term term = choice(0);
        if (!rest_.empty()) throw FormatError("a bracket too many");
        return term;
    }

private:
    bool take(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    std::string_view take_character() {
        if (rest_.empty()) throw FormatError("it is cut off");
        const std::string_view character = rest_.substr(0, std::max<std::size_t>(utf8_sequence_length(rest_), 1));
        rest_.remove_prefix(character.size());
        return character;
    }

    Term choice(unsigned depth) {
        if (depth > 32) throw FormatError("it nests too deeply");
        Term options{Term::Kind::choice};
        do {
            Term& sequence = options.terms.emplace_back();
            while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')')
                sequence.terms.push_back(repeated(atom(depth)));
        } while (take("|"));
        return options;
    }

    Term repeated(Term term) {
        Term repeat{Term::Kind::repeat};
        if (take("+")) {
            repeat.least = 1;
        } else if (take("?")) {
            repeat.most = 1;
        } else if (take("{")) {
            const std::string_view bounds = rest_.substr(0, rest_.find('}'));
            const std::string_view most = after_last(bounds, ',');
            std::from_chars(bounds.begin(), bounds.end(), repeat.least);
            std::from_chars(most.begin(), most.end(), repeat.most);
            rest_.remove_prefix(bounds.size());
            take_character();
        } else if (!take("*")) {
            return term;
        }
        if (!take("?")) take("+");
        repeat.terms.push_back(std::move(term));
        return repeat;
    }

    Term atom(unsigned depth) {
        if (take("(")) return group(depth);
        if (take("[")) return one_of(character_class());
        if (take(".")) return one_of(Characters().set());
        if (take("^") || take("$") || take("\\b") || take("\\B")) return {};
        if (take("\\")) return one_of(escape());
        const std::string_view character = take_character();
        return {Term::Kind::character, folded(characters_in(character)), std::string(ignores_case_ ? "" : character)};
    }

    Term group(unsigned depth) {
        const bool looks_around = take("?=") || take("?!") || take("?<=") || take("?<!");
        if (!looks_around && take("?<")) {
            while (take_character() != ">") continue;
        } else if (!looks_around && !take("?>") && take("?")) {
            while (!take(":") && !rest_.starts_with(')')) {
                if (take_character() != "i") throw FormatError("it has a flag");
                ignores_case_ = true;
            }
        }
        Term inner = choice(depth + 1);
        if (!take(")")) throw FormatError("a bracket is missing");
        return looks_around ? Term() : inner;
    }

    Characters escape() {
        const std::string_view character = take_character();
        const char letter = to_lower(character[0]);
        if (character.size() > 1 || !is_name_byte(letter) || letter == '$' || letter == '_')
            return characters_in(character);
        Characters set;
        for (char byte = 1; byte < 127; ++byte) {
            set[static_cast<std::size_t>(byte)] = letter == 'd'   ? is_digit(byte)
                                                  : letter == 'w' ? is_name_byte(byte) && byte != '$'
                                                                  : byte == ' ' || (byte >= '\t' && byte <= '\r');
        }
        if (letter != 'd' && letter != 'w' && letter != 's') throw FormatError("it has a rare escape");
        return (is_upper(character[0]) ? ~set : set).set(beyond_ascii);
    }

    Characters character_class() {
        const bool negated = take("^");
        Characters set;
        do {
            if (rest_.starts_with('[') || rest_.starts_with("&&")) throw FormatError("it has a class within a class");
            if (take("\\")) {
                set |= escape();
                if (rest_.starts_with('-') && !rest_.starts_with("-]"))
                    throw FormatError("a range starts with an escape");
                continue;
            }
            const auto first = static_cast<unsigned char>(take_character()[0]);
            const bool is_range = !rest_.starts_with("-]") && take("-");
            if (is_range && rest_.starts_with('\\')) throw FormatError("a range ends with an escape");
            const auto last = is_range ? static_cast<unsigned char>(take_character()[0]) : first;
            for (std::size_t code = first; code <= last; ++code) set.set(std::min(code, beyond_ascii));
        } while (!take("]"));
        return negated ? (~set).set(beyond_ascii) : folded(set);
    }

    [[nodiscard]] Characters folded(Characters set) const {
        for (std::size_t code = 'a'; ignores_case_ && code <= 'z'; ++code) {
            if (set[code] || set[code - 32]) set.set(code).set(code - 32);
        }
        return set;
    }

    std::string_view rest_;
    bool ignores_case_ = false;
};

/// For each offset of the text, whether a match can be there.
using Positions = std::vector<bool>;

bool merge_into(Positions& all, const Positions& more) {
    bool grew = false;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (more[at] && !all[at]) all[at] = grew = true;
    }
    return grew;
}

Positions advance(const Term& term, std::string_view text, Positions from) {
    Positions to(from.size());
    if (from == to) return to;
    switch (term.kind) {
        case Term::Kind::character:
            for (std::size_t at = 0; at < text.size(); ++at) {
                const std::size_t code = std::min<std::size_t>(static_cast<unsigned char>(text[at]), beyond_ascii);
                if (from[at] && term.characters[code] && text.substr(at).starts_with(term.literal))
                    to[at + std::max<std::size_t>(utf8_sequence_length(text.substr(at)), 1)] = true;
            }
            return to;
        case Term::Kind::sequence:
            for (const Term& part : term.terms) from = advance(part, text, std::move(from));
            return from;
        case Term::Kind::choice:
            for (const Term& option : term.terms) merge_into(to, advance(option, text, from));
            return to;
        case Term::Kind::repeat: break;
    }
    // More rounds than the text has bytes can only match nothing.
    const std::size_t least = std::min<std::size_t>(term.least, from.size());
    for (std::size_t round = 0; round < least; ++round) from = advance(term.terms[0], text, std::move(from));
    for (unsigned round = term.least; merge_into(to, from) && round < term.most; ++round)
        from = advance(term.terms[0], text, std::move(from));
    return to;
}

std::string longest_literal(const Term& sequence) {
    std::string longest;
    std::string run;
    for (const Term& term : sequence.terms) {
        if (term.literal.empty()) run.clear();
        run += term.literal;
        if (run.size() > longest.size()) longest = run;
    }
    return longest;
}

std::string_view parameter_form(std::string_view name) {
    constexpr std::string_view integers[] = {"int", "long", "short", "byte", "biginteger"};
    constexpr std::string_view reals[] = {"float", "double", "bigdecimal"};
    if (is_one_of(name, integers)) return "[-+]?\\d+";
    if (is_one_of(name, reals)) return "[-+]?[\\d.,][-+\\d.,Ee]*";
    return name == "word" ? "\\S+" : name == "string" ? R"((?:".*"|'.*'))" : ".*";
}

}  // namespace

std::string regular_form(std::string_view expression) {
    std::string form = "^";
    std::string word;  // Alternatives reach as far as a space or a parameter.
    const auto end_word = [&](std::string_view next) {
        form += contains(word, "|") ? "(?:" + word + ')' : word;
        form += next;
        word.clear();
    };
    bool is_optional = false;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const char byte = expression[at];
        const std::size_t close = byte == '{' ? expression.find('}', at) : std::string_view::npos;
        if (close != std::string_view::npos) {
            end_word(parameter_form(expression.substr(at + 1, close - at - 1)));
            at = close;
        } else if (byte == '(' || (byte == ')' && is_optional)) {
            is_optional = byte == '(';
            word += is_optional ? "(?:" : ")?";
        } else if (byte == '/') {
            word += '|';
        } else if (byte == ' ' && !is_optional) {
            end_word(" ");
        } else {
            if (byte == '\\' && at + 1 < expression.size()) ++at;
            if (contains("\\^$.|?*+()[]{}", expression.substr(at, 1))) word += '\\';
            word += expression[at];
        }
    }
    end_word("$");
    return form;
}

StepPattern StepPattern::of(std::string_view text) {
    if (text.size() > 1 && text.starts_with('/') && text.ends_with('/'))
        return regular(text.substr(1, text.size() - 2));
    return text.starts_with('^') || text.ends_with('$') ? regular(text) : regular(regular_form(text));
}

StepPattern StepPattern::regular(std::string_view text) {
    StepPattern pattern;
    try {
        Term options = RegexParser(text).run();
        const bool is_plain = options.terms.size() == 1;
        if (is_plain) pattern.required_ = longest_literal(options.terms.front());
        if (!is_plain || !text.starts_with('^')) pattern.root_.terms.push_back(anything());
        pattern.root_.terms.push_back(std::move(options));
        if (!is_plain || !text.ends_with('$') || text.ends_with("\\$")) pattern.root_.terms.push_back(anything());
    } catch (const FormatError&) {
        pattern.root_ = anything();
    }
    return pattern;
}

bool StepPattern::matches(std::string_view step) const {
    if (!contains(step, required_)) return false;
    Positions start(step.size() + 1);
    start[0] = true;
    return advance(root_, step, std::move(start)).back();
}

}  // namespace fika::select
