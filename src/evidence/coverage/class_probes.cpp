#include "class_probes.hpp"

#include <algorithm>

#include "fika/model/frameworks/names.hpp"
#include "fika/model/program/module_of.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::coverage {
namespace {

/// The JVM allows a method 65,535 bytes of code, and a class as many methods; no real class comes near this.
constexpr std::uint32_t most_probes = 1U << 20U;

bool has_code(const program::Class& type) {
    return std::ranges::any_of(type.methods(), [](const auto& method) { return !method.code().bytecode.empty(); });
}

bool is_well_formed(const program::Class& type) {
    try {
        if (!type.in_project()) check_methods(type.file());
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

/// A class in which no probe fired was not initialised, if it has an initialiser, and no object of it was constructed.
bool cannot_have_begun(const program::Method& method) {
    if (method.owner->access().is_interface() || method.info->is_class_initialiser()) return false;
    return method.owner->class_initialiser() != nullptr ||
           (!method.access().is_static() && !method.info->is_constructor());
}

void merge_into(std::span<std::uint8_t> merged, std::span<const std::uint8_t> probes) {
    std::ranges::transform(merged, probes, merged.begin(), std::bit_or<std::uint8_t>());
}

}  // namespace

ClassProbes::ClassProbes(std::vector<ExecFile> files, std::vector<Path> other_runs, const program::Program& program)
    : program_(program), files_(std::move(files)) {
    for (const Path& report : other_runs) other_runs_.push_back(module_holding(program, report));
}

const std::vector<ClassProbes::Run>& ClassProbes::runs() const {
    return runs_.get([&] {
        std::vector<Run> runs;
        for (const ExecFile& file : files_) runs.push_back(read_run(file));
        return runs;
    });
}

ClassProbes::Run ClassProbes::read_run(const ExecFile& file) const {
    Run run{file.module};
    const auto on_class = [&](const ClassRecord& record) -> std::span<std::uint8_t> {
        FiredProbes& fired = run.classes[std::string(record.name)];
        return record.probe_count <= most_probes ? probes_of(fired, {record.id, record.probe_count})
                                                 : std::span<std::uint8_t>();
    };
    file.read({[](const Session&) {}, on_class});
    for (const auto& [name, fired] : run.classes) {
        const bool is_new = run.packages.emplace(before_last(name, '/')).second;
        if (is_new && means(name, frameworks::Meaning::test_framework)) run.saw_test_runner = true;
        const auto types = program_.namesakes(name);
        if (run.module && !types.empty() && !program_.from_tests_of(run.module).find_in_project(name)) run.module = {};
    }
    return run;
}

bool ClassProbes::can_load(program::ModuleId module, const program::Class& type) const {
    if (!module) return true;
    const program::Provenance found = program_.from_tests_of(module).provenance(type.name());
    return found.origin == program::Origin::missing ? !program_[module].knows_class_path
                                                    : found.artifact == type.artifact();
}

bool ClassProbes::is_other_jars_version(std::string_view name, std::uint64_t id) const {
    for (std::size_t at = 0; at < program_.module_count(); ++at) {
        const program::Class* type = program_.from_tests_of(program::ModuleId(at)).find(name);
        if (type != nullptr && class_id(type->file().bytes.view()) == id) return true;
    }
    return false;
}

/// The data does not record the agent's `includes`, so they are told from what it holds.
bool ClassProbes::would_show(const Run& run, const program::Class& type) const {
    if (type.origin() == program::Origin::platform) return false;
    if (run.saw_test_runner || run.packages.contains(type.package())) return true;
    const auto is_project = [&](const auto& entry) { return !program_.namesakes(entry.first).empty(); };
    return type.origin() == program::Origin::project && std::ranges::any_of(run.classes, is_project);
}

/// Whether tests that can load the class have run, or may have, without leaving their probes here.
bool ClassProbes::lacks_a_run(const program::Class& type, program::ModuleId module) const {
    const auto matters = [&](program::ModuleId one) {
        return (!module || !one || one == module) && can_load(one, type);
    };
    if (files_.empty() || std::ranges::any_of(other_runs_, matters)) return true;
    if (std::ranges::count(runs(), program::ModuleId(), &Run::module) > 0) return false;
    for (std::size_t at = 0; at < program_.module_count(); ++at) {
        const program::ModuleId one(at);
        if (!program_[one].test_classes.empty() && std::ranges::count(runs(), one, &Run::module) == 0 && matters(one))
            return true;
    }
    return false;
}

ClassProbes::Answer ClassProbes::find_answer(const program::Class& type, program::ModuleId module) const {
    if (files_.empty() || !has_code(type) || !is_well_formed(type)) return {};
    Answer answer{.is_complete = !lacks_a_run(type, module)};
    const std::uint64_t id = class_id(type.file().bytes.view());
    FiredProbes merged;
    for (const Run& run : runs()) {
        if (module && run.module && run.module != module) continue;
        const FiredProbes* fired = lookup(run.classes, type.name());
        if (fired == nullptr) {
            if (can_load(run.module, type) && !would_show(run, type)) answer.is_complete = false;
            continue;
        }
        if (fired->empty()) answer.is_complete = false;
        for (const auto& [version, probes] : *fired) {
            if (version.id == id) {
                merge_into(probes_of(merged, version), probes);
            } else if (!is_other_jars_version(type.name(), version.id)) {
                answer.is_complete = false;
            }
        }
    }
    for (const auto& [version, probes] : merged) {
        if (!answer.run) answer.run = replay_probes(type.file(), version.probe_count, probes);
    }
    if (!merged.empty() && !answer.run) answer.is_complete = false;
    return answer;
}

const ClassProbes::Answer& ClassProbes::answer_for(const program::Class& type, program::ModuleId module) const {
    std::unique_lock lock(mutex_);
    const Lazy<Answer>& answer = answers_[{&type, module}];
    lock.unlock();
    return answer.get([&] { return find_answer(type, module); });
}

Ran ClassProbes::ran_at(const program::Method& method, classfile::Offset offset, program::ModuleId module) const {
    const Answer& answer = answer_for(*method.owner, module);
    const classfile::ClassFile& file = method.owner->file();
    std::span<const Verdict> verdicts;
    if (answer.run) verdicts = (*answer.run)[static_cast<std::size_t>(method.info - file.methods.data())];
    const Verdict verdict = answer.run ? verdicts[offset] : Verdict::uncovered;
    if (verdict == Verdict::covered) return Ran::yes;
    if (verdict == Verdict::unknown || !answer.is_complete) return Ran::unknown;
    if (!answer.run && cannot_have_begun(method)) return Ran::no;
    const dataflow::Body body(file, *method.info);
    return may_have_begun_unseen(body, body.index_of(offset), verdicts) ? Ran::no_probe_fired : Ran::no;
}

Ran ClassProbes::ran(const program::Class& type, program::ModuleId module) const {
    const Answer& answer = answer_for(type, module);
    if (answer.run) return Ran::yes;
    if (!answer.is_complete) return Ran::unknown;
    const auto may_have_run = [&](const program::Method& method) {
        return !method.code().bytecode.empty() && ran_at(method, 0, module) != Ran::no;
    };
    return std::ranges::any_of(type.methods(), may_have_run) ? Ran::no_probe_fired : Ran::no;
}

std::vector<std::string_view> ClassProbes::classes_that_ran(program::ModuleId module) const {
    std::vector<std::string_view> names;
    for (const Run& run : runs()) {
        if (module && run.module && run.module != module) continue;
        for (const auto& [name, fired] : run.classes) names.push_back(name);
    }
    sort_unique(names);
    return names;
}

}  // namespace fika::coverage
