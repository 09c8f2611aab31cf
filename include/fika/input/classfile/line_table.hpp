#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::classfile {

/// A line of a source file, from 1.
using Line = std::uint32_t;

/// Which source line each instruction of a method came from.
class LineTable {
public:
    struct Entry {
        Offset start;
        Line line;
    };

    LineTable(const ClassFile& file, const MethodInfo& method);

    /// Nothing without debug information, or for code that the compiler gave no line. Where entries share an
    /// offset the last wins, as in JaCoCo.
    [[nodiscard]] std::optional<Line> line_at(Offset offset) const;

    /// Sorted by offset.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
};

}  // namespace fika::classfile
