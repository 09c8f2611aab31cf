#pragma once

#include <map>
#include <mutex>

#include "exec_file.hpp"
#include "fika/evidence/coverage/coverage.hpp"
#include "probes.hpp"

namespace fika::coverage {

/// The probes of every class that the agent saw, which are read when first asked for. Safe to use from many threads.
class ClassProbes {
public:
    /// `other_runs` are reports: they show that more ran than the files tell.
    ClassProbes(std::vector<ExecFile> files, std::vector<Path> other_runs, const program::Program& program);

    [[nodiscard]] Ran ran_at(const program::Method& method, classfile::Offset offset, program::ModuleId module) const;
    [[nodiscard]] Ran ran(const program::Class& type, program::ModuleId module) const;
    [[nodiscard]] std::vector<std::string_view> classes_that_ran(program::ModuleId module) const;

private:
    /// What one file holds.
    struct Run {
        program::ModuleId module;  ///< None if the file is not of one module's tests.
        HashMap<std::string, FiredProbes> classes;
        HashSet<std::string> packages;
        bool saw_test_runner = false;  ///< So no `includes` held the agent to the project.
    };

    /// What the runs that were asked about say of one class.
    struct Answer {
        std::optional<ClassRun> run;  ///< Nothing if no probe of it fired.
        bool is_complete = false;     ///< Every run that can have loaded it would have shown that.
    };

    [[nodiscard]] const std::vector<Run>& runs() const;
    [[nodiscard]] Run read_run(const ExecFile& file) const;
    [[nodiscard]] const Answer& answer_for(const program::Class& type, program::ModuleId module) const;
    [[nodiscard]] Answer find_answer(const program::Class& type, program::ModuleId module) const;
    [[nodiscard]] bool can_load(program::ModuleId module, const program::Class& type) const;
    [[nodiscard]] bool is_other_jars_version(std::string_view name, std::uint64_t id) const;
    [[nodiscard]] bool would_show(const Run& run, const program::Class& type) const;
    [[nodiscard]] bool lacks_a_run(const program::Class& type, program::ModuleId module) const;

    const program::Program& program_;
    std::vector<ExecFile> files_;
    std::vector<program::ModuleId> other_runs_;
    Lazy<std::vector<Run>> runs_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<const program::Class*, program::ModuleId>, Lazy<Answer>> answers_;
};

}  // namespace fika::coverage
