#include <map>
#include <set>

#include "facts.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/model/sourcemap/class_names.hpp"

namespace fika::reduce {
namespace {

using program::Class;
using program::Method;

/// The definition that would run in place of `method`, or else the abstract one that it implements, or null.
const Method* inherited_version(const program::Program& program, const Method& method) {
    if (!method.is_virtual()) return nullptr;
    const program::Lineage& lineage = program.lineage(*method.owner);
    for (const auto* supertypes : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* supertype : *supertypes) {
            const Method* found = supertype != method.owner ? supertype->find_method(method.selector()) : nullptr;
            if (found != nullptr && found->is_virtual()) return found;
        }
    }
    // With a narrower or generic signature, it overrides by way of a bridge.
    const auto arity = [](const Method& one) {
        return classfile::parse_method_type(one.descriptor()).parameters.size();
    };
    for (const Method& bridge : method.owner->methods()) {
        if (bridge.access().is_bridge() && !method.access().is_bridge() && bridge.name() == method.name() &&
            arity(bridge) == arity(method)) {
            return inherited_version(program, bridge);
        }
    }
    return nullptr;
}

/// Whether the compiler may supply a method that the source leaves out.
bool may_be_implicit(const Method& method) {
    const classfile::ClassFile& file = method.owner->file();
    if (file.super_name != "java/lang/Record") return method.info->is_constructor() && method.descriptor() == "()V";
    return method.info->is_constructor() ||
           std::ranges::count(file.fields, method.name(), &classfile::Member::name) > 0;
}

class DeclarationFinder {
public:
    DeclarationFinder(const Codebase& codebase, std::span<const UnitId> units, UnitId unit)
        : codebase_(codebase), program_(codebase.program()), units_(units), unit_(unit) {
        for (const Class* type : codebase[unit].classes) declare(*type);
        add_uses_by(unit);
        for (const UnitId user : codebase[unit].users) {
            add_uses_by(user);
            add_mentions_by(user);
        }
    }

    std::vector<Declaration> take() && { return std::move(declarations_); }

private:
    using Kind = Declaration::Kind;
    using Need = Declaration::Need;

    void declare(const Class& type) {
        if (type.access().is_synthetic()) return;
        const std::string_view simple_name = source::simple_name(type.file(), type.name());
        if (!source::is_local(type)) {
            untraceable_.push_back(declarations_.size());
            declarations_.push_back({Kind::type, std::string(simple_name)});
        }
        for (const classfile::FieldInfo& field : type.file().fields) {
            if (field.constant_value != 0 && !field.access.is_private()) untraceable_.push_back(declarations_.size());
            index_[&field] = declarations_.size();
            declarations_.push_back({Kind::field, std::string(field.name)});
        }
        for (const Method& method : type.methods()) {
            if (method.access().is_synthetic()) continue;
            Declaration declaration{Kind::method,
                                    std::string(method.info->is_constructor() ? simple_name : method.name()),
                                    method.line_table().line_at(0).value_or(0)};
            if (const Method* inherited = inherited_version(program_, method)) {
                declaration.overrides = !inherited->access().is_abstract() || method.access().is_abstract();
                if (!declaration.overrides) add_need_of_abstract(declaration, *inherited->owner);
            }
            if (may_be_implicit(method)) replaceable_.insert(method.info);
            index_[method.info] = declarations_.size();
            declarations_.push_back(std::move(declaration));
        }
    }

    void add_need_of_abstract(Declaration& declaration, const Class& supertype) const {
        const UnitId unit = supertype.in_project() ? codebase_.unit_of(supertype) : UnitId();
        const std::size_t file = file_of(unit);
        if (file == units_.size()) {
            declaration.need = Need::likely;
        } else if (unit == unit_) {
            declaration.need = Need::doubtful;
        } else {
            declaration.uses.push_back({file, 0});
        }
    }

    /// The number of a file that is being reduced, or else the count of those.
    [[nodiscard]] std::size_t file_of(UnitId unit) const {
        return static_cast<std::size_t>(std::ranges::find(units_, unit) - units_.begin());
    }

    [[nodiscard]] const classfile::Member* member_used(const Class& type, const classfile::Instruction& code) const {
        const classfile::ConstantPool& pool = type.file().pool;
        if (is_field_access(code.opcode)) return resolve_field(program_, pool.member(code.pool_index())).member;
        const std::optional<callgraph::Reference> reference = callgraph::reference_of(type.file(), code);
        if (!reference || reference->operation == callgraph::Operation::instantiate) return nullptr;
        const Method* method = resolve_method(program_, pool.member(reference->pool_index)).member;
        return method != nullptr ? method->info : nullptr;
    }

    void add_uses_by(UnitId user) {
        const std::size_t file = file_of(user);
        for (const Class* type : codebase_[user].classes) {
            for (const Method& method : type->methods()) {
                if (file == units_.size()) add_override(method);
                const bool is_enum_table = method.name() == "$values";
                if (user == unit_ && (callgraph::is_forwarder(method) || is_enum_table)) continue;
                const classfile::LineTable lines = method.line_table();
                for (const classfile::Instruction& instruction : method.code().instructions()) {
                    const auto found = index_.find(member_used(*type, instruction));
                    if (found == index_.end()) continue;
                    Declaration& declaration = declarations_[found->second];
                    // javac gives a public class a bridge for each public method of a superclass that is not public.
                    if (method.access().is_bridge() || replaceable_.contains(found->first)) {
                        declaration.need = std::max(declaration.need, Need::doubtful);
                    } else {
                        add_use(declaration, file, lines.line_at(instruction.offset));
                    }
                }
            }
        }
    }

    void add_use(Declaration& declaration, std::size_t file, std::optional<Line> line) const {
        if (file < units_.size()) {
            if (line) declaration.uses.push_back({file, *line});
        } else if (!declaration.overrides) {
            declaration.need = Need::certain;
        }
    }

    /// Its `@Override` would no longer compile.
    void add_override(const Method& method) {
        const Method* inherited = inherited_version(program_, method);
        const auto found = index_.find(inherited != nullptr ? inherited->info : nullptr);
        if (found == index_.end() || !codebase_[codebase_.unit_of(*method.owner)].mentions("Override")) return;
        Declaration& declaration = declarations_[found->second];
        if (!declaration.overrides) declaration.need = std::max(declaration.need, Need::likely);
    }

    void add_mentions_by(UnitId user) {
        const std::size_t file = file_of(user);
        for (const std::size_t at : untraceable_) {
            Declaration& declaration = declarations_[at];
            const bool may_have_inlined = !codebase_[user].source && declaration.kind == Kind::field;
            if (!may_have_inlined && !codebase_[user].mentions(declaration.name)) continue;
            if (file < units_.size()) {
                declaration.uses.push_back({file, 0});
            } else {
                declaration.need = std::max(declaration.need, Need::likely);
            }
        }
    }

    const Codebase& codebase_;
    const program::Program& program_;
    std::span<const UnitId> units_;
    UnitId unit_;
    std::vector<Declaration> declarations_;
    std::map<const classfile::Member*, std::size_t> index_;
    std::set<const classfile::Member*> replaceable_;
    std::vector<std::size_t> untraceable_;  ///< Types and constants, whose uses need leave no instruction.
};

}  // namespace

std::vector<Declaration> find_declarations(const Codebase& codebase, std::span<const UnitId> units, UnitId unit) {
    return DeclarationFinder(codebase, units, unit).take();
}

}  // namespace fika::reduce
