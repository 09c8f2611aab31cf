#include "fika/input/workspace/classpath.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "fika/input/workspace/local_stores.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// An argument file for `java` has the flag before the list.
std::string_view without_flag(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t="));
    const bool is_flag = word == "-cp" || word == "-classpath" || word == "--class-path";
    return is_flag ? line.substr(std::min(word.size() + 1, line.size())) : line;
}

/// A relative element that the working folder lacks may lie in `beside`, the folder of the file that lists it.
std::vector<Path> expand_element(const std::string& element, const Path& beside, const LocalStores& stores,
                                 Diagnostics& diagnostics) {
    Path path = element;
    if (element.starts_with("~/")) path = platform::home_folder().value_or("~") / element.substr(2);
    const bool wildcard = path.filename() == "*" || path.filename() == "*.jar";
    if (wildcard) path = path.has_parent_path() ? path.parent_path() : ".";
    if (!is_present(path) && is_present(beside / path)) path = beside / path;
    if (!wildcard) return {stores.locate(path)};
    std::vector<Path> jars = files_with_extension(path, ".jar");
    if (jars.empty()) diagnostics.add(archive::missing_library("missing-dependency", element, "no jar matches"));
    return jars;
}

std::vector<std::string> elements_in_file(const Path& file, const Context& context) {
    std::vector<std::string> elements;
    const std::vector<ListItem> items = read_list_file(file, context.limits);
    if (items.empty()) {
        context.diagnostics.add({Gap::Kind::partial_class_path, "empty-classpath", file, "it lists nothing",
                                 "Check the command that wrote it"});
    }
    for (const ListItem& item : items)
        std::ranges::move(split_classpath(without_flag(item.text)), std::back_inserter(elements));
    return elements;
}

/// An element of the class path: a file or folder, or an entry in an archive.
struct Element {
    Path file;
    std::string entry;
};

Element parse_element(const Path& path) {
    const std::string& text = path.native();
    const std::size_t mark = text.find(nested_mark);
    if (mark == std::string::npos || !is_file(text.substr(0, mark))) return {path};
    return {text.substr(0, mark), text.substr(mark + nested_mark.size())};
}

/// Why a file cannot supply classes to the JVM, judged by its name.
const char* wrong_kind(const Path& file) {
    if (has_extension(file, ".pom") || file.filename() == "pom.xml") return "a POM holds no classes";
    if (has_extension(file, ".war") || has_extension(file, ".ear")) return "a WAR or EAR is no library";
    return nullptr;
}

/// Null, with a diagnostic, if `open` fails.
template <typename Open>
archive::SharedContainer open_or_report(const Context& context, const Open& open) {
    return read_or_report(open, [&](const InputError& error) {
        context.diagnostics.add(archive::missing_library("unreadable-dependency", error.location(), error.cause()));
    });
}

bool is_usable(const Element& element, const Context& context) {
    if (!is_present(element.file)) {
        context.diagnostics.add(
            archive::missing_library("missing-dependency", element.file, "it is on the class path but does not exist"));
        return false;
    }
    const char* cause = element.entry.empty() ? wrong_kind(element.file) : nullptr;
    if (cause != nullptr) {
        context.diagnostics.add("not-a-library", element.file, std::string(cause) + "; it is left off the class path");
    }
    return cause == nullptr;
}

}  // namespace

std::vector<Path> expand_classpath(std::string_view option, const Context& context) {
    const LocalStores stores(".", context.limits);
    std::vector<Path> paths;
    for (const std::string& part : split_classpath(option)) {
        const bool names_file = part.starts_with('@') && !is_present(part);
        const Path file = names_file ? part.substr(1) : "";
        for (const std::string& element : names_file ? elements_in_file(file, context) : std::vector{part}) {
            append(paths, expand_element(element, file.parent_path(), stores, context.diagnostics));
        }
    }
    return paths;
}

OpenedElements open_classpath(const std::vector<Path>& elements, archive::Opener& opener, const Context& context) {
    std::vector<Element> distinct;
    std::map<std::pair<std::string, std::string>, std::size_t> by_place;
    HashMap<std::string, std::size_t> by_name;
    std::map<Path, archive::SharedContainer> applications;
    for (const Path& path : elements) {
        if (by_name.contains(path.native())) continue;
        Element element = parse_element(path);
        const auto [place, is_new] = by_place.try_emplace({resolved(element.file), element.entry}, distinct.size());
        by_name[path.native()] = place->second;
        if (!element.entry.empty() && !applications.contains(element.file)) {
            applications[element.file] = open_or_report(context, [&] { return opener.open(element.file); });
        }
        if (is_new) distinct.push_back(std::move(element));
    }

    const std::vector<archive::SharedContainer> containers = context.workers.map(distinct.size(), [&](std::size_t at) {
        const Element& element = distinct[at];
        return open_or_report(context, [&]() -> archive::SharedContainer {
            if (!is_usable(element, context)) return nullptr;
            if (element.entry.empty()) return opener.open(element.file);
            const archive::SharedContainer& application = applications.at(element.file);
            if (!application) return nullptr;
            const archive::Entry* entry = application->find(element.entry);
            if (entry == nullptr) throw InputError(element.file, "it has no entry " + element.entry, "Check the path");
            return opener.open_nested(*application, *entry);
        });
    });
    OpenedElements opened;
    for (const auto& [name, at] : by_name) opened.emplace(name, containers[at]);
    return opened;
}

}  // namespace fika::workspace
