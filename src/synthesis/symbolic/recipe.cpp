#include "recipe.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/actions.hpp"

namespace fika::symbolic {
namespace {

using sequence::Operation;
using sequence::Statement;
using sequence::Variable;

class RecipeCompiler {
public:
    RecipeCompiler(const Recipe& recipe, const sequence::Types& types)
        : code_(recipe.code), types_(types), slots_(recipe.code.size(), no_slot) {
        for (const Hole& hole : recipe.holes) slots_[hole.at] = out_.parameter(code_[hole.at].type);
    }

    Routine run(Variable result, bool is_exact) {
        for (Variable at = 0; at < code_.size(); ++at) {
            if (slots_[at] != no_slot) continue;
            write(code_[at], is_exact && at + 1 == code_.size());
            if (code_[at].yields()) slots_[at] = out_.store();
        }
        if (code_[result].yields()) out_.load(slots_[result]);
        return out_.give(code_[result].type).finish();
    }

private:
    static constexpr unsigned no_slot = UINT32_MAX;

    void load_inputs(const Statement& statement, std::size_t first, std::size_t end) {
        const std::vector<std::string> wanted = input_types(code_, statement);
        for (std::size_t at = first; at < end; ++at) {
            const Variable input = statement.inputs[at];
            out_.load(slots_[input]);
            if (sequence::is_primitive(code_[input].type) || sequence::is_primitive(wanted[at])) {
                out_.convert(code_[input].type, wanted[at]);
            }
        }
    }

    void write_array(const Statement& statement) {
        const bool is_bytes = statement.operation == Operation::bytes;
        const std::size_t size = is_bytes ? statement.text.size() : statement.inputs.size();
        out_.constant(int32(size)).typed(Opcode::multianewarray, statement.type, 1);
        for (std::size_t at = 0; at < size; ++at) {
            out_.add(Opcode::dup).constant(int32(at));
            if (is_bytes) out_.constant(int32(static_cast<unsigned char>(statement.text[at])));
            if (!is_bytes) load_inputs(statement, at, at + 1);
            out_.add(Opcode::aastore);
        }
    }

    void write_constant(const Statement& statement) {
        if (statement.operation != Operation::class_literal) {
            const bool is_text = statement.operation == Operation::literal && !sequence::is_primitive(statement.type);
            is_text ? out_.string(statement.text)
                    : out_.constant(Term::constant(sort_of(statement.type[0]), statement.bits));
        } else if (sequence::is_primitive(statement.text)) {
            const std::string_view box = statement.text == "V" ? "Ljava/lang/Void;" : sequence::boxed(statement.text);
            out_.add(Opcode::getstatic, {sequence::class_of(box), "TYPE", sequence::class_type});
        } else {
            out_.typed(Opcode::ldc, statement.text);
        }
    }

    void write(const Statement& statement, bool is_exact) {
        const Operation operation = statement.operation;
        const MemberRef member = statement.member.ref();
        if (statement.is_constant()) return write_constant(statement);
        if (operation == Operation::array || operation == Operation::bytes) return write_array(statement);
        if (operation == Operation::construct || operation == Operation::stand_in) {
            out_.typed(Opcode::new_, statement.type, operation == Operation::stand_in ? Step::stand_in : 0);
            const program::Class* type = types_.find(statement.type);
            if (type != nullptr && type->access().is_interface()) return;
            out_.add(Opcode::dup);
        }
        load_inputs(statement, 0, statement.inputs.size());
        switch (operation) {
            case Operation::sized_array: out_.typed(Opcode::multianewarray, statement.type, 1); break;
            case Operation::get_element: out_.add(Opcode::aaload); break;
            case Operation::put_element: out_.add(Opcode::aastore); break;
            case Operation::call: out_.add(is_exact ? Opcode::invokespecial : Opcode::invokevirtual, member); break;
            case Operation::call_static: out_.add(Opcode::invokestatic, member); break;
            case Operation::get_field: out_.add(Opcode::getfield, member); break;
            case Operation::get_static: out_.add(Opcode::getstatic, member); break;
            case Operation::put_field: out_.add(Opcode::putfield, member); break;
            case Operation::put_static: out_.add(Opcode::putstatic, member); break;
            case Operation::cast: out_.typed(Opcode::checkcast, statement.type); break;
            default: out_.add(Opcode::invokespecial, member);
        }
    }

    const sequence::Sequence& code_;
    const sequence::Types& types_;
    std::vector<unsigned> slots_;
    Assembler out_;
};

}  // namespace

Variable Recipe::add_hole(std::string name, sequence::Type of) {
    of = without_wildcards(std::move(of));
    const Variable at = code.add(sequence::default_of(of.erasure()));
    holes.push_back({at, std::move(name), std::move(of)});
    return at;
}

void Recipe::add_receiver(std::string name, const program::Method& method) {
    add_hole(std::move(name), sequence::Type::of_class(method.owner->name()));
    holes.back().is_required = true;
}

std::vector<Variable> Recipe::add_parameters(const program::Method& method, const sequence::Bindings& bindings,
                                             std::string_view prefix) {
    const sequence::MethodSignature signature = sequence::Types::signature(method);
    sequence::Bindings all = bindings;
    bind_to_bounds(signature.type_parameters, all);
    bind_to_bounds(sequence::Types::signature(*method.owner).type_parameters, all);
    const std::vector<sequence::Type> erased = sequence::parse_method_signature(method.descriptor()).parameters;
    const std::vector<std::string> names = parameter_names(method);
    std::vector<Variable> variables;
    for (std::size_t at = 0; at < erased.size(); ++at) {
        const sequence::Type declared = substitute(signature.parameters[at], all);
        sequence::Type exact = without_wildcards(declared);
        // A variable that is not known says less than the descriptor.
        if (exact.erasure().ends_with(sequence::object_type)) exact = erased[at];
        variables.push_back(add_hole(std::string(prefix) + names[at], std::move(exact)));
        holes.back().is_narrowed = contains(declared.signature(), "-");
    }
    if (method.info->is_constructor() && !erased.empty() && !sequence::Types::outer_instance(*method.owner).empty()) {
        holes[holes.size() - erased.size()].is_required = true;
    }
    return variables;
}

Variable Recipe::write(sequence::Sequence& to, std::span<const Variable> arguments) const {
    std::vector<Variable> moved;
    for (std::size_t hole = 0; moved.size() < code.size();) {
        if (hole < holes.size() && holes[hole].at == moved.size()) {
            moved.push_back(arguments[hole++]);
            continue;
        }
        Statement statement = code[moved.size()];
        for (Variable& input : statement.inputs) input = moved[input];
        moved.push_back(to.add(std::move(statement)));
    }
    return moved[result];
}

bool can_compile(const sequence::Sequence& code) {
    return std::ranges::all_of(code.statements, [](const Statement& statement) {
        return statement.operation != Operation::temporary_file && statement.operation != Operation::stand_in;
    });
}

Routine compile(const Recipe& recipe, const sequence::Types& types, bool is_exact) {
    return RecipeCompiler(recipe, types).run(recipe.result, is_exact);
}

std::vector<std::string> parameter_names(const program::Method& method) {
    std::vector<std::string> names;
    for (const std::string_view name : construction::parameter_names(method))
        names.push_back(name.empty() ? fmt::format("arg{}", names.size()) : std::string(name));
    return names;
}

}  // namespace fika::symbolic
