#pragma once

#include "fika/report/display/analysis.hpp"
#include "helpers/two_modules.hpp"

namespace fika::test {

/// The two modules as the formats take them, with no source at hand.
struct Reported : TwoModules {
    std::string written_by(void (*write)(OutputFile&, const report::Analysis&)) {
        OutputFile file(folder / "report");
        write(file, analysis);
        file.commit();
        return contents_of(folder / "report");
    }

    source::SourceIndex sources{{}, opener, context};
    report::Analysis analysis{overview, context, &sources, {}, "shop", "1.0", {}, {}};
};

}  // namespace fika::test
