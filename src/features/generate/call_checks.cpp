#include "call_checks.hpp"

#include <algorithm>
#include <map>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "flakiness_filter.hpp"
#include "insight.hpp"
#include "text_parts.hpp"

namespace fika::generate {
namespace {

using sequence::Change;
using sequence::Operation;
using sequence::Value;
using sequence::Variable;

constexpr std::size_t most_checks = 3;
constexpr std::size_t most_changed_sites = 6;
constexpr std::size_t longest_expected_text = 100;
constexpr unsigned steadying_jvms = 2;

/// What the mocks received, as far as the code on the way to the sites calls them.
void add_mock_checks(std::vector<Check>& checks, const Witness& witness, SearchState& state) {
    const construction::Hints& hints = state.guide_to(state.goals[witness.goals.back()]).hints();
    for (Variable mock = 0; mock < witness.last(); ++mock) {
        const sequence::Statement& made = witness.asserted[mock];
        if (!made.is_mock()) continue;
        for (const program::Method* method :
             search::mocked_methods_called(state.manager.types, *state.manager.types.find(made.type), hints)) {
            const sequence::Member member(made.member.owner, method->name(), method->descriptor());
            checks.push_back({witness.last(), mock, {sequence::times_received(member, 0)}});
            const std::size_t count = classfile::parse_method_type(member.descriptor).parameters.size();
            for (unsigned at = 0; at < count && !method->access().is_varargs(); ++at)
                checks.push_back({witness.last(), mock, {sequence::argument_received(member, 0, at)}});
        }
    }
}

bool is_of_mock(const Check& check) {
    return !check.readings.empty() && check.readings.front().operation == Operation::received;
}

bool is_of_log(const Check& check, const Witness& witness) {
    return witness.asserted[check.object].operation == Operation::log_capture;
}

/// The class path is the same in every JVM here, but not on another machine.
void note_local_paths(Check& check, const worker::ClassPath& class_path) {
    for (const Path& element : class_path.all()) {
        const std::string path = element.generic_string();
        const std::string start = path.substr(0, path.find('/', path.find('/', 1) + 1));
        std::string elsewhere = check.value.text;
        for (std::size_t at = elsewhere.find(start); start.size() > 1 && at != std::string::npos;
             at = elsewhere.find(start))
            elsewhere[at] = '?';
        if (elsewhere != check.value.text) check.other_texts.push_back(std::move(elsewhere));
    }
}

bool needs_part(const Check& check, const Witness& witness) {
    return !check.other_texts.empty() || check.value.text.size() > longest_expected_text || is_of_log(check, witness);
}

bool is_unfit(const Check& check, const Witness& witness) {
    if (is_of_mock(check)) return check.value.kind == Value::Kind::object || needs_part(check, witness);
    if (check.readings.empty()) return false;
    // Every upgrade would fail the test.
    const auto tells_version = [](const sequence::Statement& reading) {
        return reading.member.name.ends_with("ersion");
    };
    if (std::ranges::any_of(check.readings, tells_version)) return true;
    // The wording of the JDK's own exceptions changes between its releases.
    if (!witness.thrown.empty() && check.object == witness.last() &&
        (witness.is_thrown_by_jdk || check.value.kind == Value::Kind::null))
        return true;
    const auto is_binary = [](unsigned char byte) {
        return byte > '~' || (byte < ' ' && byte != '\n' && byte != '\t');
    };
    const sequence::Statement& last = witness.asserted[witness.last()];
    const bool repeats_last =
        last.member.name == check.readings.front().member.name && last.inputs == std::vector{check.object};
    const bool is_of_array = check.readings.back().member.owner == "java/util/Arrays";
    const bool is_of_bytes = witness.asserted[check.object].type == "Ljava/io/ByteArrayOutputStream;";
    return repeats_last || (is_of_array && needs_part(check, witness)) ||
           (is_of_bytes && std::ranges::any_of(check.value.text, is_binary));
}

/// How much a reader would rather see another. The result comes first, then what went out to a collaborator.
double obscurity_of(const Check& check, const Witness& witness) {
    const double of_value = (check.value.kind == Value::Kind::object        ? 9
                             : is_hollow(check.value) && !is_of_mock(check) ? 1.5
                                                                            : 0) +
                            static_cast<double>(check.value.text.size()) / 40 + (check.is_part ? 0.5 : 0);
    if (check.readings.empty()) return of_value + (check.object == witness.last() ? 0 : 2);
    if (is_of_mock(check)) return of_value + (check.readings.front().bits > 0 ? 1 : 3);
    // A text says less than a getter, but more than a size, unless it is only a part or that of an empty collection.
    const std::string_view name = check.readings.back().member.name;
    const bool is_empty =
        check.value.text == "{}" || check.value.text == "[]" || (check.is_part && !is_of_log(check, witness));
    const double of_reading = construction::is_among(name, " size length count isEmpty hasNext isPresent ") ? 2.5
                              : name.ends_with("oString") ? (is_empty ? 3 : 1)
                                                          : 0;
    return of_value + 1 + static_cast<double>(check.readings.size()) + of_reading +
           (check.object == witness.last() ? 0 : 0.5);
}

class CheckChooser {
public:
    CheckChooser(Witness& witness, TestCase test_case, const program::Program& program, Runner& runner)
        : program_(program), witness_(witness), test_case_(std::move(test_case)), runner_(runner) {
        std::erase_if(test_case_.checks, [&](const Check& check) { return is_unfit(check, witness); });
        layout_ = test_case_.layout();
    }

    void try_site(std::size_t goal, std::string_view descriptor) {
        const bool returns_object = descriptor.ends_with(';') && !descriptor.ends_with(")Ljava/lang/String;");
        Checks failing = failing_after({Change::Kind::value, static_cast<std::uint32_t>(goal)});
        if (failing.empty() && returns_object)
            failing = failing_after({Change::Kind::null, static_cast<std::uint32_t>(goal)});
        if (failing.empty()) return;
        witness_.notices_change = true;
        // The result is asserted anyway, and says less of a call that has none than the state that this changes.
        if (descriptor.ends_with(")V") && failing.size() > 1)
            std::erase_if(failing, [&](const auto& entry) { return is_result(entry.second); });
        const auto is_chosen = [&](const auto& entry) { return chosen_.contains(entry.first); };
        // A place is kept for the result.
        const bool awaits_result =
            std::ranges::count_if(test_case_.checks, [&](const Check& check) { return is_result(check); }) >
            std::ranges::count_if(chosen_, [&](const auto& entry) { return is_result(entry.second); });
        if (std::ranges::none_of(failing, is_chosen) && room() > (awaits_result ? 1U : 0U)) choose_clearest(failing);
    }

    void finish() {
        // A reader expects the result, whether or not a call decides it.
        Checks of_result;
        for (std::size_t at = 0; at < test_case_.checks.size(); ++at) {
            const Check& check = test_case_.checks[at];
            if (!is_result(check) && !(chosen_.empty() && sums_up_result(check))) continue;
            if (std::optional<Check> fit = as_asserted(check, {})) of_result.emplace(at, std::move(*fit));
        }
        choose_clearest(of_result);
        for (auto& entry : chosen_) witness_.checks.push_back(std::move(entry.second));
    }

private:
    using Checks = std::map<std::size_t, Check>;  ///< By their place in the test case.

    [[nodiscard]] std::size_t room() const { return most_checks - chosen_.size() - (witness_.thrown.empty() ? 0 : 1); }

    [[nodiscard]] bool is_result(const Check& check) const {
        if (check.object != witness_.last()) return false;
        if (!witness_.thrown.empty()) return check.readings.front().member.name == "getMessage";
        return check.readings.empty() && check.value.kind != Value::Kind::object;
    }

    /// Any one of a library's getters would say little, and tie the test to what no call of it decides.
    [[nodiscard]] bool sums_up_result(const Check& check) const {
        const auto is_of_library = [&](const sequence::Statement& reading) {
            const std::string& owner = reading.member.owner;
            return !owner.starts_with("java/") && program_.find_in_project(owner) == nullptr;
        };
        return check.object == witness_.last() && check.readings.size() <= 2 &&
               std::ranges::none_of(check.readings, is_of_library);
    }

    /// Nothing if no assertion that holds would fail for `changed`.
    [[nodiscard]] std::optional<Check> as_asserted(Check check, const Value& changed) const {
        if (!needs_part(check, witness_)) return check;
        check.value.text = telling_part(check.value.text, check.other_texts, changed.text);
        check.is_part = true;
        return check.value.text.empty() ? std::nullopt : std::optional(std::move(check));
    }

    Checks failing_after(Change change) {
        const SequenceRun run = runner_.run_changed(layout_.sequence, change, worker::Fresh::project);
        Checks failing;
        // A call on null is `invalid`, and would fail the test.
        const bool met_null = run.end == SequenceRun::End::invalid && run.side_effect.empty();
        if (!(search::is_clean(run) || met_null) || !search::hits(run, change.site)) return failing;
        const auto add = [&](std::size_t at, const Value& changed) {
            if (std::optional<Check> fit = as_asserted(test_case_.checks[at], changed))
                failing.emplace(at, std::move(*fit));
        };
        const Variable end = run.statements_run();
        const std::optional<std::size_t> thrown_in = run.completed() ? std::nullopt : layout_.check_at(end);
        if (!thrown_in && !test_case_.ends_alike(layout_, run)) witness_.notices_change = true;
        for (std::size_t at = 0; at < layout_.checks.size() && layout_.checks[at] < end; ++at) {
            const Value& changed = run.values[layout_.checks[at]];
            if (!asserts_alike(test_case_.checks[at].value, changed)) add(at, changed);
        }
        // Whatever reads an object that has become null fails too, and says more than that there was one.
        for (std::size_t at = 0; at < test_case_.checks.size(); ++at) {
            const Check& check = test_case_.checks[at];
            const Variable object = layout_.actions[check.object];
            if (object < end && run.values[object].kind == Value::Kind::null && !check.readings.empty() &&
                sums_up_result(check))
                add(at, {});
        }
        if (thrown_in && failing.empty()) add(*thrown_in, {});
        return failing;
    }

    void choose_clearest(const Checks& checks) {
        if (checks.empty() || room() == 0) return;
        chosen_.insert(*std::ranges::min_element(
            checks, {}, [&](const auto& entry) { return obscurity_of(entry.second, witness_); }));
    }

    const program::Program& program_;
    Witness& witness_;
    TestCase test_case_;
    Layout layout_;
    Runner& runner_;
    Checks chosen_;
};

}  // namespace

void choose_checks(std::span<Witness> witnesses, const Subject& subject, SearchState& state, Runner& runner) {
    std::vector<TestCase> all;
    std::vector<TestCase> returning;
    for (Witness& witness : witnesses) {
        const bool is_caught = !witness.thrown.empty() && state.manager.style.has_assert_throws;
        witness.asserted = witness.sequence;
        if (is_caught)
            witness.asserted.add(sequence::caught(sequence::descriptor_of(replaced(witness.thrown, '.', '/'))));
        all.push_back({.actions = witness.asserted,
                       .thrown = is_caught ? "" : witness.thrown,
                       .home = witness.home,
                       .number = all.size()});
        if (all.back().thrown.empty()) returning.push_back(all.back());
    }
    Observers observers(state.manager.types);
    const auto propose = [&](const TestCase& test_case, std::span<const Value> values) {
        const Witness& witness = witnesses[test_case.number];
        std::vector<Check> checks = observers.checks_after(test_case.actions, values, witness.package);
        add_mock_checks(checks, witness, state);
        // A getter may call a mock, and would add to its count.
        std::ranges::stable_sort(checks, {},
                                 [](const Check& check) { return !check.readings.empty() && !is_of_mock(check); });
        return checks;
    };
    observe(returning, propose, runner);
    for (const TestCase& test_case : all) {
        if (!test_case.thrown.empty()) returning.push_back(test_case);
    }
    FlakinessFilter filter(subject, std::move(returning), 1, FlakinessFilter::For::scenarios);
    filter.run(0, steadying_jvms);
    FlakinessFilter::Outcome outcome = std::move(filter).finish();
    for (TestCase& steady : outcome.test_cases) {
        for (Check& check : steady.checks) note_local_paths(check, subject.class_path);
        all[steady.number].checks = std::move(steady.checks);
    }
    for (const auto& [number, effect] : outcome.objections) {
        if (effect != asks_about_machine && effect != draws_random_number) witnesses[number].objection = effect;
    }

    for (std::size_t at = 0; at < witnesses.size(); ++at) {
        Witness& witness = witnesses[at];
        witness.checks.clear();
        if (witness.objection) continue;
        witness.notices_change = false;
        CheckChooser chooser(witness, std::move(all[at]), subject.program, runner);
        for (const std::size_t goal :
             std::span(witness.goals).first(std::min(witness.goals.size(), most_changed_sites))) {
            chooser.try_site(goal, subject.findings.sites[state.goals[goal].site].target.descriptor);
        }
        chooser.finish();
    }
    runner.forget_static_state(false);
}

}  // namespace fika::generate
