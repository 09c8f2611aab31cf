#include "scenario_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

/// `Outer.Inner`, without anonymous classes.
std::string class_words(std::string_view name) {
    std::string words;
    for (const std::string_view part : split(after_last(name, '/'), '$')) {
        if (!part.empty() && !is_digit(part[0])) words.append(words.empty() ? "" : ".").append(part);
    }
    return words;
}

/// As part of a method's name: `Trim`, `NewText`, or `Text` for the class initialiser.
std::string action_words(const classfile::MemberRef& member) {
    constexpr std::size_t longest = 48;
    const std::string type(after_last(class_words(member.owner), '.'));
    const std::string name = member.name == "<init>"     ? "New" + type
                             : member.name == "<clinit>" ? type
                                                         : std::string(member.name);
    std::string words = junit::identifier(junit::capitalised(name)).substr(0, longest);
    std::erase(words, '_');
    return junit::capitalised(words);
}

/// `ErrorCount` for `getErrorCount`.
std::string property_words(const sequence::Member& reading) {
    for (const std::string_view verb : {"get", "is", "has"}) {
        if (reading.name.size() > verb.size() && reading.name.starts_with(verb) && is_upper(reading.name[verb.size()]))
            return action_words({reading.owner, std::string_view(reading.name).substr(verb.size()), {}});
    }
    return reading.name == "get" ? "Value" : action_words(reading.ref());
}

/// `OrderWasNotFound` for `Order 7 was not found.`
std::string message_words(std::string_view message) {
    constexpr std::size_t enough = 20;
    std::string words;
    for (std::string_view word : split(message, ' ')) {
        if (word.ends_with('.') || word.ends_with(':') || word.ends_with(',')) word.remove_suffix(1);
        if (words.size() < enough && std::ranges::all_of(word, is_letter)) words += junit::capitalised(word);
    }
    return words.empty() ? "Message" : words;
}

/// For a value that is a word: a flag, a constant, or a name such as that of a view.
std::optional<std::string> value_words(const sequence::Value& value) {
    if (value.kind == sequence::Value::Kind::null) return "Null";
    if (value.type == "Z") return value.bits != 0 ? "True" : "False";
    if (value.kind == sequence::Value::Kind::primitive && value.bits == 0) return "Zero";
    if (value.kind == sequence::Value::Kind::string && value.text.empty()) return "EmptyText";
    const std::string_view word = after_last(value.text, '/');
    if (value.kind == sequence::Value::Kind::enum_constant) return action_words({{}, lower_case(word), {}});
    if (word.empty() || word.size() == value.text.size() || word.size() > 30 || !std::ranges::all_of(word, is_letter))
        return std::nullopt;
    return junit::capitalised(word);
}

/// The JDK that runs the search can be newer than the one that the project is built for.
std::string named_in_java_8(const std::string& thrown, const program::Program& program) {
    const program::Class* type = program.find(thrown);
    if (type == nullptr) return thrown;
    for (const program::Class* above : program.lineage(*type).classes) {
        const bool is_newer =
            construction::is_among(after_last(above->name(), '/'),
                                   " IllegalCallerException InaccessibleObjectException "
                                   "LayerInstantiationException MatchException WrongThreadException ");
        if (above->origin() != program::Origin::platform || !is_newer) return std::string(above->name());
    }
    return thrown;
}

/// The last call of the project, or else the method that has the first site.
classfile::MemberRef entry_of(const Witness& witness, const SearchState& state) {
    for (sequence::Variable at = witness.sequence.size(); at-- > 0;) {
        const sequence::Statement& statement = witness.sequence[at];
        if (statement.is_invocation() && state.program.find_in_project(statement.member.owner) != nullptr)
            return statement.member.ref();
    }
    return state.program[state.findings.sites[state.goals[witness.goals.front()].site].caller()].ref();
}

std::string describe(const reach::Site& site, const program::Program& program) {
    const std::string owner = class_words(site.target.owner);
    const std::string target = site.target.name == "<init>"     ? "new " + owner
                               : site.target.name == "<clinit>" ? "a static field of " + owner
                                                                : fmt::format("{}.{}", owner, site.target.name);
    const std::string file = program[site.at().method].owner->source_path();
    return fmt::format("{} at {}{}", target, after_last(file, '/'), site.line ? fmt::format(":{}", *site.line) : "");
}

junit::NameWords name_words(const Witness& witness, const SearchState& state) {
    const classfile::MemberRef entry = entry_of(witness, state);
    std::string subject = entry.name == "<init>" ? "Constructor" : action_words(entry);
    if (!subject.empty()) subject[0] = to_lower(subject[0]);
    // The project's code may be behind an object that it has made, such as a list.
    if (const sequence::Statement& last = witness.sequence.statements.back();
        last.operation == sequence::Operation::call && last.member.name != entry.name)
        subject += "Then" + action_words(last.member.ref());
    const reach::Site& site = state.findings.sites[state.goals[witness.goals.front()].site];
    const std::string target = action_words(site.target);
    if (!witness.thrown.empty())
        return {subject, "Throws", action_words({{}, after_last(class_words(witness.thrown), '.'), {}})};
    if (witness.checks.empty()) return {subject, "Reaches", target};
    const auto is_of_log = [&](const Check& one) {
        return witness.asserted[one.object].operation == sequence::Operation::log_capture;
    };
    if (const auto log = std::ranges::find_if(witness.checks, is_of_log); log != witness.checks.end())
        return {subject, "Logs", message_words(log->value.text)};
    const Check& check = witness.checks.back();
    std::string type = junit::capitalised(junit::variable_name_for(witness.asserted[check.object].type));
    if (type == "Object") type = check.object == witness.last() ? "ResultOf" + target : "Argument";
    if (check.readings.empty()) {
        if (std::optional<std::string> words = value_words(check.value)) return {subject, "Returns", std::move(*words)};
        if (check.value.kind == sequence::Value::Kind::object || !witness.notices_change)
            return {subject, "Returns", type};
        if (target != action_words(entry)) return {subject, "Returns", "ResultOf" + target};
        return {subject, "Delegates", "To" + action_words({site.target.owner, "<clinit>", {}})};
    }
    const sequence::Statement& reading = check.readings.front();
    if (reading.operation == sequence::Operation::received)
        return {subject, reading.bits == 0 && check.value.bits == 0 ? "Skips" : "Calls",
                action_words(reading.member.ref())};
    const bool is_result = check.object == witness.last() && entry.name != "<init>";
    const bool is_whole = reading.member.owner.starts_with("java/");
    const std::string property = is_whole ? type : property_words(reading.member);
    if (is_result) return {subject, "Returns", is_whole || property == type ? type : type + "With" + property};
    return {subject, is_whole && entry.name != "<init>" ? "Updates" : "Sets", property};
}

constexpr std::string_view reaches = "Reaches ";
constexpr std::string_view unlisted = " more call";

}  // namespace

std::string reach_comment(const reach::Site& site, const program::Program& program) {
    return std::string(reaches) + describe(site, program);
}

void order_goals(Witness& witness, const SearchState& state) {
    const classfile::MemberRef entry = entry_of(witness, state);
    std::ranges::sort(witness.goals, std::greater(), [&](std::size_t goal) {
        const program::Method& caller = state.program[state.findings.sites[state.goals[goal].site].caller()];
        return std::tuple(caller.name() == entry.name && caller.owner->name() == entry.owner,
                          caller.owner->name() == entry.owner, !caller.info->is_class_initialiser(),
                          caller.owner->package() == witness.package, goal);
    });
}

std::vector<std::string> qualifiers_of(const Witness& witness, const SearchState& state) {
    const reach::Site& site = state.findings.sites[state.goals[witness.goals.front()].site];
    std::vector<std::string> words{"Via" + action_words(state.program[site.caller()].ref()),
                                   "Via" + action_words(site.target)};
    std::erase_if(words, [](const std::string& word) { return word.starts_with("ViaLambda"); });
    std::vector<std::string> of_types;
    for (const sequence::Statement& statement : witness.sequence.statements) {
        const sequence::Member& member = statement.member;
        if (member.name.starts_with("set") && member.name.size() > 3)
            words.push_back("With" + action_words({{}, std::string_view(member.name).substr(3), {}}));
        const std::string_view type = sequence::class_of(sequence::boxed(statement.type));
        if (statement.operation == sequence::Operation::null) of_types.emplace_back("WithNull");
        if (statement.operation != sequence::Operation::null && !type.empty())
            of_types.push_back("With" + action_words({type, "<clinit>", {}}));
    }
    // The last arguments say most, and the choice of a collection says least.
    std::ranges::reverse(of_types);
    std::ranges::stable_sort(of_types, {}, [](const std::string& word) {
        return word.ends_with("List") || word.ends_with("Set") || word.ends_with("Map");
    });
    words.insert(words.end(), of_types.begin(), of_types.end());
    return words;
}

junit::Test test_of(const Witness& witness, const SearchState& state) {
    constexpr std::size_t most_listed = 3;
    junit::Test test = TestCase{witness.asserted, witness.thrown, witness.checks}.test();
    test.name = test_name(name_words(witness, state), state.manager.style.naming);
    if (!test.thrown.empty()) test.thrown = named_in_java_8(test.thrown, state.program);

    std::vector<std::size_t> listed = witness.goals;
    listed.resize(std::min(listed.size(), most_listed));
    std::ranges::sort(listed);
    for (const std::size_t goal : listed) {
        const std::string line = reach_comment(state.findings.sites[state.goals[goal].site], state.program);
        if (std::ranges::count(test.comment, line) == 0) test.comment.push_back(line);
    }
    if (witness.goals.size() > most_listed)
        test.comment.push_back("and " + counted(witness.goals.size() - most_listed, trim(unlisted)));
    if (!witness.notices_change || (witness.checks.empty() && witness.thrown.empty()))
        test.comment.emplace_back("What the call does cannot be observed from here.");
    return test;
}

bool reaches_all_of(std::string_view text, std::string_view earlier) {
    return std::ranges::all_of(split(earlier, '\n'), [&](std::string_view line) {
        const std::size_t start = line.find(fmt::format("// {}", reaches));
        if (start == std::string_view::npos) return !contains(line, unlisted);
        return contains(text, std::string(trim(line.substr(start))) + '\n');
    });
}

junit::TestClass new_test_class(std::string_view package, std::string stem, std::size_t number, std::string_view suffix,
                                const Subject& subject, const Options& options) {
    junit::TestClass test_class{.package = std::string(package)};
    if (subject.program.module_count() > 1) test_class.module = subject.program[subject.module].name;
    if (number > 1) stem += fmt::format("_{}", number);
    for (unsigned version = 1;; ++version) {
        test_class.name = fmt::format("{}{}{}", stem, version > 1 ? fmt::format("_v{}", version) : "", suffix);
        if (!junit::is_users_own(options.folder / test_class.path(), subject.context.limits)) return test_class;
    }
}

}  // namespace fika::generate
