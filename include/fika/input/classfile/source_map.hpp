#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fika/input/classfile/line_table.hpp"

namespace fika::classfile {

/// Where the code that Kotlin inlined into a class was written: its SourceDebugExtension, in the format of JSR 45.
/// The line tables give such code lines past the end of the class's own file. Views point into the class's bytes.
class SourceMap {
public:
    struct File {
        std::string_view name;  ///< `Text.kt`.
        /// `shop/TextKt`: a class that was compiled from the file. Kotlin writes it where JSR 45 has a path.
        std::string_view class_name;

        auto operator<=>(const File&) const = default;
    };

    struct Position {
        File file;
        Line line = 0;

        auto operator<=>(const Position&) const = default;
    };

    /// Empty if the class has none, or one without the stratum `Kotlin`. A malformed entry is passed over.
    explicit SourceMap(const ClassFile& file);
    explicit SourceMap(std::string_view text);

    [[nodiscard]] bool empty() const { return written_.ranges.empty(); }

    /// Every file that the class has code of, its own first. Nested inlining is flattened, so this is transitive.
    [[nodiscard]] std::span<const File> files() const { return written_.files; }

    /// Where the code at this line of a line table was written.
    [[nodiscard]] std::optional<Position> origin_of(Line line) const;

    /// The outermost call of an inline function that brought the code here. Nothing for the class's own lines, among
    /// them those of an inlined lambda, and for the body of a class that was copied from an inline function.
    [[nodiscard]] std::optional<Position> inlined_at(Line line) const;

private:
    /// `count` lines from `input`, of which each became `step` lines, from `output` on.
    struct Range {
        std::size_t file;
        Line input, count, output, step;
    };

    struct Stratum {
        std::vector<File> files;
        std::vector<Range> ranges;  ///< By `output`.

        [[nodiscard]] const Range* find(Line line) const;
    };

    class Parser;

    Stratum written_;
    Stratum calls_;
};

}  // namespace fika::classfile
