#include "fika/input/workspace/package_map.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "artifact.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::workspace {
namespace {

[[noreturn]] void throw_bad_map(std::string location, std::string cause) {
    throw InputError(std::move(location), std::move(cause),
                     R"(A package map is JSON like {"com.foo": ["group:artifact:jar:version"]})");
}

/// Takes `group:artifact[:type[:classifier]]:version`.
std::optional<std::string> parse_map_entry(std::string_view entry) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(entry, ':')) parts.emplace_back(trim(part));
    if (parts.size() < 3 || parts.size() > 5) return std::nullopt;
    const Artifact artifact{parts[0], parts[1], parts.back(), parts.size() == 5 ? parts[3] : ""};
    if (artifact.group.empty() || artifact.name.empty() || artifact.version.empty()) return std::nullopt;
    return artifact.text();
}

}  // namespace

PackageMap PackageMap::read(const Path& file, const Limits& limits) {
    using Json = nlohmann::json;
    using Event = Json::parse_event_t;
    const std::string text = read_text_file(file, limits);
    if (trim(text).empty()) throw_bad_map(file, "the file is empty");

    // Event by event, since a parsed object would keep only the last of two equal keys.
    PackageMap map;
    std::string key;
    const auto on_event = [&](int depth, Event event, const Json& value) {
        if (depth == 0) {
            if (event != Event::object_start && event != Event::object_end) throw_bad_map(file, "it is no JSON object");
        } else if (event == Event::key) {
            key = trim(value.get_ref<const std::string&>());
        } else if (event == Event::value && value.is_string()) {
            const auto& entry = value.get_ref<const std::string&>();
            auto artifact = parse_map_entry(entry);
            if (!artifact) throw_bad_map(file, fmt::format("'{}' under '{}' is not Maven coordinates", entry, key));
            map.artifacts_[replaced(key, '.', '/')].push_back(std::move(*artifact));
        } else if (depth == 1 && (event == Event::array_start || event == Event::array_end)) {
            map.artifacts_.try_emplace(replaced(key, '.', '/'));
        } else {
            throw_bad_map(file, fmt::format("the value of '{}' is not a list of Maven coordinates", key));
        }
        return true;
    };
    try {
        std::ignore = Json::parse(text, on_event, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw_bad_map(file, fmt::format("it is not valid JSON: {}", message.substr(message.find(' ') + 1)));
    }
    for (auto& entry : map.artifacts_) sort_unique(entry.second);
    return map;
}

const std::vector<std::string>* PackageMap::find(std::string_view package) const {
    constexpr std::string_view lost = "/class";
    auto found = artifacts_.find(package);
    if (found == artifacts_.end() && contains(package, lost)) {
        std::string mangled(package);
        for (std::size_t at = mangled.find(lost); at != std::string::npos; at = mangled.find(lost, at))
            mangled.erase(at, lost.size());
        found = artifacts_.find(mangled);
    }
    return found == artifacts_.end() ? nullptr : &found->second;
}

bool PackageMap::holds(std::string_view class_name) const { return find(before_last(class_name, '/')) != nullptr; }

bool PackageMap::holds_only_mangled(std::string_view class_name) const {
    return holds(class_name) && !artifacts_.contains(before_last(class_name, '/'));
}

std::span<const std::string> PackageMap::candidates(std::string_view class_name) const {
    const std::vector<std::string>* found = find(before_last(class_name, '/'));
    return found != nullptr ? *found : std::span<const std::string>();
}

}  // namespace fika::workspace
