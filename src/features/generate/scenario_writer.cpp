#include "scenario_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/junit/stamp.hpp"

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

/// Four of them fit in the name of a file.
std::string name_part(std::string_view name) {
    constexpr std::size_t longest = 48;
    std::string part = junit::identifier(name).substr(0, longest);
    std::erase(part, '_');
    return part.empty() ? "x" : part;
}

std::string capitalised(std::string word) {
    word[0] = to_upper(word[0]);
    return word;
}

/// `trim`, `new Text` or `Text`, for the class initialiser.
std::string action_words(const classfile::MemberRef& member) {
    const std::string type = name_part(after_last(class_words(member.owner), '.'));
    return member.name == "<init>" ? "new" + type : member.name == "<clinit>" ? type : name_part(member.name);
}

/// The JDK that runs the search can be newer than the one that the project is built for.
std::string catchable_in_java_8(const std::string& thrown, const program::Program& program) {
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

}  // namespace

ScenarioWriter::ScenarioWriter(const Subject& subject, const SearchState& state, const Options& options)
    : subject_(subject), state_(state), options_(options) {
    // Some file systems do not tell capitals apart.
    HashMap<std::string, unsigned> counts;
    for (const reach::Site& site : subject.findings.sites) namesakes_before_.add(counts[lower_case(stem(site))]++);
}

std::string ScenarioWriter::stem(const reach::Site& site) const {
    const program::Method& caller = subject_.program[site.caller()];
    return junit::identifier(fmt::format("{}_{}_{}_{}", name_part(class_words(caller.owner->name())),
                                         name_part(caller.name()), name_part(class_words(site.target.owner)),
                                         name_part(site.target.name)));
}

std::string ScenarioWriter::describe(const reach::Site& site) const {
    const std::string owner = class_words(site.target.owner);
    const std::string target = site.target.name == "<init>"     ? "new " + owner
                               : site.target.name == "<clinit>" ? "a static field of " + owner
                                                                : fmt::format("{}.{}", owner, site.target.name);
    const std::string file = subject_.program[site.at().method].owner->source_path();
    return fmt::format("{} at {}{}", target, after_last(file, '/'), site.line ? fmt::format(":{}", *site.line) : "");
}

junit::TestClass ScenarioWriter::test_class(const Witness& witness) const {
    constexpr std::size_t most_listed = 6;
    const reach::Sites& sites = subject_.findings.sites;
    const program::Program& program = subject_.program;
    classfile::MemberRef entry = program[sites[state_.goals[witness.goals.back()].site].caller()].ref();
    for (const sequence::Statement& statement : witness.sequence.statements) {
        if (statement.is_invocation() && program.find_in_project(statement.member.owner) != nullptr)
            entry = statement.member.ref();
    }
    // The sites in the method that it calls last say most about a test, then those beside that method.
    std::vector<reach::SiteId> listed;
    for (const std::size_t goal : witness.goals) listed.push_back(state_.goals[goal].site);
    std::ranges::sort(listed, std::greater(), [&](reach::SiteId site) {
        const program::Method& caller = program[sites[site].caller()];
        return std::tuple(caller.name() == entry.name && caller.owner->name() == entry.owner,
                          caller.owner->name() == entry.owner, !caller.info->is_class_initialiser(),
                          caller.owner->package() == witness.package, site);
    });
    const reach::SiteId first = listed.front();
    listed.resize(std::min(listed.size(), most_listed));
    std::ranges::sort(listed);

    junit::Test test{.sequence = witness.sequence};
    if (!witness.thrown.empty()) test.thrown = {catchable_in_java_8(replaced(witness.thrown, '.', '/'), program)};
    for (const reach::SiteId site : listed) {
        const std::string line = "Reaches " + describe(sites[site]);
        if (std::ranges::count(test.comment, line) == 0) test.comment.push_back(line);
    }
    if (witness.goals.size() > most_listed)
        test.comment.push_back(fmt::format("and {} more", witness.goals.size() - most_listed));

    test.name = fmt::format("{}Reaches{}", action_words(entry), capitalised(action_words(sites[first].target)));

    const unsigned number = namesakes_before_[first] + 1;
    junit::TestClass test_class =
        new_test_class(witness.package, stem(sites[first]), number, "FikaTest", subject_, options_);
    test_class.tests.push_back(std::move(test));
    return test_class;
}

junit::TestClass new_test_class(std::string_view package, std::string stem, std::size_t number, std::string_view suffix,
                                const Subject& subject, const Options& options) {
    junit::TestClass test_class{.package = std::string(package), .version = subject.junit};
    if (subject.program.module_count() > 1) test_class.module = subject.program[subject.module].name;
    if (number > 1) stem += fmt::format("_{}", number);
    for (unsigned version = 1;; ++version) {
        test_class.name = fmt::format("{}{}{}", stem, version > 1 ? fmt::format("_v{}", version) : "", suffix);
        if (!junit::is_users_own(options.folder / test_class.path(), subject.context.limits)) return test_class;
    }
}

}  // namespace fika::generate
