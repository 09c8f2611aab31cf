#include "fika/input/classfile/source_map.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "fika/support/base/strings.hpp"

namespace fika::classfile {
namespace {

/// Takes `mark` and a number from the start of `text`, if both are there.
std::optional<Line> take_number(std::string_view& text, std::string_view mark = "") {
    if (!text.starts_with(mark)) return std::nullopt;
    Line number = 0;
    const auto [end, error] = std::from_chars(text.data() + mark.size(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

}  // namespace

/// Reads the lines of one stratum.
class SourceMap::Parser {
public:
    explicit Parser(Stratum& stratum) : stratum_(stratum) {}

    void read(std::string_view line) {
        if (awaits_path_) {
            stratum_.files.back().class_name = line;
            awaits_path_ = false;
        } else if (line.starts_with('*')) {
            section_ = line;
        } else if (section_ == "*F") {
            read_file(line);
        } else if (section_ == "*L") {
            read_range(line);
        }
    }

private:
    /// `[+ ]id name`
    void read_file(std::string_view line) {
        const bool has_path = line.starts_with('+');
        line = trim(line.substr(has_path ? 1 : 0));
        const std::optional<Line> id = take_number(line);
        if (!id) return;
        files_by_id_[*id] = stratum_.files.size();
        stratum_.files.push_back({trim(line), {}});
        awaits_path_ = has_path;
    }

    /// `input[#file][,count]:output[,step]`
    void read_range(std::string_view line) {
        const std::optional<Line> input = take_number(line);
        file_id_ = take_number(line, "#").value_or(file_id_);
        const Line count = take_number(line, ",").value_or(1);
        const std::optional<Line> output = take_number(line, ":");
        const Line step = take_number(line, ",").value_or(1);
        const auto file = files_by_id_.find(file_id_);
        if (input && output && line.empty() && count > 0 && step > 0 && file != files_by_id_.end())
            stratum_.ranges.push_back({file->second, *input, count, *output, step});
    }

    Stratum& stratum_;
    std::string_view section_;
    std::map<Line, std::size_t> files_by_id_;
    Line file_id_ = 0;
    bool awaits_path_ = false;
};

SourceMap::SourceMap(const ClassFile& file)
    : SourceMap(file.attributes.find(file.pool, "SourceDebugExtension").value_or("")) {}

SourceMap::SourceMap(std::string_view text) {
    if (!text.starts_with("SMAP")) return;
    std::optional<Parser> parser;
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (line.starts_with("*S ")) parser.reset();
        if (line == "*S Kotlin") parser.emplace(written_);
        if (line == "*S KotlinDebug") parser.emplace(calls_);
        if (parser) parser->read(line);
    }
    for (Stratum* stratum : {&written_, &calls_}) std::ranges::stable_sort(stratum->ranges, {}, &Range::output);
}

const SourceMap::Range* SourceMap::Stratum::find(Line line) const {
    const auto after = std::ranges::upper_bound(ranges, line, {}, &Range::output);
    if (after == ranges.begin()) return nullptr;
    const Range& range = *std::prev(after);
    return (line - range.output) / range.step < range.count ? &range : nullptr;
}

std::optional<SourceMap::Position> SourceMap::origin_of(Line line) const {
    const Range* range = written_.find(line);
    if (range == nullptr) return std::nullopt;
    return Position{written_.files[range->file], range->input + (line - range->output) / range->step};
}

std::optional<SourceMap::Position> SourceMap::inlined_at(Line line) const {
    const Range* range = calls_.find(line);
    if (range == nullptr) return std::nullopt;
    // A range is one call. Kotlin before 1.5 wrote its length as the count, and not as the step.
    return Position{calls_.files[range->file], range->input};
}

}  // namespace fika::classfile
