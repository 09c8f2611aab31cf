#include "fika/evidence/findings/baseline.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "moves.hpp"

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

/// `+3fa1 -07c2`: a tested call, then an accepted one.
std::vector<Twin> parse_twins(std::string_view text) {
    std::vector<Twin> twins;
    for (const std::string_view word : split(text, ' ')) {
        if (!word.empty()) twins.push_back({std::string(word.substr(1)), word.front() == '+'});
    }
    return twins;
}

std::string twins_text(const std::vector<Twin>& twins) {
    std::string text;
    for (const Twin& twin : twins)
        text += fmt::format("{}{}{}", text.empty() ? "" : " ", twin.is_tested ? '+' : '-', twin.argument);
    return text;
}

std::vector<KnownMethod> parse_methods(const Json& document, const Path& file) {
    const auto listed = document.find("methods");
    if (listed == document.end()) return {};
    if (!listed->is_array()) throw_damaged(file, R"("methods" is not a list)");
    std::vector<KnownMethod> methods;
    for (const Json& method : *listed) {
        const Json* caller = field(method, "caller", Json::value_t::string);
        const Json* code = field(method, "code", Json::value_t::string);
        const Json* module = field(method, "module", Json::value_t::string);
        if (caller == nullptr || code == nullptr)
            throw_damaged(file, fmt::format(R"(method {} needs a "caller" and a "code")", methods.size() + 1));
        methods.push_back({caller->get<std::string>(), module != nullptr ? module->get<std::string>() : "",
                           code->get<std::string>()});
    }
    return methods;
}

void write_methods(JsonWriter& json, const std::vector<KnownMethod>& methods) {
    if (methods.empty()) return;
    json.key("methods").begin_array();
    for (const KnownMethod& method : methods) {
        json.begin_object(JsonWriter::Layout::one_line).key("caller").string(method.caller);
        if (!method.module.empty()) json.key("module").string(method.module);
        json.key("code").string(method.code).end_object();
    }
    json.end_array();
}

/// It leaves out what differs between compilers: pool indexes, and the slots of locals.
std::string operand_text(const program::Method& method, const classfile::Instruction& instruction) {
    using classfile::Opcode;
    const classfile::ConstantPool& pool = method.owner->file().pool;
    const Opcode opcode = instruction.opcode;
    if (is_field_access(opcode) || is_method_call(opcode))
        return std::string(pool.member(instruction.pool_index()).name);
    if (opcode == Opcode::ldc && pool.tag(instruction.pool_index()) == classfile::Tag::string)
        return '"' + std::string(pool.string(instruction.pool_index()));
    const std::size_t parameters =
        classfile::parse_method_type(method.descriptor()).parameters.size() + (method.access().is_static() ? 0 : 1);
    const bool is_parameter = is_load(opcode) && static_cast<std::size_t>(instruction.operand) < parameters;
    if (!is_parameter && !is_between(opcode, Opcode::aconst_null, Opcode::sipush)) return {};
    return fmt::format("{} {}", mnemonic(opcode), instruction.operand);
}

}  // namespace

Twin twin_of(const program::Program& program, const reach::Site& site) {
    const program::Method& method = program[site.at().method];
    std::string operand;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (instruction.next == site.at().offset) operand = operand_text(method, instruction);
    }
    return {fmt::format("{:04x}", stable_hash(operand) & 0xFFFFU), site.is_covered()};
}

Baseline Baseline::of(const Findings& findings, const Fingerprints& fingerprints) {
    Baseline baseline;
    std::map<Fingerprint, std::vector<const reach::Site*>> groups;
    for (std::size_t at = 0; at < findings.sites.size(); ++at)
        groups[fingerprints[reach::SiteId(at)]].push_back(&findings.sites[reach::SiteId(at)]);
    for (const auto& [fingerprint, sites] : groups) {
        const auto tested = static_cast<std::size_t>(std::ranges::count_if(sites, &reach::Site::is_covered));
        if (tested < sites.size()) baseline.counts[fingerprint] = sites.size() - tested;
        if (tested == 0 || tested == sites.size()) continue;
        for (const reach::Site* site : sites) baseline.twins[fingerprint].push_back(twin_of(findings.program, *site));
    }
    baseline.methods = known_methods(findings, fingerprints);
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
        if (const Json* calls = field(entry, "calls", Json::value_t::string))
            baseline.twins[fingerprint] = parse_twins(calls->get<std::string>());
    }
    baseline.methods = parse_methods(document, file);
    return baseline;
}

Fingerprint Baseline::entry_for(const Fingerprint& site, const std::string& module) const {
    Fingerprint entry{site.caller, site.target, module};
    if (!counts.contains(entry)) entry.module.clear();
    return counts.contains(entry) ? entry : site;
}

void Baseline::drop_callers(const Fingerprints& calls) {
    std::set<std::pair<std::string_view, std::string_view>> in_modules;
    std::set<std::string_view> callers;
    for (const Fingerprint& call : calls) {
        in_modules.emplace(call.caller, call.module);
        callers.insert(call.caller);
    }
    std::erase_if(counts, [&](const auto& entry) {
        return in_modules.contains({entry.first.caller, entry.first.module});
    });
    std::erase_if(methods, [&](const KnownMethod& method) { return callers.contains(method.caller); });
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
        json.key("count").number(count);
        if (const auto found = twins.find(fingerprint); found != twins.end())
            json.key("calls").string(twins_text(found->second));
        json.end_object();
    }
    json.note_items();  // Even an empty list ends on a line of its own.
    json.end_array();
    write_methods(json, methods);
    json.end_object();
    return text;
}

}  // namespace fika::findings
