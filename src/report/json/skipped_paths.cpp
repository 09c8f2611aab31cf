#include "fika/report/json/skipped_paths.hpp"

#include "fika/report/display/names.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {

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
