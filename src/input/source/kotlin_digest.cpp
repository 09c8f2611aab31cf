#include "kotlin_digest.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace fika::source {
namespace {

bool is_among(const Token& token, std::initializer_list<std::string_view> words) {
    return token.is_word() && std::ranges::find(words, token.text) != words.end();
}

class KotlinDigester {
public:
    KotlinDigester(std::string_view text, std::span<const KotlinToken> tokens) : text_(text) {
        const KotlinToken* comment = nullptr;
        for (const KotlinToken& token : tokens) {
            if (token.in_template) continue;
            if (token.kind == Token::Kind::comment) {
                if (token.text.starts_with("/**")) comment = &token;
                continue;
            }
            if (comment != nullptr) digest_.documentation.emplace(start_of(token), start_of(*comment));
            comment = nullptr;
            code_.push_back(token);
        }
    }

    KotlinDigest run() && {
        const Token* annotation = nullptr;
        for (std::size_t at = 0; at < code_.size();) {
            if (const std::size_t end = end_of_label(at); end != at) {
                at = end;
            } else if (code_[at].is('@') || is_context(at)) {
                const bool is_of_file = token(at + 1).text == "file" && token(at + 2).is(':');
                if (annotation == nullptr && !is_of_file) annotation = &code_[at];
                at = code_[at].is('@') ? end_of_annotation(at) : end_of_brackets(at + 1, '(', ')');
            } else {
                if (annotation != nullptr) digest_.annotations.emplace(start_of(code_[at]), start_of(*annotation));
                annotation = nullptr;
                add(at++);
            }
        }
        write("\n", static_cast<std::uint32_t>(text_.size()));
        return std::move(digest_);
    }

private:
    /// The file, or what a bracket holds.
    struct Group {
        std::size_t start = 0;  ///< In the digest.
        bool is_kept = false;
        bool awaits_class_body = false;
    };

    [[nodiscard]] std::uint32_t start_of(const Token& one) const {
        return static_cast<std::uint32_t>(one.text.data() - text_.data());
    }
    [[nodiscard]] Token token(std::size_t at) const { return at < code_.size() ? code_[at] : Token(); }
    /// Whether nothing stands between the token and the one before it.
    [[nodiscard]] bool is_joined(std::size_t at) const {
        return at > 0 && at < code_.size() && code_[at - 1].text.end() == code_[at].text.begin();
    }

    /// Of `loop@`, or the `@loop` of `break@loop`.
    [[nodiscard]] std::size_t end_of_label(std::size_t at) const {
        const auto takes_label = [](const Token& one) {
            return is_among(one, {"return", "break", "continue", "this", "super"});
        };
        if (code_[at].is('@')) return is_joined(at) && takes_label(code_[at - 1]) ? at + 2 : at;
        const bool is_label = code_[at].is_word() && token(at + 1).is('@') && is_joined(at + 1);
        return is_label && !takes_label(code_[at]) ? at + 2 : at;
    }

    /// The grammar lacks context parameters, so they go like an annotation.
    [[nodiscard]] bool is_context(std::size_t at) const {
        if (code_[at].text != "context" || !token(at + 1).is('(') || !token(at + 3).is(':')) return false;
        return at == 0 || (!code_[at - 1].is('.') && code_[at - 1].text != "fun");
    }

    /// The grammar ends a class at a line end before `private constructor`.
    [[nodiscard]] bool is_primary_constructor(std::size_t at) const {
        return groups_.back().awaits_class_body && token(at + 1).text == "constructor" && !token(at - 1).is(')');
    }

    /// The grammar takes some of these for modifiers wherever one could stand.
    [[nodiscard]] bool is_modifier_as_name(std::size_t at) const {
        const Token next = token(at + 1);
        return (next.is(':') || next.is('=') || next.is(',') || next.is(')') || next.is('.')) &&
               is_among(code_[at], {"abstract", "crossinline", "external", "final", "infix", "inline", "internal",
                                    "lateinit", "noinline", "open", "override", "private", "protected", "public",
                                    "sealed", "suspend", "tailrec", "vararg"});
    }

    [[nodiscard]] std::size_t end_of_annotation(std::size_t at) const {
        ++at;
        if (token(at + 1).is(':') && is_joined(at + 1)) at += 2;
        if (token(at).is('[')) return end_of_brackets(at, '[', ']');
        while (token(at).is_word() && token(at + 1).is('.')) at += 2;
        if (token(at).is_word()) ++at;
        if (token(at).is('<') && is_joined(at)) at = end_of_brackets(at, '<', '>');
        return token(at).is('(') && is_joined(at) ? end_of_brackets(at, '(', ')') : at;
    }

    [[nodiscard]] std::size_t end_of_brackets(std::size_t at, char open, char close) const {
        for (std::size_t depth = 0; at < code_.size(); ++at) {
            if (code_[at].is(open)) ++depth;
            if (code_[at].is(close) && --depth == 0) return at + 1;
        }
        return at;
    }

    void add(std::size_t at) {
        const Token& one = code_[at];
        const std::uint32_t start = start_of(one);
        const bool closes = (one.is('}') || one.is(')')) && groups_.size() > 1;
        if (closes) close_group(one);
        // The grammar wants a line end after the last member of a class.
        const bool is_on_new_line = text_.substr(written_, start - written_).find('\n') != std::string_view::npos;
        if (one.is('}') || (is_on_new_line && !is_primary_constructor(at))) {
            write("\n", start);
        } else if (start != written_) {
            write(" ", start);
        }
        written_ = start + static_cast<std::uint32_t>(one.text.size());
        if (one.kind == Token::Kind::literal) {
            write("\"", start);
            return write("\"", written_ - 1);
        }
        write(one.text, start);
        if (is_modifier_as_name(at)) digest_.text.back() = '_';
        if (one.is('{') || one.is('(')) {
            groups_.push_back(
                {digest_.text.size(), one.is('{') && std::exchange(groups_.back().awaits_class_body, {})});
        } else if (one.is_word() && !(is_joined(at) && code_[at - 1].is(':'))) {
            note_keyword(one);
        }
    }

    void note_keyword(const Token& word) {
        Group& group = groups_.back();
        const bool begins_type = is_among(word, {"class", "interface", "object"});
        group.is_kept |= begins_type || is_among(word, {"fun", "override"});
        if (begins_type || is_among(word, {"fun", "val", "var", "init"})) group.awaits_class_body = begins_type;
    }

    void close_group(const Token& bracket) {
        const Group group = groups_.back();
        groups_.pop_back();
        groups_.back().is_kept |= group.is_kept;
        if (group.is_kept || !bracket.is('}')) return;
        digest_.text.resize(group.start);
        digest_.origins.resize(group.start);
    }

    void write(std::string_view part, std::uint32_t origin) {
        digest_.text += part;
        for (std::uint32_t offset = 0; offset < part.size(); ++offset) digest_.origins.push_back(origin + offset);
    }

    std::string_view text_;
    std::vector<Token> code_;
    std::vector<Group> groups_ = std::vector<Group>(1);
    std::uint32_t written_ = 0;  ///< Where in the file the last token that was written ends.
    KotlinDigest digest_;
};

}  // namespace

KotlinDigest make_kotlin_digest(std::string_view text, std::span<const KotlinToken> tokens) {
    return KotlinDigester(text, tokens).run();
}

}  // namespace fika::source
