#include "unmeasured.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/frameworks/tests.hpp"
#include "fika/model/program/module_of.hpp"
#include "fika/support/base/strings.hpp"
#include "left_out.hpp"

namespace fika::coverage {
namespace {

using program::Class;
using program::ModuleId;

/// The classes of the build that `type` names.
std::vector<const Class*> classes_named_by(const Class& type, const program::Program& program) {
    const program::Program& view = program.from(type);
    std::vector<const Class*> named;
    for (const std::string_view name : class_names_in(type)) {
        const bool is_test = type.is_test() && view.provenance(name).origin == program::Origin::test;
        if (const Class* found = is_test ? view.find(name) : view.find_in_project(name)) named.push_back(found);
    }
    return named;
}

/// Adds `pending`, and all that those name, directly or through others that pass the test.
template <typename Test>
void add_closure(std::set<const Class*>& classes, std::vector<const Class*> pending, const program::Program& program,
                 const Test& passes) {
    while (!pending.empty()) {
        const Class* type = pending.back();
        pending.pop_back();
        if (!classes.insert(type).second) continue;
        std::ranges::copy_if(classes_named_by(*type, program), std::back_inserter(pending), passes);
    }
}

bool has_tests(const Class& type, const program::Program& program) {
    return frameworks::find_tests(type.file(), program.from(type)).is_test_class;
}

/// The modules whose tests the data is from, and whether there is more that does not say.
struct Signatures {
    std::set<ModuleId> modules;
    bool has_unsigned = false;

    void add(ModuleId place, const program::Program& program) {
        if (place) modules.insert(place);
        has_unsigned |= !place || program[place].classes.empty() || program[place].test_classes.empty();
    }
};

Signatures find_signatures(const Project& project, const TestRuns& runs, std::span<const Path> reports) {
    Signatures found;
    for (const Path& report : reports) found.add(module_holding(project.program(), report), project.program());
    for (const TestRun& run : runs.all()) {
        bool names_tests = false;
        for (const auto& [name, fired] : run.tests) {
            const std::span<const program::TestClassName> named = project.tests_named(name);
            const bool is_own = std::ranges::count(named, run.module, &program::TestClassName::module) > 0;
            for (const program::TestClassName& test : named) {
                const Class* type = found.modules.contains(test.module) ? nullptr : test.load(project.program());
                if (type != nullptr && (!is_own || test.module == run.module) && has_tests(*type, project.program()))
                    found.modules.insert(test.module);
            }
            names_tests |= !named.empty();
        }
        if (run.module && (run.holds_project || !run.tests.empty())) found.modules.insert(run.module);
        if (run.holds_project && !names_tests) found.add(run.module, project.program());
    }
    return found;
}

}  // namespace

Unmeasured::Unmeasured(const Project& project, const TestRuns& runs, const ClassProbes& probes,
                       std::span<const Path> reports, const std::function<bool(ModuleId)>& has_covered_code)
    : project_(project), probes_(probes) {
    const program::Program& program = project.program();
    const Signatures signatures = find_signatures(project, runs, reports);
    std::set<std::string_view> recorded;
    for (const TestRun& run : runs.all()) {
        for (const auto& [name, fired] : run.tests) recorded.insert(split(name, '$').front());
    }
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        const ModuleId module(at);
        if (project.described(module) == nullptr) continue;
        if (!signatures.modules.contains(module)) {
            const bool is_in_other_data =
                signatures.has_unsigned && (program[module].classes.empty() || has_covered_code(module));
            if (!is_in_other_data && add_used_by_tests(used_by_unrecorded_tests_, project, module))
                add_gap(module, "it has tests, but no coverage data of them");
        } else if (const auto tests =
                       reports.empty() ? unrecorded_tests(module, recorded) : std::vector<const Class*>();
                   !tests.empty()) {
            add_gap(module,
                    fmt::format("{} has run, but is not in the coverage data", replaced(tests[0]->name(), '/', '.')));
            add_closure(used_by_unrecorded_tests_, tests, program, [](const Class*) { return true; });
        }
    }
}

void Unmeasured::add_gap(ModuleId module, std::string cause) const {
    const program::Module& own = project_.program()[module];
    project_.context().diagnostics.add(
        {.kind = Gap::Kind::missing_coverage,
         .code = "missing-coverage",
         .location = own.folder,
         .cause = std::move(cause) + ", so calls that seem untested may have run",
         .remedy = "Run its tests with `fika-api-finder record`, or to their end with JaCoCo, and keep all the data",
         .module = own.name});
}

std::set<const Class*> classes_used_by(std::vector<const Class*> users, const program::Program& program) {
    std::set<const Class*> classes;
    add_closure(classes, std::move(users), program, [](const Class*) { return true; });
    return classes;
}

bool add_used_by_tests(std::set<const Class*>& classes, const Project& project, ModuleId module) {
    const program::Program& program = project.program();
    if (project.described(module) == nullptr) return false;
    std::vector<const Class*> used;
    for (const program::TestClassName& test : project.tests()) {
        const Class* type = test.module == module ? test.load(program) : nullptr;
        if (type != nullptr && has_tests(*type, program)) used.push_back(type);
    }
    const bool tests_are_unbuilt =
        program[module].test_classes.empty() && !project.described(module)->test_sources.empty();
    if (used.empty() && !tests_are_unbuilt) return false;
    std::ranges::copy_if(program.classes(), std::back_inserter(used),
                         [&](const Class* type) { return type->module() == module; });
    add_closure(classes, std::move(used), program, [](const Class*) { return true; });
    return true;
}

/// A JVM that is killed writes nothing, and one without `append` overwrites what the others wrote.
std::vector<const Class*> Unmeasured::unrecorded_tests(ModuleId module,
                                                       const std::set<std::string_view>& recorded) const {
    std::vector<const Class*> tests;
    for (const workspace::TestReport& report : project_.test_reports(module)) {
        const std::string_view name = split(report.test_class, '$').front();
        if (recorded.empty() || !report.is_of_unit_tests || recorded.contains(name)) continue;
        const Class* type = program::TestClassName{name, module}.load(project_.program());
        if (type == nullptr || !shows_a_run(report) || probes_.is_excluded(*type) ||
            !probes_.has_package(type->package()))
            continue;
        const frameworks::Tests found = frameworks::find_tests(type->file(), project_.program().from(*type));
        if (found.is_certain && !found.methods.empty()) tests.push_back(type);
    }
    return tests;
}

/// The agent's patterns are not known, so what such a class uses may have been left out with it.
Unmeasured::Classes Unmeasured::find_left_out() const {
    Classes left_out;
    add_closure(left_out, find_entered_without_record(program::Origin::project, project_, probes_), project_.program(),
                [&](const Class* type) { return !probes_.has_record(type->name()) && !type->is_test(); });
    return left_out;
}

std::optional<Finding> Unmeasured::doubt(const Class& type, bool lacks_record) const {
    if (used_by_unrecorded_tests_.contains(&type)) return findings::tests_not_measured;
    if (!lacks_record) return std::nullopt;
    if (probes_.is_excluded(type) || left_out_.get([&] { return find_left_out(); }).contains(&type))
        return findings::class_excluded;
    return std::nullopt;
}

}  // namespace fika::coverage
