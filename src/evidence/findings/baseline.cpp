#include "fika/evidence/findings/baseline.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fika/support/base/error.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::findings {
namespace {

using Json = nlohmann::json;

constexpr unsigned format_version = 1;

[[noreturn]] void throw_damaged(const Path& file, std::string cause) {
    throw InputError(file, std::move(cause),
                     "Restore the baseline from version control, or write it anew with --update-baseline");
}

Json parse_baseline(const Path& file, const Limits& limits) {
    if (std::error_code error; !exists(file, error) && !error) {
        throw InputError(file, "there is no such baseline",
                         "Check the path, or add --update-baseline once to create the file, and commit it");
    }
    const std::string text = read_text_file(file, limits);
    if (trim(text).empty()) throw_damaged(file, "the baseline is empty");
    if (contains(text, "\n<<<<<<< ")) throw_damaged(file, "the baseline holds an unresolved merge conflict");
    try {
        return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw_damaged(file, fmt::format("the baseline is not valid JSON: {}", message.substr(message.find(' ') + 1)));
    }
}

/// Null unless `object` is one, and has a value of that type under `key`.
const Json* field(const Json& object, const char* key, Json::value_t type) {
    const auto found = object.find(key);
    return found != object.end() && found->type() == type ? &*found : nullptr;
}

}  // namespace

Baseline Baseline::of(const reach::Sites& sites, const Fingerprints& fingerprints) {
    Baseline baseline;
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (!sites[reach::SiteId(at)].is_covered()) ++baseline.counts[fingerprints[reach::SiteId(at)]];
    }
    return baseline;
}

Baseline Baseline::read(const Path& file, const Limits& limits) {
    const Json document = parse_baseline(file, limits);
    const Json* version = field(document, "schemaVersion", Json::value_t::number_unsigned);
    if (version != nullptr && version->get<std::uint64_t>() > format_version) {
        throw InputError(file,
                         fmt::format("the baseline has format version {}, and this program reads up to version {}",
                                     version->get<std::uint64_t>(), format_version),
                         "Use the newer fika-api-finder that wrote it, or write it anew with --update-baseline");
    }
    const Json* entries = field(document, "accepted", Json::value_t::array);
    if (version == nullptr || *version == 0 || entries == nullptr) {
        throw_damaged(file, R"(it is no baseline, which has a "schemaVersion" from 1 and a list "accepted")");
    }

    Baseline baseline;
    for (const Json& entry : *entries) {
        const std::size_t number = baseline.counts.size() + 1;
        const Json* caller = field(entry, "caller", Json::value_t::string);
        const Json* target = field(entry, "target", Json::value_t::string);
        const Json* count = field(entry, "count", Json::value_t::number_unsigned);
        if (caller == nullptr || target == nullptr || count == nullptr || *count == 0) {
            throw_damaged(file, fmt::format(R"(entry {} needs a "caller", a "target" and a "count" from 1)", number));
        }
        const Json* module = field(entry, "module", Json::value_t::string);
        const Fingerprint fingerprint{caller->get<std::string>(), target->get<std::string>(),
                                      module != nullptr ? module->get<std::string>() : ""};
        if (!baseline.counts.emplace(fingerprint, count->get<std::size_t>()).second) {
            throw_damaged(file, fmt::format("entry {} repeats an earlier one for {}", number, fingerprint.caller));
        }
    }
    return baseline;
}

Fingerprint Baseline::entry_for(const Fingerprint& site, const std::string& module) const {
    Fingerprint entry{site.caller, site.target, module};
    if (!counts.contains(entry)) entry.module.clear();
    return counts.contains(entry) ? entry : site;
}

std::string Baseline::text() const {
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("schemaVersion").number(format_version);
    json.key("accepted").begin_array();
    for (const auto& [fingerprint, count] : counts) {
        json.begin_object(JsonWriter::Layout::one_line);
        json.key("caller").string(fingerprint.caller).key("target").string(fingerprint.target);
        if (!fingerprint.module.empty()) json.key("module").string(fingerprint.module);
        json.key("count").number(count).end_object();
    }
    json.note_items();  // Even an empty list ends on a line of its own.
    json.end_array().end_object();
    return text;
}

}  // namespace fika::findings
