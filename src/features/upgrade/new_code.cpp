#include "new_code.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "closed_world_reach.hpp"
#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fingerprints.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

/// Code that catches a linkage error is probing for a feature.
bool expects_linkage_error(const Method& method, classfile::Offset offset) {
    return std::ranges::any_of(method.code().handlers(), [&](const classfile::Handler& handler) {
        if (handler.catch_type == 0 || !handler.covers(offset)) return false;
        const std::string_view caught = method.owner->file().pool.class_name(handler.catch_type);
        return caught == "java/lang/LinkageError" || caught == "java/lang/NoClassDefFoundError" ||
               caught == "java/lang/NoSuchMethodError" || caught == "java/lang/NoSuchFieldError";
    });
}

/// The faults in the declaration of a class and in those of its methods that are `wanted`.
template <typename Wanted>
std::vector<FaultyUse> faults_in(const program::Program& program, const Class& type, const Wanted& wanted,
                                 Diagnostics* diagnostics = nullptr) {
    std::vector<FaultyUse> found;
    const auto add = [&](const LinkFaults& faults, const BrokenUse& use) {
        if (faults.empty() || (use.offset && expects_linkage_error(*use.method, *use.offset))) return;
        for (const LinkFault& fault : faults) found.push_back({fault, use});
    };
    const LinkRules rules(program, type);
    try {
        add(rules.declaration(), {&type});
        for (const Method& method : type.methods()) {
            if (!wanted(method)) continue;
            check_method(type.file(), *method.info);
            if (callgraph::is_scaffolding(method)) continue;
            for (const classfile::Instruction& instruction : method.code().instructions()) {
                if (!has_pool_operand(instruction.opcode)) continue;
                add(rules.instruction(instruction.opcode, instruction.pool_index()),
                    {&type, &method, instruction.offset});
            }
        }
    } catch (const FormatError& error) {
        if (diagnostics == nullptr) return found;
        diagnostics->add(
            "unlinked-class", replaced(type.name(), '/', '.'),
            fmt::format("in the new version it is malformed ({}), so its breaks are not known", error.what()));
    }
    return found;
}

/// What does not link in the old version of the library, reached or not.
class OldFaults {
public:
    OldFaults(const Version& before, const Workers& workers) {
        std::vector<std::string_view> names = before.program.dependency_class_names();
        std::erase_if(names, [&](auto name) { return before.program.provenance(name).artifact != before.library; });
        const auto by_class = workers.map(names.size(), [&](std::size_t at) {
            const Class* type = before.program.find(names[at]);
            if (type == nullptr) return std::vector<FaultyUse>();
            return faults_in(before.program, *type, [](const Method&) { return true; });
        });
        for (const std::vector<FaultyUse>& found : by_class) {
            for (const FaultyUse& one : found) {
                faults_.emplace(one.fault.kind, one.fault.subject);
                if (one.fault.kind == BreakKind::class_removed) packages_.insert(package_of(one.fault));
            }
        }
    }

    /// Another class of a jar that was absent before is no news.
    [[nodiscard]] bool includes(const LinkFault& fault) const {
        if (fault.kind != BreakKind::class_removed) return faults_.contains({fault.kind, fault.subject});
        const std::string package = package_of(fault);
        return std::ranges::any_of(packages_, [&](const std::string& absent) {
            return package.starts_with(absent) || absent.starts_with(package);
        });
    }

private:
    static std::string package_of(const LinkFault& fault) {
        return std::string(before_last(fault.subject.owner, '/')) + '/';
    }

    std::set<std::pair<BreakKind, MemberRef>> faults_;
    std::set<std::string> packages_;
};

/// The JDK at hand need not be the one that runs the code, and a missing supertype is a fault of its own.
bool is_about_other_jars(const Versions& versions, const LinkFault& fault) {
    const std::string_view owner = fault.subject.owner;
    const program::Provenance now = versions.after.program.provenance(owner);
    if (owner.starts_with("java/") || now.origin == program::Origin::platform) return false;
    if (fault.kind != BreakKind::class_removed) return fault.certain;
    return now.origin == program::Origin::missing &&
           versions.before.program.provenance(owner).origin == program::Origin::missing;
}

}  // namespace

std::vector<const Method*> reached_after(const Versions& versions, const reach::LibraryReach& reach,
                                         const Workers& workers) {
    const program::Program& after = versions.after.program;
    ClosedWorldReach walk(after, workers, ClosedWorldReach::Hooks::followed);
    // Both programs load the same project, so its classes have the same ids.
    for (const Class* type : reach.class_path().classes) walk.create(after[type->id()]);
    for (const reach::ResolvedSite& resolved : reach.sites()) {
        if (!resolved.root.action) continue;
        const callgraph::Action& old = *resolved.root.action;
        const MemberRef named{old.type->name(), old.method != nullptr ? old.method->name() : "<clinit>",
                              old.method != nullptr ? old.method->descriptor() : "()V"};
        callgraph::MethodSummary summary;
        summary.add(after, after[resolved.site->at().method], old.offset, old.operation, old.means, named);
        for (const callgraph::Action& action : summary.actions) walk.perform(action);
    }
    // What took reflection or an assumption to reach in the old version is taken to be reached in the new.
    StableNames old_names(versions.before.program);
    StableNames new_names(after);
    for (const Method* method : reach.methods()) {
        const Class* successor = new_names.counterpart(*method->owner, old_names);
        if (successor == nullptr || is_part_of_others(*method)) continue;
        if (!method->access().is_static() && !successor->access().is_abstract()) walk.create(*successor);
        if (const Method* next = successor->find_method(method->selector())) walk.enter(*next);
    }
    walk.follow();
    std::vector<const Method*> methods(walk.methods().begin(), walk.methods().end());
    std::ranges::sort(methods, {}, &Method::ref);
    return methods;
}

std::vector<FaultyUse> link_new_code(const Versions& versions, std::span<const Method* const> reached,
                                     const Context& context) {
    HashSet<const Method*> wanted;
    std::vector<const Class*> classes;
    for (const Method* method : reached) {
        if (!versions.after.holds(*method->owner)) continue;
        wanted.insert(method);
        if (classes.empty() || classes.back() != method->owner) classes.push_back(method->owner);
    }
    const auto by_class = context.workers.map(classes.size(), [&](std::size_t at) {
        return faults_in(
            versions.after.program, *classes[at], [&](const Method& one) { return wanted.contains(&one); },
            &context.diagnostics);
    });
    std::optional<OldFaults> old;
    std::vector<FaultyUse> fresh;
    for (const std::vector<FaultyUse>& found : by_class) {
        for (FaultyUse one : found) {
            if (!is_about_other_jars(versions, one.fault)) continue;
            if (!old) old.emplace(versions.before, context.workers);
            if (old->includes(one.fault)) continue;
            // The class may come with a dependency that the new version brings along.
            if (one.fault.kind == BreakKind::class_removed) one.fault.certain = false;
            one.use.is_in_new_version = true;
            fresh.push_back(one);
        }
    }
    return fresh;
}

}  // namespace fika::upgrade
