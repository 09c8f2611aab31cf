#include "fika/features/select/links.hpp"

#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/platform/glob.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using Json = nlohmann::json;

constexpr unsigned links_version = 1;

[[noreturn]] void throw_bad_links(const std::string& location, std::string cause) {
    throw InputError(location, std::move(cause), "Correct the file; docs/select.md describes it under \"Links\"");
}

Json parse_links(const std::string& file, const Limits& limits) {
    const std::string text = read_text_file(file, limits);
    // The parser would keep the last of two equal keys, and lose links.
    std::vector<std::set<std::string>> keys;
    const auto check_keys = [&](int, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::object_start) keys.emplace_back();
        if (event == Json::parse_event_t::object_end) keys.pop_back();
        if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second)
            throw_bad_links(file, fmt::format("the key \"{}\" is repeated", value.get<std::string>()));
        return true;
    };
    try {
        return Json::parse(text, check_keys, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw_bad_links(file, fmt::format("it is not valid JSON: {}", message.substr(message.find(' ') + 1)));
    }
}

/// An object of the file. A key that is misspelt would lose a link, so it is refused.
class Fields {
public:
    Fields(const Json& object, std::string location, std::initializer_list<std::string_view> known)
        : object_(object), location_(std::move(location)) {
        if (!object.is_object()) throw_bad_links(location_, "it is not a JSON object");
        for (auto item = object.begin(); item != object.end(); ++item) {
            if (!is_one_of(item.key(), known) && item.key() != "comment")
                throw_bad_links(location_, fmt::format("the key \"{}\" is not known", item.key()));
        }
    }

    [[nodiscard]] const std::string& location() const { return location_; }

    /// One value may stand for a list of it.
    [[nodiscard]] std::vector<const Json*> list(const char* key) const {
        const auto found = object_.find(key);
        if (found == object_.end()) return {};
        if (!found->is_array()) return {&*found};
        std::vector<const Json*> items;
        for (const Json& item : *found) items.push_back(&item);
        return items;
    }

    [[nodiscard]] std::vector<std::string> texts(const char* key) const {
        std::vector<std::string> texts;
        for (const Json* item : list(key)) {
            if (!item->is_string() || texts.emplace_back(trim(item->get<std::string>())).empty())
                throw_bad_links(location_, fmt::format("\"{}\" takes strings that are not empty", key));
        }
        return texts;
    }

    [[nodiscard]] std::string text(const char* key) const {
        const std::vector<std::string> all = texts(key);
        if (all.size() != 1) throw_bad_links(location_, fmt::format("it needs one string under \"{}\"", key));
        return all.front();
    }

private:
    const Json& object_;
    std::string location_;
};

void check_version(const Json& document, const std::string& file) {
    const auto version = document.find("schemaVersion");
    if (version == document.end() || !version->is_number_unsigned() || *version == 0)
        throw_bad_links(file, fmt::format("it lacks \"schemaVersion\": {}", links_version));
    if (*version > links_version) {
        throw InputError(file,
                         fmt::format("it has format version {}, and this program reads up to version {}",
                                     version->get<std::uint64_t>(), links_version),
                         "Use a newer fika-api-finder");
    }
}

void add_links(Links& all, const std::string& file, const Limits& limits) {
    const Json document = parse_links(file, limits);
    check_version(document, file);
    const Fields top(document, file, {"$schema", "schemaVersion", "links", "visits", "ignore"});
    std::size_t number = 0;
    for (const Json* item : top.list("links")) {
        const Fields link(*item, fmt::format("{}, link {}", file, ++number), {"from", "to", "files"});
        all.links.push_back({link.location(), link.text("from"), link.texts("to"), link.texts("files")});
        if (all.links.back().to.empty() && all.links.back().files.empty())
            throw_bad_links(link.location(), R"(it has nothing under "to" or "files")");
    }
    number = 0;
    for (const Json* item : top.list("visits")) {
        const Fields visit(*item, fmt::format("{}, visit {}", file, ++number), {"test", "urls"});
        all.visits.push_back({visit.location(), visit.text("test"), visit.texts("urls")});
    }
    for (std::string& pattern : top.texts("ignore")) all.ignored.push_back(std::move(pattern));
}

}  // namespace

Links Links::read(std::span<const std::string> files, const Limits& limits) {
    Links all;
    for (const std::string& file : files) add_links(all, file, limits);
    return all;
}

bool matches_path(std::span<const std::string> patterns, const std::string& path) {
    return std::ranges::any_of(patterns, [&](std::string pattern) {
        if (pattern.starts_with("./") || pattern.starts_with('/')) pattern.erase(0, pattern.find('/') + 1);
        if (pattern.ends_with('/')) pattern.pop_back();
        return platform::matches_path_glob(std::move(pattern), path);
    });
}

}  // namespace fika::select
