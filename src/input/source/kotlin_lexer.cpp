#include "kotlin_lexer.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"

namespace fika::source {
namespace {

bool is_kotlin_letter(char byte) {
    return is_letter_or_digit(byte) || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

class KotlinLexer {
public:
    explicit KotlinLexer(std::string_view text) : text_(text) {}

    std::vector<KotlinToken> run() && {
        while (at_ < text_.size()) {
            if (!strings_.empty() && strings_.back().braces == 0) {
                read_in_string();
            } else {
                read_code();
            }
        }
        if (!strings_.empty()) {
            strings_.resize(1);
            close_string();
        }
        return std::move(tokens_);
    }

private:
    struct OpenString {
        std::size_t start = 0;
        std::size_t dollars = 1;  ///< How many begin a template.
        bool is_raw = false;
        std::size_t braces = 0;  ///< Above 0 within a template.
    };

    [[nodiscard]] bool looks_at(std::string_view part) const { return text_.substr(at_).starts_with(part); }
    [[nodiscard]] std::size_t end_of_run(char byte) const {
        return std::min(text_.find_first_not_of(byte, at_), text_.size());
    }

    void take(Token::Kind kind, std::size_t end) {
        tokens_.push_back({{kind, text_.substr(at_, end - at_)}, !strings_.empty()});
        at_ = std::min(end, text_.size());
    }

    void read_code() {
        const char byte = text_[at_];
        if (static_cast<unsigned char>(byte) <= ' ') {
            ++at_;
        } else if (looks_at("//") || (at_ == 0 && looks_at("#!"))) {
            take(Token::Kind::comment, std::min(text_.find('\n', at_), text_.size()));
        } else if (looks_at("/*")) {
            take(Token::Kind::comment, end_of_block_comment());
        } else if (byte == '"' || byte == '$') {
            open_string();
        } else if (byte == '\'' || byte == '`') {
            take(byte == '`' ? Token::Kind::word : Token::Kind::literal, end_of_quotes(byte));
        } else if (is_kotlin_letter(byte)) {
            take(Token::Kind::word, end_of_word(is_name_byte));
        } else {
            take(Token::Kind::symbol, at_ + 1);
            if (!strings_.empty() && byte == '{') ++strings_.back().braces;
            if (!strings_.empty() && byte == '}') --strings_.back().braces;
        }
    }

    [[nodiscard]] std::size_t end_of_word(bool (*is_part)(char)) const {
        std::size_t end = at_;
        while (end < text_.size() && is_part(text_[end])) ++end;
        return end;
    }

    [[nodiscard]] std::size_t end_of_block_comment() const {
        std::size_t end = at_ + 2;
        for (std::size_t depth = 1; depth > 0 && end < text_.size(); ++end) {
            const std::string_view pair = text_.substr(end, 2);
            if (pair != "/*" && pair != "*/") continue;
            depth = pair == "/*" ? depth + 1 : depth - 1;
            ++end;
        }
        return end;
    }

    [[nodiscard]] std::size_t end_of_quotes(char quote) const {
        std::size_t end = at_ + 1;
        while (end < text_.size() && text_[end] != quote && text_[end] != '\n')
            end += quote == '\'' && text_[end] == '\\' ? 2U : 1U;
        return end < text_.size() && text_[end] == quote ? end + 1 : end;
    }

    void open_string() {
        const std::size_t start = at_;
        at_ = end_of_run('$');
        if (!looks_at("\"")) return;
        strings_.push_back({start, std::max<std::size_t>(at_ - start, 1), looks_at(R"(""")")});
        at_ += strings_.back().is_raw ? 3U : 1U;
    }

    void read_in_string() {
        OpenString& open = strings_.back();
        if (open.is_raw ? looks_at(R"(""")") : looks_at("\"")) {
            at_ = open.is_raw ? end_of_run('"') : at_ + 1;
            close_string();
        } else if (!open.is_raw && looks_at("\n")) {
            close_string();
        } else if (looks_at("$")) {
            const std::size_t dollars = end_of_run('$') - at_;
            at_ += dollars;
            if (dollars >= open.dollars) open_template(open);
        } else {
            at_ = std::min(at_ + (!open.is_raw && looks_at("\\") ? 2U : 1U), text_.size());
        }
    }

    void open_template(OpenString& open) {
        if (looks_at("{")) {
            ++at_;
            open.braces = 1;
        } else if (const std::size_t end = end_of_word(is_kotlin_letter); end != at_) {
            take(Token::Kind::word, end);
        }
    }

    void close_string() {
        const std::size_t start = strings_.back().start;
        strings_.pop_back();
        if (strings_.empty()) tokens_.push_back({{Token::Kind::literal, text_.substr(start, at_ - start)}, false});
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<OpenString> strings_;
    std::vector<KotlinToken> tokens_;
};

}  // namespace

std::vector<KotlinToken> kotlin_tokens(std::string_view text) { return KotlinLexer(text).run(); }

std::string_view unquoted(std::string_view word) {
    return word.size() > 2 && word.front() == '`' ? word.substr(1, word.size() - 2) : word;
}

}  // namespace fika::source
