#include "test_case.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::generate {

using sequence::Variable;

Variable Layout::action_at(Variable statement) const {
    return static_cast<Variable>(std::ranges::upper_bound(actions, statement) - actions.begin() - 1);
}

std::optional<std::size_t> Layout::check_at(Variable statement) const {
    if (std::ranges::binary_search(actions, statement)) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::lower_bound(checks, statement) - checks.begin());
}

Layout TestCase::layout() const {
    Layout result;
    auto check = checks.begin();
    for (Variable at = 0; at < actions.size(); ++at) {
        sequence::Statement action = actions[at];
        for (Variable& input : action.inputs) input = result.actions[input];
        result.actions.push_back(result.sequence.add(std::move(action)));
        for (; check != checks.end() && check->after == at; ++check) {
            Variable value = result.actions[check->object];
            for (sequence::Statement reading : check->readings) {
                reading.inputs = {value};
                value = result.sequence.add(std::move(reading));
            }
            result.checks.push_back(value);
        }
    }
    return result;
}

junit::Test TestCase::test() const {
    Layout laid_out = layout();
    junit::Test result{.name = name, .sequence = std::move(laid_out.sequence), .thrown = replaced(thrown, '.', '/')};
    for (std::size_t at = 0; at < checks.size(); ++at)
        result.expectations.push_back({laid_out.checks[at], checks[at].value, checks[at].is_part});
    return result;
}

bool TestCase::ends_alike(const Layout& layout, const SequenceRun& run) const {
    if (!run.side_effect.empty()) return false;
    if (thrown.empty()) return run.completed();
    return run.end == SequenceRun::End::threw && run.statements_run() + 1 == layout.sequence.size() &&
           !run.failure.empty() && run.failure.front().type == thrown;
}

std::vector<sequence::Sequence> sequences_of(std::span<const TestCase> test_cases) {
    std::vector<sequence::Sequence> sequences;
    sequences.reserve(test_cases.size());
    for (const TestCase& test_case : test_cases) sequences.push_back(test_case.layout().sequence);
    return sequences;
}

bool asserts_alike(const sequence::Value& expected, const sequence::Value& found) {
    using Kind = sequence::Value::Kind;
    return expected.kind == Kind::object ? found.kind != Kind::null : expected == found;
}

}  // namespace fika::generate
