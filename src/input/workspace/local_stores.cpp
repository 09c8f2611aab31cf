#include "fika/input/workspace/local_stores.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "paths.hpp"
#include "properties.hpp"
#include "xml.hpp"

namespace fika::workspace {
namespace {

std::string_view unquoted(std::string_view text) {
    constexpr std::string_view around = " \t\"'";
    const std::size_t first = text.find_first_not_of(around);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(around) + 1 - first);
}

bool starts_with_drive(std::string_view text) {
    return text.size() > 2 && is_letter(text[0]) && text[1] == ':' &&
           (text[2] == '\\' || (text[2] == '/' && !is_present(text.substr(0, 1))));
}

Path user_home() { return platform::home_folder().value_or("/"); }

Path gradle_caches() {
    return Path(environment_variable("GRADLE_USER_HOME").value_or(user_home() / ".gradle")) / "caches";
}

std::optional<Path> repository_in_settings(const Path& settings, const Properties& options, const Limits& limits) {
    try {
        const std::string stated = text_of(read_xml(settings, limits).child("settings"), "localRepository");
        if (!stated.empty()) return interpolate(stated, options);
    } catch (const InputError&) {
        return std::nullopt;  // Most users have no settings.
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> split_classpath(std::string_view line) {
    std::vector<std::string> elements;
    for (std::string_view part : split(line, ';')) {
        part = unquoted(part);
        const bool whole = starts_with_drive(part.substr(part.starts_with('@') ? 1 : 0)) || is_present(part);
        for (std::string_view element : whole ? std::vector{part} : split(part, ':')) {
            element = unquoted(element);
            if (!element.empty()) elements.push_back(replaced(element, '\\', '/'));
        }
    }
    return elements;
}

std::vector<Path> LocalStores::find_repositories() const {
    std::vector<Path> repositories;
    const Properties options = command_line_properties(project_, limits_);
    if (const auto stated = options.find("maven.repo.local"); stated != options.end()) {
        add_folder(repositories, project_ / interpolate(stated->second, options));
    }
    const auto named = options.find(settings_option);
    for (const Path& settings :
         {named == options.end() ? user_home() / ".m2/settings.xml" : project_ / named->second,
          project_ / ".mvn/settings.xml",
          Path(environment_variable("MAVEN_HOME").value_or("/usr/share/maven")) / "conf/settings.xml"}) {
        if (const auto stated = repository_in_settings(settings, options, limits_))
            add_folder(repositories, project_ / *stated);
    }
    add_folder(repositories, user_home() / ".m2/repository");
    // CI jobs keep it in the checkout, so that it can be cached.
    add_folder(repositories, project_ / ".m2/repository");
    return repositories;
}

Path LocalStores::locate(const Path& recorded) const {
    if (is_present(recorded)) return recorded;
    const std::string_view text = recorded.native();

    if (const std::size_t at = text.find("/modules-2/files-2.1/"); at != std::string_view::npos) {
        const Path copy = gradle_caches() / text.substr(at + 1);
        return is_file(copy) ? copy : recorded;
    }

    // Where the other repository has an unusual name, any folder may be the first of the group.
    const std::string_view mark = contains(text, "/repository/") ? "/repository/" : "/";
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
        const std::string_view rest = text.substr(at + mark.size());
        if (std::ranges::count(rest, '/') < 3) break;
        if (auto copy = in_repository(rest)) return std::move(*copy);
    }
    return recorded;
}

std::optional<Path> LocalStores::in_repository(const Path& place) const {
    for (const Path& repository : repositories_.get([&] { return find_repositories(); })) {
        if (place.is_relative() && is_file(repository / place)) return repository / place;
    }
    return std::nullopt;
}

std::vector<std::pair<std::string, Path>> LocalStores::jars_of(std::string_view group, std::string_view name) const {
    std::vector<std::pair<std::string, Path>> jars;
    const auto look_in = [&](const Path& folder, const std::string& version) {
        const Path jar = folder / (std::string(name) + "-" + version + ".jar");
        if (is_file(jar)) jars.emplace_back(version, jar);
    };
    for (const Path& repository : repositories_.get([&] { return find_repositories(); })) {
        for (const Path& folder : list_folder(repository / replaced(group, '.', '/') / name))
            look_in(folder, folder.filename());
    }
    for (const Path& version : list_folder(gradle_caches() / "modules-2/files-2.1" / group / name)) {
        for (const Path& folder : list_folder(version)) look_in(folder, version.filename());
    }
    return jars;
}

}  // namespace fika::workspace
