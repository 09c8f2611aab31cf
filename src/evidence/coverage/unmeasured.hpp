#pragma once

#include <map>
#include <set>

#include "class_probes.hpp"
#include "finding.hpp"
#include "test_runs.hpp"

namespace fika::coverage {

/// Adds all that the tests of a module may have run. False if it has none.
bool add_used_by_tests(std::set<const program::Class*>& classes, const Project& project, program::ModuleId module);

/// Finds the project's classes that may have run although the data shows nothing. Safe to use from many threads.
class Unmeasured {
public:
    /// Adds a gap for each module whose tests left no data. `reports` are those of runs whose probes are not at
    /// hand.
    Unmeasured(const Project& project, const TestRuns& runs, const ClassProbes& probes, std::span<const Path> reports,
               const std::function<bool(program::ModuleId)>& has_covered_code);

    /// What to say of a call in this class in place of `uncovered`, if anything.
    [[nodiscard]] std::optional<Finding> doubt(const program::Class& type, bool lacks_record) const;

private:
    using Classes = std::set<const program::Class*>;

    [[nodiscard]] std::vector<const program::Class*> unrecorded_tests(program::ModuleId module,
                                                                      const std::set<std::string_view>& recorded) const;
    [[nodiscard]] Classes find_left_out() const;
    void add_gap(program::ModuleId module, std::string cause) const;

    const Project& project_;
    const ClassProbes& probes_;
    Classes used_by_unrecorded_tests_;
    Lazy<Classes> left_out_;
};

/// Those, and all classes of the build that they name, directly or not.
std::set<const program::Class*> classes_used_by(std::vector<const program::Class*> users,
                                                const program::Program& program);

}  // namespace fika::coverage
