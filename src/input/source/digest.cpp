#include "digest.hpp"

#include <utility>

#include "lexer.hpp"

namespace fika::source {
namespace {

/// Splits class bodies into members by their brackets alone, and copies or skips each.
class Digester {
public:
    Digester(std::string_view text, const Focus& focus) : text_(text), focus_(focus), lexer_(text) { advance(); }

    Digest run() && {
        while (token_) member();
        return std::move(digest_);
    }

private:
    /// What a member's words have shown, up to its body or value.
    struct Header {
        std::size_t start = 0;  ///< In the digest.
        std::string_view last_word;
        std::string_view method_name;
        bool is_type = false;
        bool is_enum = false;

        void note(std::string_view word) {
            if (!method_name.empty()) return;
            is_enum |= word == "enum";
            is_type |= is_enum || word == "class" || word == "interface" || last_word == "record";
            last_word = word;
        }
    };

    /// Of a class, only the header: its members follow as if they were its neighbours.
    void member() {
        if (token_.text == "import" || token_.text == "package") {
            while (token_ && !token_.is(';')) advance();
            return advance();
        }
        Header header{digest_.text.size()};
        while (token_ && !token_.is('{') && !token_.is('}') && !token_.is(';') && !token_.is('=')) {
            if (token_.is('(')) {
                if (!header.is_type && header.method_name.empty()) header.method_name = header.last_word;
                copy_group('(', ')');
            } else {
                if (token_.is_word()) header.note(token_.text);
                copy();
            }
        }

        if (token_.is('=')) {
            values();
        } else if (!token_.is('{')) {
            if (token_) copy();
        } else if (header.is_type) {
            copy();
            if (header.is_enum) values();
        } else {
            block(header);
        }
    }

    void block(const Header& header) {
        // A record's compact constructor has a name and no parameters.
        const std::string_view name = header.method_name.empty() ? header.last_word : header.method_name;
        const bool is_initialiser = name.empty() || name == "static";
        const Detail initialisers = focus_.has_initialisers() ? Detail::body : Detail::none;
        const Detail detail = is_initialiser ? initialisers : focus_.detail_of(unescaped(name));
        if (detail == Detail::body) return copy_group('{', '}');

        emit();
        token_ = lexer_.skip_group('{', '}');
        if (token_) copy();
        if (detail == Detail::none) {
            digest_.text.resize(header.start);
            digest_.origins.resize(header.start);
        }
    }

    /// The rest of a field's declaration, or an enum's constants.
    void values() {
        for (std::size_t depth = 0; token_ && (depth > 0 || (!token_.is(';') && !token_.is('}')));) {
            if (token_.is('{')) ++depth;
            if (token_.is('}')) --depth;
            focus_.has_initialisers() ? copy() : advance();
        }
        if (token_.is(';')) copy();
    }

    void copy_group(char open, char close) {
        std::size_t depth = 0;
        do {
            if (token_.is(open)) ++depth;
            if (token_.is(close)) --depth;
            copy();
        } while (token_ && depth > 0);
    }

    void copy() {
        const bool starts_declaration = digest_.text.empty() || digest_.text.ends_with(';') ||
                                        digest_.text.ends_with('{') || digest_.text.ends_with('}');
        if (starts_declaration && !lexer_.documentation().empty()) {
            digest_.documentation[offset_of(token_.text)] = offset_of(lexer_.documentation());
        }
        if (token_.is('@') && Lexer(lexer_).next().text != "interface") return annotation(starts_declaration);
        emit();
        advance();
    }

    /// The grammar knows fewer places for annotations than Java has, and only a declaration's start matters.
    void annotation(bool keep) {
        if (keep) emit();
        advance();
        if (keep && token_.is_word()) emit();
        while (token_.is_word()) {
            advance();
            if (!token_.is('.') || !Lexer(lexer_).next().is_word()) break;
            advance();
        }
        if (token_.is('(')) {
            lexer_.skip_group('(', ')');
            advance();
        }
    }

    void emit() {
        const std::uint32_t start = offset_of(token_.text);
        if (start != emitted_end_) put(' ', start);
        emitted_end_ = start + static_cast<std::uint32_t>(token_.text.size());
        if (token_.kind == Token::Kind::literal) {
            put('\'', start);
            put('x', start);
            put('\'', emitted_end_ - 1);
            return;
        }
        // Names are read from the file, so the parser need not know every letter that Java does.
        for (std::uint32_t at = start; at < emitted_end_; ++at) {
            put(text_[at] == '\\' || static_cast<unsigned char>(text_[at]) >= 0x80 ? 'X' : text_[at], at);
        }
    }

    void put(char byte, std::uint32_t origin) {
        digest_.text += byte;
        digest_.origins.push_back(origin);
    }

    void advance() { token_ = lexer_.next(); }

    [[nodiscard]] std::uint32_t offset_of(std::string_view part) const {
        return static_cast<std::uint32_t>(part.data() - text_.data());
    }

    std::string_view text_;
    const Focus& focus_;
    Lexer lexer_;
    Token token_;
    Digest digest_;
    std::uint32_t emitted_end_ = 0;
};

}  // namespace

Digest make_digest(std::string_view text, const Focus& focus) { return Digester(text, focus).run(); }

}  // namespace fika::source
