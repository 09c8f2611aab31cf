#include "differences.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/base/error.hpp"
#include "fika/base/strings.hpp"
#include "fika/callgraph/compiler_made.hpp"
#include "fika/program/resolution.hpp"
#include "fingerprints.hpp"

namespace fika::library {
namespace {

using program::Class;
using program::Method;

/// Compares classes of the old version with their counterparts. For one thread.
class ClassComparer {
public:
    ClassComparer(const Versions& versions, const Reach& reach, Diagnostics& diagnostics)
        : versions_(versions),
          after_(versions.after.program),
          reach_(reach),
          diagnostics_(diagnostics),
          old_(versions.before.program),
          new_(after_) {}

    std::vector<Difference> compare(const Class& type) {
        std::vector<Difference> found;
        const Class* successor = new_.names().counterpart(type, old_.names());
        // A class that is there but unreadable has been reported, and nothing vouches for it.
        const bool unreadable =
            after_.provenance(type.name()).origin != program::Origin::missing && after_.find(type.name()) == nullptr;
        if (successor == nullptr || !is_untouched(type, *successor)) {
            for (const Method& method : type.methods()) {
                if (!reach_.reaches(method) || !is_written_method(method)) continue;
                const Method* next = successor != nullptr ? counterpart(method, *successor) : nullptr;
                if (next != nullptr && does_the_same(method, *next)) continue;
                const ChangeKind kind = next != nullptr || unreadable ? ChangeKind::changed : ChangeKind::removed;
                found.push_back({method.ref(), kind, {&method}});
            }
        }
        if (successor != nullptr) add_new_overrides(type, *successor, found);
        return found;
    }

private:
    /// Equal bytes can mean something else once an accessor or a switch map in a neighbour has been renumbered.
    static bool is_untouched(const Class& type, const Class& successor) {
        if (type.file().bytes.view() != successor.file().bytes.view()) return false;
        const classfile::ConstantPool& pool = type.file().pool;
        for (std::uint16_t index = 1; index < pool.size(); ++index) {
            if (pool.tag(index) == classfile::Tag::utf8 &&
                (pool.utf8(index).starts_with("access$") || pool.utf8(index).starts_with("$SwitchMap$"))) {
                return false;
            }
        }
        return true;
    }

    /// The method that a call of `method` gets in the new version, which may be inherited.
    const Method* counterpart(const Method& method, const Class& successor) {
        const std::string descriptor = old_.names().of_descriptor(method.descriptor());
        if (descriptor != method.descriptor()) {
            for (const Method& candidate : successor.methods()) {
                if (candidate.name() != method.name()) continue;
                if (new_.names().of_descriptor(candidate.descriptor()) == descriptor) return &candidate;
            }
        }
        if (method.name().starts_with('<')) return successor.find_method(method.selector());
        return resolve_method(after_, {successor.name(), method.name(), method.descriptor()}).member;
    }

    /// A bridge is left behind when a result type narrows, or a method moves into a class that is not public.
    [[nodiscard]] const Method& behind_bridge(const Method& method) const {
        if (!method.access().is_bridge()) return method;
        check_method(method.owner->file(), *method.info);
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (!is_method_call(instruction.opcode)) continue;
            const classfile::MemberRef called = method.owner->file().pool.member(instruction.pool_index());
            const Method* target = called.name == method.name() ? resolve_method(after_, called).member : nullptr;
            if (target != nullptr) return *target;
        }
        return method;
    }

    bool does_the_same(const Method& method, const Method& next) {
        try {
            return old_.of(method) == new_.of(behind_bridge(next));
        } catch (const FormatError& error) {
            diagnostics_.add("uncompared-method",
                             fmt::format("{}.{}", replaced(method.owner->name(), '/', '.'), method.name()),
                             fmt::format("in one of the versions {}, so it counts as changed", error.what()));
            return false;
        }
    }

    /// A method that the class only inherited can stay as it was, and yet no longer be the one that runs.
    void add_new_overrides(const Class& type, const Class& successor, std::vector<Difference>& found) {
        for (const Method& added : successor.methods()) {
            if (!added.is_virtual() || added.access().is_abstract()) continue;
            if (type.find_method(added.selector()) != nullptr) continue;
            const Method* inherited = select_method(versions_.before.program, type, added.selector());
            if (inherited == nullptr || inherited->access().is_abstract()) continue;
            std::vector<const Method*> met_through;
            if (inherited->owner->origin() == program::Origin::platform) {
                // Whoever has an object can call its `equals`, and no site shows that.
                for (const Method& method : type.methods()) {
                    if (method.info->is_constructor() && reach_.reaches(method)) met_through.push_back(&method);
                }
            } else if (reach_.reaches(*inherited)) {
                met_through.push_back(inherited);
            }
            if (met_through.empty() || does_the_same(*inherited, added)) continue;
            if (added.access().is_bridge() && only_publishes(added)) continue;
            found.push_back({{type.name(), added.name(), added.descriptor()}, ChangeKind::changed, met_through});
        }
    }

    /// Whether a bridge only makes a method of a superclass public, which is compared for itself.
    [[nodiscard]] bool only_publishes(const Method& bridge) const try {
        return behind_bridge(bridge).owner != bridge.owner;
    } catch (const FormatError&) {
        return false;
    }

    const Versions& versions_;
    const program::Program& after_;
    const Reach& reach_;
    Diagnostics& diagnostics_;
    Fingerprints old_;
    Fingerprints new_;
};

}  // namespace

bool is_written_method(const Method& method) {
    return !method.access().is_bridge() && !is_part_of_others(method) && !callgraph::is_scaffolding(method);
}

std::vector<Difference> find_differences(const Versions& versions, std::span<const Class* const> classes,
                                         const Reach& reach, const Context& context) {
    auto by_class = context.workers.map(classes.size(), [&](std::size_t at) {
        return ClassComparer(versions, reach, context.diagnostics).compare(*classes[at]);
    });
    std::vector<Difference> all;
    for (std::vector<Difference>& found : by_class) std::ranges::move(found, std::back_inserter(all));
    return all;
}

}  // namespace fika::library
