#include "insight.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {

using sequence::Value;
using sequence::Variable;

bool is_hollow(const Value& value) {
    if (value.kind == Value::Kind::primitive) return value.bits == 0 && value.type != "Z";
    if (value.kind != Value::Kind::string) return value.kind != Value::Kind::enum_constant;
    return value.text.find_first_not_of("[]{}()\"") == std::string::npos || contains(value.text, "null");
}

unsigned Insight::of(const sequence::Sequence& sequence, std::string_view package, std::size_t goal) {
    const SequenceRun bare = runner_.run_changed(sequence, {}, worker::Fresh::nothing);
    if (!bare.completed()) return 0;
    const Variable last = sequence.size() - 1;
    sequence::Sequence read = sequence;
    std::vector<std::pair<Variable, bool>> places;  // Of each value, and whether it tells of the result.
    for (const Check& check : observers_.checks_after(sequence, bare.values, package)) {
        Variable value = check.object;
        for (sequence::Statement reading : check.readings) {
            reading.inputs = {value};
            value = read.add(std::move(reading));
            read.add(sequence::ignored_failure());
        }
        places.emplace_back(value, check.object == last && check.readings.size() < 2);
    }
    const sequence::Change change{sequence::Change::Kind::value, static_cast<std::uint32_t>(goal)};
    const SequenceRun first = runner_.run_changed(read, {}, worker::Fresh::nothing);
    const SequenceRun changed = runner_.run_changed(read, change, worker::Fresh::nothing);
    const SequenceRun second = runner_.run_changed(read, {}, worker::Fresh::nothing);
    if (!first.completed() || !second.completed()) return 0;

    unsigned best = 0;
    for (const auto& [at, is_result] : places) {
        const Value& value = first.values[at];
        if (value.kind == Value::Kind::object || value.kind == Value::Kind::none || value != second.values[at])
            continue;
        const bool differs = at < changed.values.size() ? changed.values[at] != value : is_result;
        // A flag that stays as it is says nothing.
        const bool has_content = !is_hollow(value) && (differs || (is_result && (at == last || value.type != "Z")));
        best = std::max(best, (differs ? shows_change : 0) + (has_content ? shows_content : 0));
    }
    return best;
}

}  // namespace fika::generate
