#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "fika/evidence/coverage/verdict.hpp"
#include "fika/input/recording/recording.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/lazy.hpp"

namespace fika::coverage {

class Project;

/// A recording, held against the present classes. Every const member is safe to call from many threads. A class that it
/// is asked about must live as long as it is in use.
class RecordedRuns {
public:
    enum class State : std::uint8_t {
        current,   ///< All that it ran is as it was, so it would run the same again.
        outdated,  ///< Something that it ran has changed, so it proves nothing.
        deleted,   ///< Its test is gone.
    };

    /// What is known of one `recording::Scope`.
    struct Run {
        State state = State::current;
        program::ModuleId module;     ///< Whose tests its JVM ran. None if that is not known.
        std::string name;             ///< `pkg.FooTest#method`, `pkg.FooTest`, or empty if it is no test.
        std::size_t own_methods = 0;  ///< How many of the build's own it ran.
    };

    /// Adds the gaps of the recording, unless `has_other_data`. `recording` must outlive this object.
    RecordedRuns(const recording::Recording& recording, const Project& project, bool has_other_data);

    [[nodiscard]] const recording::Recording& recording() const { return recording_; }
    [[nodiscard]] const Run& operator[](recording::ScopeId scope) const { return runs_[scope]; }

    /// The present class that one of the build's own stands for, changed or not. Null if there is none, or it is a
    /// library's.
    [[nodiscard]] const program::Class* class_of(recording::ClassId type) const { return matches_[type].type; }
    /// Whether a method is as it was when it ran, as far as can be told.
    [[nodiscard]] bool is_unchanged(recording::MethodId method) const { return !is_changed_[method.index()]; }

    /// The scopes that ran this very code, whatever their state, sorted. The method can be of any class.
    [[nodiscard]] std::vector<recording::ScopeId> scopes_that_ran(const program::Method& method) const;
    /// Only the current ones.
    [[nodiscard]] std::vector<recording::ScopeId> current_scopes(const program::Method& method) const;
    /// The name of the best test to show among the current ones: one that passed, and ran little else. Or empty.
    [[nodiscard]] std::string_view best_test(std::span<const recording::ScopeId> scopes) const;

    /// Never `no_probe_fired`, since a method's probe comes first. With `module`, only its tests count.
    [[nodiscard]] Ran ran(const program::Method& method, program::ModuleId module = {}) const;
    [[nodiscard]] Ran ran(const program::Class& type, program::ModuleId module = {}) const;
    [[nodiscard]] Ran ran_at(const program::Method& method, classfile::Offset offset,
                             program::ModuleId module = {}) const;
    /// The current scopes in which it ran below the project's code, and not only for a test's own call.
    [[nodiscard]] std::vector<recording::ScopeId> scopes_below_project(const program::Method& method) const;
    /// Sorted.
    [[nodiscard]] std::vector<std::string_view> classes_that_ran(program::ModuleId module = {}) const;

    /// The verdict of one instruction that uses `target`. The method can be a test's too.
    [[nodiscard]] Judgement judge(const program::Method& method, classfile::Offset offset,
                                  const classfile::MemberRef& target) const;
    /// The same for each time that a current test is known to have made the call.
    [[nodiscard]] std::vector<Judgement> judge_by_test(const program::Method& method, classfile::Offset offset,
                                                       const classfile::MemberRef& target) const;

private:
    friend class CallJudge;

    struct Match {
        const program::Class* type = nullptr;
        bool is_gone = false;
        bool is_same = true;
        /// For a changed class of tests that are not among the inputs.
        std::shared_ptr<const classfile::ClassFile> on_disk;

        [[nodiscard]] const classfile::ClassFile& file() const { return type != nullptr ? type->file() : *on_disk; }
    };

    struct Call {
        recording::ScopeId scope;
        recording::Outcome outcome;
    };

    using MethodsByClass = std::map<std::string_view, std::vector<recording::MethodId>>;

    void index();
    void match_classes();
    [[nodiscard]] Match match(const recording::Class& type) const;
    [[nodiscard]] Match match_on_disk(const recording::Class& type) const;
    void find_changed_methods();
    void judge_scopes();
    [[nodiscard]] bool is_deleted(const recording::Scope& scope) const;
    [[nodiscard]] program::ModuleId module_of_test(const recording::Scope& scope) const;
    [[nodiscard]] MethodsByClass find_users_of_classes() const;
    void outdate_users_of_initialisers();
    void outdate_sharers_of_contexts();
    void pass_states_on();
    void add_gaps();

    /// The recorded methods that have the code of this one.
    [[nodiscard]] std::vector<recording::MethodId> recorded(const program::Method& method) const;
    [[nodiscard]] bool stands_for(recording::ClassId recorded, const program::Class& type) const;
    /// The probes of an instruction. Nothing if it had none.
    [[nodiscard]] std::vector<recording::SiteId> probes_at(const program::Method& method,
                                                           classfile::Offset offset) const;
    /// Why code of this class may have run although no current scope shows it. Empty if it cannot have.
    [[nodiscard]] std::string_view doubt_about(const program::Class& type) const;
    [[nodiscard]] Ran summarise(std::span<const recording::ScopeId> scopes, const program::Class& type,
                                program::ModuleId module) const;

    const recording::Recording& recording_;
    const Project& project_;
    HashMap<std::string_view, std::vector<recording::ClassId>> by_name_;
    IdVector<recording::ClassId, Match> matches_;
    IdVector<recording::ClassId, LazyByKey<bool>> has_bytes_of_;  ///< By the address of a `program::Class`.
    IdVector<recording::ClassId, std::vector<recording::MethodId>> members_;
    std::vector<bool> is_changed_;
    IdVector<recording::MethodId, std::vector<recording::ScopeId>> runners_;
    IdVector<recording::MethodId, std::vector<recording::SiteId>> sites_;
    IdVector<recording::SiteId, std::vector<Call>> calls_;
    IdVector<recording::ScopeId, Run> runs_;
    std::set<const program::Class*> used_by_unrecorded_tests_;
    bool has_killed_jvm_ = false;
};

}  // namespace fika::coverage
