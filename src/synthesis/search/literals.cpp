#include "fika/synthesis/search/literals.hpp"

#include <algorithm>
#include <array>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using sequence::Statement;

constexpr auto common_words = std::to_array<std::string_view>(
    {"a",   "a",   "a",     "b",    "name",  "",           "",           " ",
     "1",   "0",   "-1",    "1.5",  "true",  "a b",        "a,b",        "a.b",
     "a:b", "a=b", "a/b",   "${a}", "a.txt", "text/plain", "2020-02-20", "user@example.com",
     "Abc", "*",   "\u00e9"});

constexpr auto common_documents = std::to_array<std::string_view>(
    {"a", "", "a,b\n1,2\n", "a=b\n", "a: b\n", "[a]\nb=c\n", "{}", R"({"a": "b"})", R"([{"a": 1, "b": "c"}])",
     R"({"a": [1, 2.5, true, null], "b": {"c": "d"}})", "[]", "<a/>", R"(<a b="c"><d>e</d></a>)", "one\ntwo\n"});

constexpr auto small_integers =
    std::to_array<std::int64_t>({0, 0, 0, 1, 1, 1, 1, 2, 2, 3, -1, 4, 8, 10, 16, 100, 1024});
constexpr auto extreme_integers =
    std::to_array<std::int64_t>({INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, 65536, -128});

/// Larger numbers mostly end as the size of a buffer, and a run that fills the heap costs as much as thousands.
constexpr std::int64_t largest_cheap_size = 1 << 17;

}  // namespace

bool Purpose::mentions(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(role, word); });
}

const construction::Constants& Literals::nearby(const Purpose& purpose) {
    static const construction::Constants none;
    const program::Method* callee = purpose.action != nullptr ? purpose.action->method : nullptr;
    if (callee != nullptr && !callee->owner->in_project()) callee = nullptr;
    const program::Method* method = callee;
    if (!hints_.methods.empty() && (callee == nullptr || random_.percent(odds::constants_of_path)))
        method = random_.pick_early(hints_.methods);
    if (method == nullptr) return none;
    return random_.percent(odds::constants_of_method) ? manager_.constants.of(*method)
                                                      : manager_.constants.of(*method->owner);
}

std::int64_t Literals::integer(const Purpose& purpose) {
    if (purpose.mentions({"off", "pos", "index", "start"}) && random_.percent(odds::zero_offset)) return 0;
    const std::vector<std::int64_t>& known = nearby(purpose).integers;
    if (!known.empty() && random_.percent(odds::number_from_code)) {
        const std::int64_t value = random_.pick(known);
        const bool is_small = value < largest_cheap_size && value > -largest_cheap_size;
        if (is_small)
            return random_.percent(odds::exact_constant) ? value : value + 1 - 2 * std::int64_t{random_.below(2)};
        if (random_.percent(odds::large_constant)) return value;
    }
    return random_.percent(odds::extreme_integer) ? random_.pick(extreme_integers) : random_.pick(small_integers);
}

Statement Literals::draw(std::string_view type, const Purpose& purpose) {
    if (type == sequence::string_type) return sequence::string_literal(text(purpose));
    if (type == "Z") return sequence::integer_literal(type, random_.below(2));
    if (type == "C" && random_.percent(odds::common_character))
        return sequence::integer_literal(type, random_.pick(std::string_view("aaA1 ,\"\n")));
    if (type != "F" && type != "D") return sequence::integer_literal(type, integer(purpose));
    const std::vector<double>& known = nearby(purpose).reals;
    const double value = !known.empty() && random_.percent(odds::number_from_code)
                             ? random_.pick(known)
                             : static_cast<double>(integer(purpose)) / (1 + random_.below(2));
    return sequence::real_literal(type, value);
}

std::string Literals::type_name(const Purpose& purpose) {
    const std::vector<std::string>& known = nearby(purpose).types;
    switch (random_.weighted({odds::common_type, known.empty() ? 0 : odds::type_from_code,
                              hints_.classes.empty() ? 0 : odds::hinted_type,
                              manager_.classes.empty() ? 0 : odds::any_project_type})) {
        case 0: return std::string(random_.pick_early(construction::common_class_literals()));
        case 1: return random_.pick(known);
        case 2: return sequence::descriptor_of(random_.pick(hints_.classes)->name());
        default: return sequence::descriptor_of(random_.pick(manager_.classes)->name());
    }
}

std::string_view Literals::resource(const Purpose& purpose) {
    const std::vector<std::string_view>& all = manager_.tests.resources();
    if (all.empty()) return {};
    for (unsigned tries = 12; tries > 0; --tries) {
        const std::vector<std::string>& strings = nearby(purpose).strings;
        const std::string_view named = strings.empty() ? "" : manager_.tests.resource_named(random_.pick(strings));
        if (!named.empty()) return named;
    }
    return random_.pick(all);
}

std::string Literals::text_for_role(const Purpose& purpose) {
    if (purpose.mentions({"charset", "encoding"})) return "UTF-8";
    if (purpose.mentions({"class"})) return replaced(sequence::class_of(type_name(purpose)), '/', '.');
    if (purpose.mentions({"resource"})) return std::string(resource(purpose));
    if (purpose.mentions({"json", "xml", "yaml", "csv", "content", "text", "data", "input", "source"})) {
        return std::string(random_.pick(common_documents));
    }
    return {};
}

std::string Literals::text(const Purpose& purpose) {
    if (purpose.action != nullptr && !purpose.action->samples.empty()) {
        return std::string(random_.pick(split(purpose.action->samples, '|')));
    }
    if (std::string fitting = text_for_role(purpose); !fitting.empty() && random_.percent(odds::text_for_role))
        return fitting;
    const std::vector<std::string>& known = nearby(purpose).strings;
    std::string result(!known.empty() && random_.percent(odds::text_from_code) ? random_.pick(known)
                       : random_.percent(odds::document_as_text)               ? random_.pick(common_documents)
                                                                               : random_.pick(common_words));
    if (!known.empty() && random_.percent(odds::append_constant)) result += random_.pick(known);
    return result;
}

std::string Literals::bytes(const Purpose& purpose) {
    const std::vector<std::string>& known = nearby(purpose).byte_arrays;
    const auto padding = [&] { return std::string(std::size_t{4} << random_.below(5), '\0'); };
    switch (random_.weighted({odds::bytes_of_document, odds::bytes_of_text, odds::bytes_of_zeros,
                              known.empty() ? 0 : odds::bytes_from_code})) {
        case 0: return std::string(random_.pick(common_documents));
        case 1: return text(purpose);
        case 2: return padding();
        default: return random_.pick(known) + (random_.coin() ? padding() : "");
    }
}

void Literals::nudge_text(std::string& text, bool is_binary) {
    const std::size_t at = random_.below(text.size() + 1);
    const auto character = [&] {
        const std::int64_t value = random_.coin() ? integer({}) : random_.below(256);
        return static_cast<char>(is_binary || (value >= ' ' && value <= '~') ? value : ' ' + random_.below(95));
    };
    switch (random_.below(6)) {
        case 0: text.erase(at, 1 + random_.early(text.size() + 1)); break;
        case 1: text.insert(at, 1, character()); break;
        case 2: text.replace(at, 1, 1, character()); break;
        case 3: text.insert(at, this->text({})); break;
        case 4: text += is_binary ? bytes({}) : this->text({}); break;
        default: text += text.substr(at);
    }
}

void Literals::nudge(Statement& literal) {
    constexpr std::size_t longest = 2000;
    if (!sequence::is_primitive(literal.type)) {
        std::string text = literal.text;
        const bool is_binary = literal.operation == sequence::Operation::bytes;
        nudge_text(text, is_binary);
        if (text.size() <= longest && (is_binary || is_utf8(text))) literal.text = std::move(text);
        return;
    }
    const std::int64_t step = (random_.coin() ? 1 : -1) * (std::int64_t{1} << random_.early(1 + random_.below(16)));
    if (literal.type == "D" || literal.type == "F") {
        const double moved = sequence::number_of(literal.type, literal.bits) + static_cast<double>(step) / 2;
        literal = sequence::real_literal(literal.type, moved);
    } else {
        const std::uint64_t moved = literal.bits + static_cast<std::uint64_t>(literal.type == "Z" ? 1 : step);
        literal = sequence::integer_literal(literal.type, static_cast<std::int64_t>(moved));
    }
}

}  // namespace fika::search
