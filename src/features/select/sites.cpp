#include "fika/features/select/sites.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "fika/evidence/reach/subset.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;
using program::MethodId;

class ChangedCode {
public:
    ChangedCode(const program::Program& program, const Scope& scope) : program_(program) {
        for (const Change& change : scope.changes) {
            const bool is_about_class = change.kind == Change::Kind::type;
            for (const Code code : change.touches) {
                if (code.method != nullptr || change.kind != Change::Kind::method)
                    add(code, is_about_class, change.is_static);
            }
            for (const Code code : change.inlined_into) {
                if (code.method != nullptr) add(code, false, false);
            }
            const bool affects_subclasses =
                is_about_class || (change.kind == Change::Kind::method && change.how == Change::How::removed);
            if (affects_subclasses && change.owner != nullptr) inherited_changes_.push_back(&change);
            if (!is_about_class && change.owner != nullptr && !change.former_header.empty())
                redeclared_.push_back(&change);
        }
    }

    /// A local or anonymous class is a part of the code that declares it.
    [[nodiscard]] bool holds(const Method& method) const {
        if (methods_.contains(method.id)) return true;
        const Class* outer = source::is_local(*method.owner) ? source::outer_class(program_, *method.owner) : nullptr;
        if (outer == nullptr) return false;
        const classfile::MemberRef& around = method.owner->file().enclosing_method;
        const Method* holder = outer->find_method({around.name, around.descriptor});
        if (holder != nullptr && !holder->access().is_synthetic()) return holds(*holder);
        return std::ranges::any_of(outer->methods(), [&](const Method& one) {
            return (holder != nullptr || one.name().starts_with('<')) && holds(one);
        });
    }

    /// Whether a call that names a class of the project may have become a site, or got another target.
    [[nodiscard]] bool retargets(const reach::Site& site) const {
        const Method& holder = program_[site.at().method];
        const classfile::ClassFile& file = holder.owner->file();
        const auto reference =
            callgraph::reference_of(file, classfile::decode(holder.code().bytecode, site.at().offset));
        if (inherited_changes_.empty() || !reference || reference->operation == callgraph::Operation::instantiate)
            return false;
        const Class* named =
            program_.from(*holder.owner).find_in_project(file.pool.member(reference->pool_index).owner);
        return named != nullptr && std::ranges::any_of(inherited_changes_, [&](const Change* change) {
                   return program_.lineage(*named).includes(*change->owner) &&
                          (change->member.empty() || change->member.starts_with(std::string(site.target.name) + '('));
               });
    }

    /// Whether it uses a member that has another type now, so that the same text may be another call.
    [[nodiscard]] bool uses_retyped(const Method& method) const {
        if (redeclared_.empty()) return false;
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            const classfile::Opcode opcode = instruction.opcode;
            if (opcode != classfile::Opcode::getfield && opcode != classfile::Opcode::getstatic &&
                !is_method_call(opcode))
                continue;
            const classfile::MemberRef member = method.owner->file().pool.member(instruction.pool_index());
            if (std::ranges::any_of(redeclared_,
                                    [&](const Change* change) { return retypes(*change, *method.owner, member); }))
                return true;
        }
        return false;
    }

private:
    [[nodiscard]] bool retypes(const Change& change, const Class& user, const classfile::MemberRef& member) const {
        const bool is_method = member.descriptor.starts_with('(');
        const std::vector<std::string_view> names =
            split(std::string_view(change.member).substr(0, change.member.find('(')), ',');
        if (is_method != (change.kind == Change::Kind::method) || std::ranges::count(names, member.name, trim) == 0)
            return false;
        const Class* named = program_.from(user).find_in_project(member.owner);
        if (named == nullptr || !program_.lineage(*named).includes(*change.owner)) return false;
        const classfile::Type type{after_last(member.descriptor, ')')};
        if (type.descriptor == "V") return false;
        const std::string_view word =
            type.class_name().empty() ? type.primitive_name() : after_last(after_last(type.class_name(), '/'), '$');
        // Bytecode does not tell whether a type argument is the same.
        return std::ranges::count(change.former_header, word) == 0 ||
               std::ranges::count(change.former_header, "<") > 0 || change.is_reimported;
    }

    void add(Code code, bool whole_class, bool is_static) {
        if (code.method != nullptr) {
            methods_.insert(code.method->id);
            return;
        }
        for (const Method& method : code.type->methods()) {
            if (whole_class || method.name() == (is_static ? "<clinit>" : "<init>")) methods_.insert(method.id);
        }
    }

    const program::Program& program_;
    std::set<MethodId> methods_;
    std::vector<const Change*> inherited_changes_;
    std::vector<const Change*> redeclared_;
};

}  // namespace

std::vector<bool> affected_sites(const program::Program& program, const Scope& scope, const reach::Sites& sites,
                                 const reach::Routes& routes) {
    const ChangedCode changed(program, scope);
    const auto is_affected = [&](MethodId caller) {
        if (changed.holds(program[caller])) return true;
        for (std::size_t path = 0; path < routes.entry_points(caller).size(); ++path) {
            for (const reach::Step& step : routes.steps(caller, path)) {
                if (changed.holds(program[step.method])) return true;
            }
        }
        return false;
    };
    std::set<MethodId> asked;
    std::set<MethodId> callers;
    for (const reach::Site& site : sites) {
        for (const reach::SiteCopy& copy : site.copies) {
            if ((asked.insert(copy.caller).second && is_affected(copy.caller)) || changed.retargets(site) ||
                changed.uses_retyped(program[site.at().method]))
                callers.insert(copy.caller);
        }
    }
    return reach::sites_of_callers(sites, std::move(callers));
}

}  // namespace fika::select
