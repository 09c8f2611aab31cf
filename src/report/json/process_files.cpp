#include "fika/report/json/process_files.hpp"

#include <algorithm>
#include <tuple>

#include "fika/report/display/names.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {
namespace {

void write_pairs(JsonWriter& json, const std::vector<CallPair>& pairs, bool with_coverage) {
    json.begin_array();
    for (const CallPair& pair : pairs) {
        json.begin_object();
        json.key("caller").string(pair.caller);
        json.key("thirdPartyMethod").string(pair.target);
        if (with_coverage) json.key("covered").boolean(pair.covered);
        json.end_object();
    }
    json.end_array();
}

}  // namespace

std::vector<CallPair> call_pairs(const program::Program& program, const reach::Sites& sites) {
    std::vector<CallPair> pairs;
    for (const reach::Site& site : sites) {
        const std::string target = target_signature(program, site);
        for (const reach::SiteCopy& copy : site.copies)
            pairs.push_back({signature(program, program[copy.caller]), target, site.is_covered()});
    }
    // A site that is not covered sorts first, and so is the one kept.
    std::ranges::sort(pairs, {}, [](const CallPair& pair) { return std::tie(pair.caller, pair.target, pair.covered); });
    const auto same = [](const CallPair& a, const CallPair& b) { return a.caller == b.caller && a.target == b.target; };
    pairs.erase(std::unique(pairs.begin(), pairs.end(), same), pairs.end());
    return pairs;
}

void write_call_pairs(OutputFile& file, const std::vector<CallPair>& pairs) {
    JsonFile json(file);
    json.begin_object().key("callPairs");
    write_pairs(json, pairs, false);
    json.end_object();
    json.flush();
}

void write_pair_coverage(OutputFile& file, const std::vector<CallPair>& pairs) {
    JsonFile json(file);
    write_pairs(json, pairs, true);
    json.flush();
}

void write_skipped_paths(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                         const excerpts::Records& records, const Workers& workers) {
    std::vector<const excerpts::Record*> skipped;
    for (const excerpts::Record& record : records.items) {
        if (records.first_gap(record) != nullptr) skipped.push_back(&record);
    }
    const JsonSignatures signatures(program);
    JsonFile json(file);
    json.begin_object().key("skippedPaths");
    json.array(skipped.size(), workers, [&](JsonWriter& item, std::size_t at) {
        const excerpts::Record& record = *skipped[at];
        const excerpts::Goal& goal = records.goals[record.goal];
        const std::string target = target_signature(program, sites[goal.sites.front()]);
        item.begin_object();
        item.key("entryPoint").raw(signatures[records.approaches[record.approach].entry_point]);
        item.key("thirdPartyMethod").string(target);
        item.key("directCaller").raw(signatures[goal.caller]);
        item.key("path").begin_array();
        for (const excerpts::ExcerptId step : records.path_of(record))
            item.raw(signatures[records.excerpts[step].method]);
        item.string(target).end_array();
        item.key("reason").string(records.first_gap(record)->gap);
        item.end_object();
    });
    json.end_object();
    json.flush();
}

}  // namespace fika::report
