#include "fika/report/json/process_files.hpp"

#include "fika/report/json/call_sites.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {
namespace {

using findings::CallPair;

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
