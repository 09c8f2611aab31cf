// The verdict of a call, from who had it in each scope of a recording.
#include <algorithm>

#include "fika/evidence/coverage/recorded_runs.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/frameworks/names.hpp"
#include "fika/model/program/resolution.hpp"
#include "project.hpp"

namespace fika::coverage {

/// Judges one instruction.
class CallJudge {
public:
    CallJudge(const RecordedRuns& runs, const program::Method& method, classfile::Offset offset,
              const classfile::MemberRef& target)
        : runs_(runs),
          recording_(runs.recording_),
          program_(runs.project_.program()),
          method_(method),
          offset_(offset),
          target_(target) {}

    [[nodiscard]] Judgement judge() const {
        const std::vector<recording::ScopeId> entered = runs_.scopes_that_ran(method_);
        const std::vector<recording::SiteId> probes = runs_.probes_at(method_, offset_);
        Judgement found = probes.empty() ? without_probes(entered) : by_calls(probes);
        if (found.verdict == Verdict::uncovered) {
            const std::string_view doubt = runs_.doubt_about(*method_.owner);
            if (!doubt.empty()) found = {Verdict::unknown, doubt};
        }
        if (found.verdict != Verdict::covered && found.test.empty()) found.test = runs_.best_test(entered);
        found.is_recorded = true;
        return found;
    }

    [[nodiscard]] std::vector<Judgement> judge_by_test() const {
        std::vector<Judgement> all;
        for (const recording::SiteId probe : runs_.probes_at(method_, offset_)) {
            for (const RecordedRuns::Call& call : runs_.calls_[probe]) {
                const RecordedRuns::Run& run = runs_[call.scope];
                if (run.state == State::current && !run.name.empty()) all.emplace_back(judge(call)).test = run.name;
            }
        }
        return all;
    }

private:
    using State = RecordedRuns::State;
    using Kind = recording::Outcome::Kind;

    static constexpr Judgement received{Verdict::covered, "received"};
    static constexpr Judgement threw{Verdict::covered, "threw"};
    static constexpr Judgement mocked{Verdict::uncovered, "mocked"};
    static constexpr Judgement own_implementation{Verdict::uncovered, "own-implementation"};
    static constexpr Judgement not_called{Verdict::uncovered, "not-called"};
    static constexpr Judgement not_entered{Verdict::uncovered, "not-entered"};
    static constexpr Judgement maybe_mocked{Verdict::unknown, "maybe-mocked"};

    [[nodiscard]] Judgement by_calls(const std::vector<recording::SiteId>& probes) const {
        Judgement best = not_called;
        std::vector<recording::ScopeId> scopes;
        for (const recording::SiteId probe : probes) {
            for (const RecordedRuns::Call& call : runs_.calls_[probe]) {
                const State state = runs_[call.scope].state;
                if (state == State::deleted) continue;
                Judgement one = judge(call);
                if (state == State::outdated && one.verdict != Verdict::uncovered)
                    one = {Verdict::unknown, "outdated-run"};
                if (rank_of(one) > rank_of(best)) scopes.clear();
                if (!scopes.empty() && rank_of(one) < rank_of(best)) continue;
                best = one;
                scopes.push_back(call.scope);
            }
        }
        best.test = runs_.best_test(scopes);
        return best;
    }

    [[nodiscard]] Judgement judge(const RecordedRuns::Call& call) const {
        const recording::Outcome& outcome = call.outcome;
        const bool returned = std::ranges::binary_search(recording_.scopes[call.scope].returned, outcome.site);
        if (outcome.kind == Kind::mock) return mocked;
        if (outcome.kind == Kind::null_receiver) return {Verdict::uncovered, "null-receiver"};
        if (outcome.kind == Kind::begun) return unwatched(call.scope, returned);
        if (outcome.kind == Kind::unseen)
            return target_.name == "<clinit>" ? of_field(call, returned) : unseen(call, returned);
        const Judgement found = by_recipient(outcome.recipient, runs_[call.scope].module);
        if (found.verdict != Verdict::covered) return found;
        if (outcome.kind == Kind::altered) return maybe_mocked;
        return returned ? received : threw;
    }

    /// The instruction can name a class that only inherits the field.
    [[nodiscard]] Judgement of_field(const RecordedRuns::Call& call, bool returned) const {
        if (recording_.classes[call.outcome.recipient].name == target_.owner) {
            const Judgement found = by_recipient(call.outcome.recipient, runs_[call.scope].module);
            if (found.verdict != Verdict::covered) return found;
        }
        return returned ? received : of_failed_initialiser(call.scope);
    }

    [[nodiscard]] Judgement of_failed_initialiser(recording::ScopeId scope) const {
        const program::Class* type = view_of(runs_[scope].module).find(target_.owner);
        const program::Method* code = type != nullptr ? type->find_method({"<clinit>", "()V"}) : nullptr;
        return code != nullptr && std::ranges::binary_search(runs_.scopes_that_ran(*code), scope) ? threw : not_entered;
    }

    /// No probe fired, so either the code has none, or it did not run.
    [[nodiscard]] Judgement unseen(const RecordedRuns::Call& call, bool returned) const {
        const recording::Class& recipient = recording_.classes[call.outcome.recipient];
        if (recipient.name.starts_with("sun/reflect/annotation/")) return returned ? received : threw;
        const program::Program& view = view_of(runs_[call.scope].module);
        const program::Class* type = view.find(recipient.name);
        if (type == nullptr && !recipient.location) return maybe_mocked;
        const auto [code, owner] = resolve_method(view, {recipient.name, target_.name, target_.descriptor});
        if (owner.empty() && !returned) return not_entered;
        const bool is_native = code != nullptr && code->access().is_native() && is_dependency(code->owner);
        const Judgement found = is_native ? received : by_recipient(call.outcome.recipient, runs_[call.scope].module);
        if (found.verdict != Verdict::covered) return found;
        const Judgement may_have_thrown{Verdict::unknown, "may-have-thrown"};
        if (code == nullptr || is_native) return returned ? received : may_have_thrown;
        if (code->owner->origin() == program::Origin::platform) return returned ? received : threw;
        if (code->access().is_abstract()) return returned ? received : not_entered;
        if (!runs_.doubt_about(*code->owner).empty()) return {Verdict::unknown, "not-recorded"};
        // A class from the boot class path has no probes.
        if (!recipient.location && runs_.ran(*code->owner) != Ran::yes && returned) return received;
        return returned ? maybe_mocked : not_entered;
    }

    [[nodiscard]] const program::Program& view_of(program::ModuleId module) const {
        return module ? program_.from_tests_of(module) : program_.from(*method_.owner);
    }

    [[nodiscard]] Judgement by_recipient(recording::ClassId id, program::ModuleId module) const {
        using frameworks::Meaning;
        const recording::Class& recipient = recording_.classes[id];
        if (!recipient.location) return received;
        const recording::Location& place = recording_.locations[recipient.location];
        if (const program::Class* type = runs_.class_of(id); type != nullptr && !is_dependency(type))
            return type->is_test() ? mocked : own_implementation;
        if (place.role == recording::Role::tests) return mocked;

        const program::Program& view = view_of(module);
        const program::ArtifactId jar = view.provenance(recipient.name).artifact;
        if (jar && jar == view.provenance(target_.owner).artifact) return received;
        // A module that is not analysed has made it.
        if (!jar && place.role == recording::Role::project && place.path.extension() != ".jar" &&
            runs_.project_.described(method_.owner->module()) != nullptr)
            return own_implementation;
        const bool is_other_library =
            recipient.name.substr(0, recipient.name.rfind('/')) != target_.owner.substr(0, target_.owner.rfind('/'));
        using workspace::Scope;
        const Scope scope = module && jar ? program_[module].scope_of(jar).value_or(Scope::unknown) : Scope::unknown;
        const bool is_only_for_tests = scope == Scope::test || scope == Scope::unknown;
        const bool is_double = means(recipient.name, Meaning::mock_library) ||
                               means(recipient.name, Meaning::library_fake) ||
                               means(place.path.native(), Meaning::test_jar);
        return is_double && is_only_for_tests && is_other_library ? mocked : received;
    }

    /// A look-up, the call of an accessor, or reflection that only initialises a class.
    [[nodiscard]] Judgement unwatched(recording::ScopeId scope, bool returned) const {
        const classfile::ClassFile& file = method_.owner->file();
        const classfile::MemberRef named =
            file.pool.member(classfile::decode(method_.code().bytecode, offset_).pool_index());
        if (named.name.starts_with("access$")) return through_accessor(named, scope);
        const bool only_finds = named.name.starts_with("find") || named.name.starts_with("load");
        if (only_finds) return by_target({&scope, 1}, "looked-up");
        return returned ? received : of_failed_initialiser(scope);
    }

    /// All its callers share the one call that it makes.
    [[nodiscard]] Judgement through_accessor(const classfile::MemberRef& named, recording::ScopeId scope) const {
        const program::Method* accessor = resolve_method(program_.from(*method_.owner), named).member;
        const Judgement unknown{Verdict::unknown, "not-recorded"};
        if (accessor == nullptr || !accessor->id) return unknown;
        std::optional<Judgement> found;
        for (const recording::MethodId id : runs_.recorded(*accessor)) {
            for (const recording::SiteId probe : runs_.sites_[id]) {
                for (const RecordedRuns::Call& call : runs_.calls_[probe]) {
                    if (call.scope != scope) continue;
                    const Judgement one = call.outcome.kind == Kind::begun ? unknown : judge(call);
                    if (found && found->verdict != one.verdict) return maybe_mocked;
                    found = one;
                }
            }
        }
        return found.value_or(unknown);
    }

    [[nodiscard]] Judgement without_probes(std::vector<recording::ScopeId> entered) const {
        std::erase_if(entered, [&](recording::ScopeId id) { return runs_[id].state == State::deleted; });
        if (entered.empty()) return {Verdict::uncovered, "method-not-run"};
        const auto reference =
            callgraph::reference_of(method_.owner->file(), classfile::decode(method_.code().bytecode, offset_));
        const bool is_handle = reference && reference->means == callgraph::Means::handle;
        return by_target(entered, is_handle ? "reference-created" : "not-recorded");
    }

    /// Where the call itself was not seen, it is at least known not to have happened if its target never ran.
    [[nodiscard]] Judgement by_target(std::span<const recording::ScopeId> scopes, std::string_view doubt) const {
        const program::Method* code = target_code();
        if (code == nullptr || runs_.ran(*code) == Ran::unknown) return {Verdict::unknown, doubt};
        // What a test makes can be invoked in a later one of its JVM.
        const auto is_in_same_jvm = [&](recording::ScopeId ran) {
            return std::ranges::any_of(
                scopes, [&](recording::ScopeId id) { return recording_.scopes[id].jvm == recording_.scopes[ran].jvm; });
        };
        return std::ranges::any_of(runs_.scopes_that_ran(*code), is_in_same_jvm) ? Judgement{Verdict::unknown, doubt}
                                                                                 : not_called;
    }

    /// Null unless the target is the only code that the call can run.
    [[nodiscard]] const program::Method* target_code() const {
        const program::Method* code = resolve_method(program_.from(*method_.owner), target_).member;
        if (code == nullptr || code->code().bytecode.empty() || code->name() == "<clinit>") return nullptr;
        return !code->is_virtual() || code->access().is_final() || code->owner->access().is_final() ? code : nullptr;
    }

    const RecordedRuns& runs_;
    const recording::Recording& recording_;
    const program::Program& program_;
    const program::Method& method_;
    classfile::Offset offset_;
    const classfile::MemberRef& target_;
};

Judgement RecordedRuns::judge(const program::Method& method, classfile::Offset offset,
                              const classfile::MemberRef& target) const {
    return CallJudge(*this, method, offset, target).judge();
}

std::vector<Judgement> RecordedRuns::judge_by_test(const program::Method& method, classfile::Offset offset,
                                                   const classfile::MemberRef& target) const {
    return CallJudge(*this, method, offset, target).judge_by_test();
}

}  // namespace fika::coverage
