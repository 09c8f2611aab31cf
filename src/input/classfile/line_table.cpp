#include "fika/input/classfile/line_table.hpp"

#include <algorithm>

namespace fika::classfile {

LineTable::LineTable(const ClassFile& file, const MethodInfo& method) {
    // A method may have several tables, in any order.
    method.code.attributes.for_each(file.pool, [&](std::string_view name, std::string_view content) {
        if (name != "LineNumberTable") return;
        BigEndianReader reader(content);
        entries_.reserve(entries_.size() + content.size() / 4);
        for (unsigned count = reader.u16(); count > 0; --count) entries_.push_back({reader.u16(), reader.u16()});
    });
    if (!std::ranges::is_sorted(entries_, {}, &Entry::start)) std::ranges::stable_sort(entries_, {}, &Entry::start);
}

std::optional<Line> LineTable::line_at(Offset offset) const {
    const auto after = std::ranges::upper_bound(entries_, offset, {}, &Entry::start);
    if (after == entries_.begin() || std::prev(after)->line == 0) return std::nullopt;
    return std::prev(after)->line;
}

}  // namespace fika::classfile
