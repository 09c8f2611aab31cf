#include "resources.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

bool is_file_word_byte(char byte) { return is_name_byte(byte) || byte == '.' || byte == '-'; }

/// `messages` for `messages_de_CH.properties`, and each name in between.
std::vector<std::string_view> bundle_names(std::string_view path) {
    std::vector<std::string_view> names{stem_of(path)};
    while (path.ends_with(".properties") && !before_last(names.back(), '_').empty())
        names.push_back(before_last(names.back(), '_'));
    return names;
}

/// Without a scheme, and without the dots and slashes around it.
std::string_view bare(std::string_view piece) {
    piece = after_last(piece, ':');
    while (piece.starts_with('/') || piece.starts_with("./") || piece.starts_with("../"))
        piece.remove_prefix(piece.find('/') + 1);
    while (piece.ends_with('/')) piece.remove_suffix(1);
    return piece;
}

Naming naming_by_piece(std::string_view raw, std::string_view path, bool goes_on) {
    const std::string_view piece = bare(raw);
    if (piece.empty()) return Naming::none;
    const std::string_view name = after_last(path, '/');
    const std::string_view folder = before_last(path, '/');
    const bool has_slash = contains(raw, "/");
    if (ends_with_path(path, piece) || ends_with_path(piece, path))
        return has_slash || contains(name, ".") ? Naming::plain : Naming::possible;
    // Code that names the root of all resources need not be the only reader of each.
    if (has_slash && ends_with_path(folder, piece))
        return ends_with_path(piece, "resources") ? Naming::possible : Naming::plain;

    const std::string slashed = replaced(piece, '.', '/');
    for (const std::string_view stem : bundle_names(path)) {
        if (path.ends_with(".properties") && ends_with_path(std::string(folder) + '/' + std::string(stem), slashed))
            return Naming::plain;
        if (after_last(piece, '/') == stem || after_last(slashed, '/') == stem) return Naming::possible;
    }
    const std::string folders = '/' + std::string(folder) + '/';
    const auto is_above = [&](std::string_view part) { return contains(folders, '/' + std::string(part) + '/'); };
    const bool is_partial = goes_on && !before_last(piece, '/').empty() && is_above(before_last(piece, '/'));
    // A single word like "test" is seldom a folder, unless it is one that a path must pass last.
    const bool is_folder = is_above(piece) && (has_slash || piece == "resources" || ends_with_path(folder, piece));
    const bool is_ending = contains(piece, ".") && name.ends_with(piece);
    return contains(piece, name) || is_folder || is_partial || is_ending ? Naming::possible : Naming::none;
}

}  // namespace

Naming naming_of(std::string_view text, std::string_view path) {
    const std::string marked = replaced(with_holes(text), '\\', '/');
    const std::vector<std::string_view> pieces = split(marked, hole);
    Naming best = Naming::none;
    for (const std::string_view& piece : pieces)
        best = std::max(best, naming_by_piece(piece, path, &piece != &pieces.back()));
    return best;
}

std::vector<std::string_view> file_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (at < text.size() && is_file_word_byte(text[at])) ++at;
        if (at > start) words.push_back(text.substr(start, at - start));
    }
    return words;
}

std::vector<std::string_view> keys_of_path(std::string_view path) {
    std::vector<std::string_view> keys = keys_of_text(path);
    for (const std::string_view stem : bundle_names(path)) {
        for (const std::string_view key : keys_of_text(stem)) keys.push_back(key);
    }
    sort_unique(keys);
    return keys;
}

std::vector<std::string_view> keys_of_text(std::string_view text) {
    std::vector<std::string_view> keys = file_words(text);
    for (std::string_view& key : keys) key = after_last(key, '.');
    return keys;
}

bool is_conventional(std::string_view path) {
    const std::string rooted = '/' + std::string(path);
    const std::string_view folder = before_last(rooted, '/');
    const bool is_at_top = folder.empty() || folder.ends_with("/resources") || folder.ends_with("/config");
    return (is_at_top && means(path, Meaning::settings_file)) || means(rooted, Meaning::settings_folder);
}

}  // namespace fika::select
