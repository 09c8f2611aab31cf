#include "fika/report/json/call_pairs.hpp"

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

}  // namespace fika::report
