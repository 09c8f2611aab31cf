#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>

namespace fika::platform {

/// With `/` for `\`, a drive in upper case, and without the `\\?\` of a long name or the slashes before a URL's drive.
std::string plain_spelling(std::string text);
std::string text_of(const std::filesystem::path& path);
std::filesystem::path lexical_path(const std::string& text);
/// In the form that has no limit of 260 letters, if it needs that.
std::filesystem::path system_path(const std::string& text);

/// Windows' std::filesystem::path is UTF-16 with `\`. This has its members, but the text of a path on Linux, which is
/// what reports, recordings, git and all comparisons of text expect. Like there, it compares letter by letter:
/// `resolved` gives one name to all spellings of a place.
///
/// The parameter only lets an unqualified `exists(path)` find std::filesystem.
template <typename = std::filesystem::perms>
class Utf8Path {
public:
    class Iterator;

    Utf8Path() = default;
    Utf8Path(std::string text) : text_(plain_spelling(std::move(text))) {}
    Utf8Path(std::string_view text) : Utf8Path(std::string(text)) {}
    Utf8Path(const char* text) : Utf8Path(std::string(text)) {}
    Utf8Path(const std::filesystem::path& path) : Utf8Path(text_of(path)) {}

    operator std::string() const { return text_; }
    operator std::filesystem::path() const { return system_path(text_); }
    [[nodiscard]] const std::string& native() const { return text_; }
    [[nodiscard]] std::string string() const { return text_; }
    [[nodiscard]] std::string generic_string() const { return text_; }
    [[nodiscard]] const char* c_str() const { return text_.c_str(); }

    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] bool is_absolute() const { return parsed().is_absolute(); }
    [[nodiscard]] bool is_relative() const { return !is_absolute(); }
    [[nodiscard]] bool has_filename() const { return parsed().has_filename(); }
    [[nodiscard]] bool has_extension() const { return parsed().has_extension(); }
    [[nodiscard]] bool has_parent_path() const { return parsed().has_parent_path(); }
    [[nodiscard]] bool has_relative_path() const { return parsed().has_relative_path(); }

    [[nodiscard]] Utf8Path filename() const { return parsed().filename(); }
    [[nodiscard]] Utf8Path stem() const { return parsed().stem(); }
    [[nodiscard]] Utf8Path extension() const { return parsed().extension(); }
    [[nodiscard]] Utf8Path parent_path() const { return parsed().parent_path(); }
    [[nodiscard]] Utf8Path root_path() const { return parsed().root_path(); }
    [[nodiscard]] Utf8Path relative_path() const { return parsed().relative_path(); }
    [[nodiscard]] Utf8Path lexically_normal() const { return parsed().lexically_normal(); }
    [[nodiscard]] Utf8Path lexically_relative(const Utf8Path& base) const {
        return parsed().lexically_relative(base.parsed());
    }
    [[nodiscard]] Utf8Path lexically_proximate(const Utf8Path& base) const {
        return parsed().lexically_proximate(base.parsed());
    }

    void clear() { text_.clear(); }
    Utf8Path& operator/=(const Utf8Path& more) { return *this = parsed() /= more.parsed(); }
    Utf8Path& operator+=(std::string_view more) { return *this = text_ + std::string(more); }
    Utf8Path& replace_filename(const Utf8Path& name) { return *this = parsed().replace_filename(name.parsed()); }
    Utf8Path& replace_extension(const Utf8Path& end = {}) { return *this = parsed().replace_extension(end.parsed()); }

    [[nodiscard]] Iterator begin() const { return {text_, 0}; }
    [[nodiscard]] Iterator end() const { return {text_, std::string::npos}; }

    friend Utf8Path operator/(Utf8Path left, const Utf8Path& right) { return std::move(left /= right); }
    friend bool operator==(const Utf8Path& left, const Utf8Path& right) = default;
    /// Name by name, so a slash comes before any letter.
    friend std::strong_ordering operator<=>(const Utf8Path& left, const Utf8Path& right) {
        const auto rank = [](char letter) { return letter == '/' ? -1 : static_cast<unsigned char>(letter); };
        return std::lexicographical_compare_three_way(left.text_.begin(), left.text_.end(), right.text_.begin(),
                                                      right.text_.end(),
                                                      [&](char one, char other) { return rank(one) <=> rank(other); });
    }

    // For what the functions of std::filesystem return.
    friend Utf8Path operator/(const std::same_as<std::filesystem::path> auto& left, const Utf8Path& right) {
        return Utf8Path(left) / right;
    }
    friend bool operator==(const Utf8Path& left, const std::same_as<std::filesystem::path> auto& right) {
        return left == Utf8Path(right);
    }

private:
    [[nodiscard]] std::filesystem::path parsed() const { return lexical_path(text_); }

    std::string text_;
};

/// Goes through the names. The first one keeps the slashes of a root.
template <typename Tag>
class Utf8Path<Tag>::Iterator {
public:
    using value_type = Utf8Path;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(std::string_view text, std::size_t start) : text_(text), start_(text.empty() ? npos : start) {}

    Utf8Path operator*() const {
        const std::string_view name = text_.substr(start_, stop() - start_);
        return start_ == 0 && name.ends_with(':') && stop() != npos ? text_.substr(0, stop() + 1) : name;
    }
    Iterator& operator++() {
        const std::size_t end = stop();
        start_ = end == npos ? npos : end + (text_[end] == '/' ? 1 : 0);
        return *this;
    }
    Iterator operator++(int) {
        const Iterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const Iterator& other) const { return start_ == other.start_; }

private:
    static constexpr std::size_t npos = std::string_view::npos;

    [[nodiscard]] std::size_t stop() const {
        return start_ == 0 && text_.starts_with('/') ? text_.find_first_not_of('/') : text_.find('/', start_);
    }

    std::string_view text_;
    std::size_t start_ = npos;
};

}  // namespace fika::platform

template <>
struct std::hash<fika::platform::Utf8Path<>> {
    std::size_t operator()(const fika::platform::Utf8Path<>& path) const {
        return std::hash<std::string>()(path.native());
    }
};
