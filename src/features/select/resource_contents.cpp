#include <iterator>

#include "resources.hpp"

namespace fika::select {
namespace {

constexpr std::string_view scan_settings[] = {"ackage", "scan", "Scan"};
constexpr std::string_view serialisation_magic = "\xAC\xED";

/// A class's description is `r`, two bytes of length, and its name.
void add_serialised_classes(std::string_view bytes, const ClassNames& names, ResourceContents& contents) {
    constexpr std::string_view start("r\0", 2);
    for (std::size_t at = bytes.find(start); at != std::string_view::npos && at + 3 < bytes.size();
         at = bytes.find(start, at + 1)) {
        const std::string_view name = bytes.substr(at + 3, static_cast<unsigned char>(bytes[at + 2]));
        std::ranges::copy(names.find(name), std::back_inserter(contents.classes));
    }
}

void add_classes_and_packages(std::string_view text, const ClassNames& names, ResourceContents& contents) {
    constexpr std::size_t longest_setting = 120;
    names.for_each_word(text, [&](std::string_view word) {
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        const std::string_view before = text.substr(0, at).substr(at - std::min(at, longest_setting));
        // Loggers are named after classes, and load none.
        if (means(before, Meaning::logger_setting)) return;
        const std::vector<const ClassNames::Named*> classes = names.find(word);
        contents.classes.insert(contents.classes.end(), classes.begin(), classes.end());
        // A package's name is also that of a group or a module, so it takes a setting such as `base-package`.
        if (!classes.empty() || !contains_any(before, scan_settings)) return;
        std::string prefix = replaced(word, '.', '/') + (word.ends_with('.') ? "" : "/");
        if (!names.starting_with(prefix).empty()) contents.packages.push_back(std::move(prefix));
    });
}

std::vector<std::string> files_named(std::string_view text, const HashSet<std::string_view>& file_names) {
    std::vector<std::string> files;
    const auto is_inside = [](char byte) { return is_name_byte(byte) || byte == '.' || byte == '-'; };
    for (std::size_t end = text.find('.'); end != std::string_view::npos; end = text.find('.', end)) {
        std::size_t start = end;
        while (start > 0 && is_inside(text[start - 1])) --start;
        while (end < text.size() && is_inside(text[end])) ++end;
        if (file_names.contains(text.substr(start, end - start))) files.emplace_back(text.substr(start, end - start));
    }
    sort_unique(files);
    return files;
}

}  // namespace

ResourceContents scan_resource(std::string_view path, std::string_view bytes,
                               const HashSet<std::string_view>& file_names, const Dependences& deps) {
    ResourceContents contents;
    if (bytes.starts_with(serialisation_magic)) {
        add_serialised_classes(bytes, deps.names, contents);
    } else if (!contains(bytes.substr(0, 1024), std::string_view("\0", 1))) {
        add_classes_and_packages(bytes, deps.names, contents);
        contents.members = members_in_expressions(bytes);
        contents.files = files_named(bytes, file_names);
    }
    sort_unique(contents.classes);
    // A suite file lists tests, which do not depend on one another for that.
    if (path.ends_with(".xml") && text_means(bytes, Meaning::suite_text)) {
        contents.packages.clear();
        std::erase_if(contents.classes, [&](const ClassNames::Named* named) {
            return named->type != nullptr && deps.test_class(*named->type) != nullptr;
        });
    }
    return contents;
}

}  // namespace fika::select
