#include "fika/model/gaps/gaps.hpp"

#include "fika/report/json/call_sites.hpp"

namespace fika::report {

void write_gaps(JsonWriter& json, std::span<const Gap> gaps) {
    json.key("gaps").begin_array();
    for (const Gap& gap : gaps) {
        json.begin_object();
        json.key("kind").string(gaps::name_of(gap.kind));
        if (!gap.module.empty()) json.key("module").string(gap.module);
        json.key("inTests").boolean(gap.in_tests);
        json.key("location").string(gap.location);
        json.key("cause").string(gap.cause);
        json.key("remedy").string(gap.remedy);
        json.end_object();
    }
    json.end_array();
}

}  // namespace fika::report
