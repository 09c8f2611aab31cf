#include <deque>

#include "fika/features/reduce/reducers.hpp"
#include "file_reducer.hpp"

namespace fika::reduce {

void reduce_by_syntax(Search& search, std::span<const Facts> facts) {
    std::deque<FileReducer> files;
    for (std::size_t file = 0; file < facts.size(); ++file) files.emplace_back(search, file, facts[file]);
    const auto on_all = [&](bool (FileReducer::*pass)()) {
        bool changed = false;
        for (FileReducer& file : files) changed |= (file.*pass)();
        return changed;
    };

    on_all(&FileReducer::drop_filler);
    // Every success can free something for a cheaper pass, and voids what the last pass has proven so far.
    while (on_all(&FileReducer::sweep) || on_all(&FileReducer::cut_parts) || on_all(&FileReducer::cut_lines) ||
           on_all(&FileReducer::check_every_line)) {
    }
}

}  // namespace fika::reduce
