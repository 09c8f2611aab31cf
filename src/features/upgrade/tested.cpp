#include "tested.hpp"

#include <algorithm>

#include "differences.hpp"

namespace fika::upgrade {

using coverage::Ran;

TestRuns::TestRuns(const Comparison& comparison)
    : comparison_(comparison),
      coverage_(comparison.project.coverage),
      covered_(comparison.before.program, comparison.context.workers, ClosedWorldReach::Hooks::ignored) {
    covered_.follow_covered(comparison.reach.sites());
    has_data_on_library_ = std::ranges::any_of(coverage_.classes_that_ran(), [&](std::string_view name) {
        const auto has_it = [&](const Version& version) {
            return version.program.provenance(name).artifact == version.library;
        };
        return has_it(comparison.versions.before) || has_it(comparison.versions.after);
    });
}

bool TestRuns::met(const Difference& difference) const {
    if (difference.new_code != nullptr && coverage_.ran(*difference.new_code) == Ran::yes) return true;
    const program::Method* old = difference.old_code;
    // An abstract method has no probes. It is met where its call is made.
    if (old != nullptr && old->access().is_abstract()) return difference.is_covered;
    const program::Class* type = comparison_.before.program.find(difference.method.owner);
    const Ran ran = old != nullptr ? coverage_.ran(*old) : type != nullptr ? coverage_.ran(*type) : Ran::unknown;
    if (ran == Ran::unknown) return !has_data_on_library_ && difference.is_covered;
    // An inherited method may have run for an object of another class.
    return ran == Ran::yes && (difference.is_covered || (old != nullptr && old->ref() == difference.method));
}

bool TestRuns::met(const ItemUse& item) const {
    const Use& use = item.use;
    if (item.is_guess) return false;
    const program::Class* next = use.in_project() ? nullptr : comparison_.after.program.find(use.type->name());
    if (use.method == nullptr || use.method->code().bytecode.empty())
        return coverage_.ran(*use.type) == Ran::yes || (next != nullptr && coverage_.ran(*next) == Ran::yes);
    const Ran ran = coverage_.ran_at(*use.method, use.offset.value_or(0));
    if (ran != Ran::unknown || use.in_project()) return ran == Ran::yes;
    const program::Method* same = next != nullptr ? next->find_method(use.method->selector()) : nullptr;
    if (same != nullptr && coverage_.ran(*same) == Ran::yes) return true;
    return !has_data_on_library_ && covered_.reaches(*use.method);
}

}  // namespace fika::upgrade
