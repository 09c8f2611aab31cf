#include "feature_archive.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "fika/synthesis/construction/effects.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

using sequence::Value;

/// A feature is its kind, then a probe or a method, then a detail.
enum class FeatureKind : std::uint8_t { hit, boundary, ending, flag };

Feature feature(FeatureKind kind, std::uint32_t index, std::uint32_t detail = 0) {
    return Feature{static_cast<std::uint8_t>(kind)} << 56U | Feature{index} << 24U | (detail & 0xFFFFFFU);
}

std::uint32_t index_in(Feature feature) { return static_cast<std::uint32_t>(feature >> 24U); }

/// Results that a fault could confuse: null or not, and below, at or above zero.
std::uint32_t kind_of_result(const Value& value) {
    if (value.kind != Value::Kind::primitive) return value.kind == Value::Kind::null ? 0 : 1;
    const double number = sequence::number_of(value.type, value.bits);
    return number < 0 ? 2 : number > 0 ? 3 : 4;
}

/// An error says more about the JVM and its class path than about the code.
bool is_worth_asserting(std::string_view thrown) { return !thrown.ends_with("Error"); }

std::pair<bool, sequence::Variable> cost_of(const TestCase& test_case) {
    return {!test_case.thrown.empty(), test_case.actions.size()};
}

}  // namespace

FeatureArchive::FeatureArchive(const SearchState& state, const TargetClasses& scope)
    : program_(state.program), types_(state.manager.types), probes_(state.probes.probes), scope_(scope) {
    for (const worker::Probe& probe : probes_) {
        const program::Method& method = program_[probe.at.method];
        counts_.push_back(scope.includes(method));
        pollutes_.push_back(probe.kind == worker::Probe::Kind::method && construction::sets_static_field(method));
    }
}

std::vector<Feature> FeatureArchive::of(const sequence::Sequence& sequence, const SequenceRun& run) const {
    if (!search::is_clean(run) || (!run.completed() && !is_worth_asserting(run.failure.front().type))) return {};
    std::vector<Feature> features;
    for (const worker::Trace::Hit& hit : run.trace.hits) {
        const std::uint32_t index = hit.probe.index();
        if (pollutes_[index]) return {};
        if (counts_[index] && hit.distance <= 1)
            features.push_back(feature(hit.distance == 0 ? FeatureKind::hit : FeatureKind::boundary, index));
    }
    const sequence::Variable last = std::min(run.statements_run(), sequence.size() - 1);
    for (sequence::Variable at = 0; at <= last; ++at) {
        if (sequence[at].operation == sequence::Operation::put_static) return {};
    }
    const sequence::Statement& call = sequence[last];
    const program::Method* method =
        call.is_invocation() && run.completed() && !features.empty() ? types_.find_method(call.member) : nullptr;
    if (method != nullptr && scope_.includes(*method) && !construction::is_accessor(*method)) {
        if (!method->info->is_constructor()) {
            features.push_back(feature(FeatureKind::ending, method->id.index(), kind_of_result(run.values[last])));
        }
        // A flag may only be handed on, to code without probes.
        for (std::uint32_t at = 0; at < call.inputs.size(); ++at) {
            const Value& argument = run.values[call.inputs[at]];
            if (argument.type == "Z")
                features.push_back(
                    feature(FeatureKind::flag, method->id.index(), 2 * at + (argument.bits != 0 ? 1 : 0)));
        }
    }
    std::ranges::sort(features);
    return features;
}

/// That of the last call of a chosen class, or else of the first code that ran.
const program::Class* FeatureArchive::home_of(const sequence::Sequence& sequence,
                                              const std::vector<Feature>& features) const {
    for (sequence::Variable at = sequence.size(); at-- > 0;) {
        const program::Class* owner = program_.find_in_project(sequence[at].member.owner);
        if (owner != nullptr && scope_.home_of(*owner) != nullptr) return scope_.home_of(*owner);
    }
    return scope_.home_of(*program_[probes_[worker::ProbeId(index_in(features.front()))].at.method].owner);
}

std::optional<TestCase> FeatureArchive::test_case_of(const sequence::Sequence& sequence, const SequenceRun& run,
                                                     std::vector<Feature> features) const {
    if (features.empty()) return std::nullopt;
    TestCase test_case{.actions = sequence.prefix(run.statements_run() + 1)};
    test_case.home = home_of(test_case.actions, features);
    if (!types_.is_accessible(test_case.actions, test_case.home->package())) return std::nullopt;
    if (!run.completed()) test_case.thrown = run.failure.front().type;
    test_case.features = std::move(features);
    return test_case;
}

bool FeatureArchive::offer(const sequence::Sequence& sequence, const SequenceRun& run) {
    std::vector<Feature> features = of(sequence, run);
    const std::pair cost(!run.completed(), std::min(run.statements_run() + 1, sequence.size()));
    std::vector<Feature> won;
    bool is_new = false;
    for (const Feature each : features) {
        const SharedTestCase* holder = lookup(shortest_, each);
        is_new = is_new || holder == nullptr;
        if (holder == nullptr || cost < cost_of(**holder)) won.push_back(each);
    }
    if (won.empty()) return false;

    std::optional<TestCase> test_case = test_case_of(sequence, run, std::move(features));
    if (!test_case) return false;
    const auto shared = std::make_shared<const TestCase>(std::move(*test_case));
    for (const Feature each : won) shortest_[each] = shared;
    return is_new;
}

std::vector<TestCase> FeatureArchive::choose() const {
    std::map<Feature, const TestCase*> holders;
    for (const auto& entry : shortest_) holders.emplace(entry.first, entry.second.get());
    std::vector<const TestCase*> candidates;
    HashSet<const TestCase*> listed;
    for (const auto& entry : holders) {
        if (listed.insert(entry.second).second) candidates.push_back(entry.second);
    }

    // One that throws adds only what none has without throwing, since a result tells more than an exception.
    HashSet<Feature> taken;
    const auto gain_of = [&](const TestCase& test_case) {
        std::vector<Feature> gain;
        std::ranges::copy_if(test_case.features, std::back_inserter(gain), [&](Feature each) {
            return !taken.contains(each) && (test_case.thrown.empty() || !holders.at(each)->thrown.empty());
        });
        return gain;
    };
    // Greedy set cover. A gain only ever shrinks, so the first whose old gain still holds is the best.
    std::priority_queue<std::pair<std::size_t, std::size_t>> queue;
    for (std::size_t at = 0; at < candidates.size(); ++at) queue.emplace(candidates[at]->features.size(), at);
    std::vector<TestCase> chosen;
    while (!queue.empty()) {
        const auto [earlier_gain, at] = queue.top();
        queue.pop();
        std::vector<Feature> gain = gain_of(*candidates[at]);
        if (gain.size() == earlier_gain) {
            taken.insert(gain.begin(), gain.end());
            chosen.emplace_back(*candidates[at]).features = std::move(gain);
        } else if (!gain.empty()) {
            queue.emplace(gain.size(), at);
        }
    }
    return chosen;
}

Tally FeatureArchive::tally(std::span<const TestCase> test_cases, worker::Probe::Kind kind) const {
    HashSet<Feature> covered;
    for (const TestCase& test_case : test_cases) covered.insert(test_case.features.begin(), test_case.features.end());
    // A line can have several probes.
    std::map<std::pair<const program::Class*, std::size_t>, bool> places;
    for (std::uint32_t index = 0; index < probes_.size(); ++index) {
        const worker::Probe& probe = probes_[worker::ProbeId(index)];
        const bool is_line = kind == worker::Probe::Kind::line;
        if (probe.kind != kind || !counts_[index] || (is_line && probe.line == 0)) continue;
        places[{scope_.home_of(*program_[probe.at.method].owner), is_line ? probe.line : index}] |=
            covered.contains(feature(FeatureKind::hit, index));
    }
    const auto count = std::ranges::count_if(places, [](const auto& place) { return place.second; });
    return {static_cast<std::size_t>(count), places.size()};
}

}  // namespace fika::generate
