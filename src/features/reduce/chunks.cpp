#include "fika/features/reduce/reducers.hpp"

namespace fika::reduce {
namespace {

Kept without_chunk(Kept lines, std::size_t end, std::size_t size) {
    const auto last = lines.begin() + static_cast<std::ptrdiff_t>(end);
    lines.erase(last - static_cast<std::ptrdiff_t>(size), last);
    return lines;
}

/// From the last line up. Pairs are tried at every offset, since `{` and `}` can only go together.
bool remove_chunks(Search& search, std::size_t file, std::size_t size) {
    const std::size_t step = size <= 2 ? 1 : size;
    bool changed = false;
    for (std::size_t end = search.best()[file].size(); end >= size;) {
        const auto next = [&, later = end]() mutable -> std::optional<Kept> {
            if (later < step + size) return std::nullopt;
            return without_chunk(search.best()[file], later -= step, size);
        };
        const bool accepted = search.offer(file, without_chunk(search.best()[file], end, size), next).accepted;
        end -= accepted ? size : step;
        changed |= accepted;
    }
    return changed;
}

}  // namespace

void reduce_by_chunks(Search& search, ChunkSizes sizes) {
    const std::size_t files = search.files().size();
    for (std::size_t file = 0; file < files; ++file) {
        for (std::size_t size = sizes.max; size > sizes.min; size /= 2) {
            if (size < search.best()[file].size()) remove_chunks(search, file, size);
        }
        while (remove_chunks(search, file, sizes.min)) continue;
    }
    // What went from one file may have been all that needed a line of another.
    for (bool changed = files > 1; changed;) {
        changed = false;
        for (std::size_t file = 0; file < files; ++file) changed |= remove_chunks(search, file, sizes.min);
    }
}

}  // namespace fika::reduce
