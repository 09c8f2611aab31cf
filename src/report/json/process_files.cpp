#include "fika/report/json/process_files.hpp"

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

}  // namespace fika::report
