#include <algorithm>
#include <map>
#include <utility>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/dataflow/body.hpp"
#include "fika/model/dataflow/interpreter.hpp"
#include "fika/model/frameworks/tests.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/constants.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "transcript.hpp"

namespace fika::construction {
namespace {

using classfile::ClassFile;
using classfile::Instruction;
using classfile::MemberRef;
using classfile::MethodInfo;
using classfile::Opcode;
using Symbol = Transcript::Symbol;
using Symbols = std::vector<Symbol>;

constexpr unsigned deepest_helper = 5;
constexpr unsigned most_instructions = 4000;

/// One for each of the receiver and the parameters.
Symbols one_each(const Symbols& slots, std::string_view descriptor) {
    Symbols symbols(slots.begin(), slots.end() - classfile::parameter_slots(descriptor));
    std::size_t at = symbols.size();
    for (const classfile::Type type : classfile::parse_method_type(descriptor).parameters) {
        symbols.push_back(slots[std::exchange(at, at + type.slots())]);
    }
    return symbols;
}

/// Runs a test's bytecode on symbols. It wants one sequence of calls rather than a fixpoint, so it takes each loop
/// once, and at a branch the first way that does not throw.
class TestReader {
public:
    TestReader(const sequence::Types& types, const TestCode& code, const ClassFile& test_class)
        : code_(code),
          lineage_(test_lineage(code, test_class)),
          transcript_(types, before_last(test_class.name, '/')),
          self_(transcript_.blank()) {}

    Example read(const ClassFile& declarer, const MethodInfo& test) && {
        run_where([](const ClassFile&, const MethodInfo& method) { return method.is_class_initialiser(); });
        run_where([](const ClassFile&, const MethodInfo& method) { return method.is_constructor(); });
        run_where(frameworks::is_set_up);
        run(declarer, test, {self_}, 0);
        return std::move(transcript_).finish();
    }

private:
    void run_where(bool (*accepts)(const ClassFile&, const MethodInfo&)) {
        for (std::size_t at = lineage_.size(); at-- > 0;) {
            for (const MethodInfo& method : lineage_[at]->methods) {
                if (accepts(*lineage_[at], method)) run(*lineage_[at], method, {self_}, 0);
            }
        }
    }

    struct SymbolDomain {
        using Value = Symbol;

        TestReader& reader;
        const ClassFile& file;
        unsigned depth;

        Symbol evaluate(const Instruction& instruction, std::span<const Symbol> inputs,
                        dataflow::Frame<Symbol>& /*frame*/) const {
            return reader.evaluate(file, instruction, {inputs.begin(), inputs.end()}, depth);
        }
    };
    static_assert(Transcript::unknown == Symbol());

    Symbol run(const ClassFile& file, const MethodInfo& method, Symbols locals, unsigned depth) try {
        const dataflow::Body body(file, method);
        // What a framework passes in is unknown, but one and the same throughout.
        while (locals.size() < method.code.max_locals + 2U) locals.push_back(transcript_.blank());
        std::vector<bool> seen(body.size());
        std::vector<std::pair<dataflow::Index, Symbols>> other_ways;
        dataflow::Frame<Symbol> frame{std::move(locals)};
        SymbolDomain domain{*this, file, depth};
        for (dataflow::Index at = 0; ++steps_ < most_instructions && !transcript_.is_full();) {
            if (at >= body.size() || seen[at] || body.is(at, Opcode::athrow)) {
                if (other_ways.empty()) break;
                std::tie(at, frame.stack) = std::move(other_ways.back());
                other_ways.pop_back();
                continue;
            }
            seen[at] = true;
            const Instruction& instruction = body[at++];
            if (is_return(instruction.opcode)) return frame.stack.empty() ? Transcript::unknown : frame.stack.back();
            dataflow::execute(file.pool, instruction, frame, domain);
            if (!is_jump(instruction.opcode) && !is_switch(instruction.opcode)) continue;
            const dataflow::Index target = body.index_of(instruction.target());
            if (falls_through(instruction.opcode)) {
                other_ways.emplace_back(target, frame.stack);
            } else {
                at = target;
            }
        }
        return Transcript::unknown;
    } catch (const FormatError&) {
        return Transcript::unknown;
    }

    Symbol evaluate(const ClassFile& file, const Instruction& instruction, const Symbols& inputs, unsigned depth) {
        if (std::optional<sequence::Statement> constant = constant_of(file.pool, instruction)) {
            const bool is_test = constant->operation == sequence::Operation::class_literal &&
                                 code_.find(sequence::class_of(constant->text)) != nullptr;
            return is_test ? transcript_.neighbour() : transcript_.constant(std::move(*constant));
        }
        const Opcode opcode = instruction.opcode;
        if (is_field_access(opcode)) return access_field(opcode, file.pool.member(instruction.pool_index()), inputs);
        if (is_method_call(opcode)) return call(opcode, file.pool.member(instruction.pool_index()), inputs, depth);
        if (is_between(opcode, Opcode::iastore, Opcode::sastore)) transcript_.store(inputs[0], inputs[1], inputs[2]);
        switch (opcode) {
            case Opcode::checkcast:
            case Opcode::iinc: return inputs[0];
            case Opcode::invokedynamic: return call_dynamic(file, instruction, inputs, depth);
            case Opcode::new_: return transcript_.blank();
            case Opcode::anewarray:
                return transcript_.array('[' + sequence::descriptor_of(file.pool.class_name(instruction.pool_index())),
                                         inputs[0]);
            case Opcode::newarray:
                return transcript_.array({'[', "ZCFDBSIJ"[static_cast<unsigned>(instruction.operand - 4) % 8]},
                                         inputs[0]);
            default: return Transcript::unknown;
        }
    }

    Symbol access_field(Opcode opcode, const MemberRef& field, const Symbols& inputs) {
        if (code_.find(field.owner) == nullptr) {
            if (opcode != Opcode::getstatic) return Transcript::unknown;
            return transcript_.perform(sequence::Operation::get_static, field, {});
        }
        const auto [place, is_new] = fields_.try_emplace(field.name);
        if (is_new) place->second = transcript_.blank();
        if (opcode == Opcode::putfield || opcode == Opcode::putstatic) place->second = inputs.back();
        return place->second;
    }

    Symbol call(Opcode opcode, const MemberRef& method, const Symbols& slots, unsigned depth) {
        if (method.name == "getClass" && slots == Symbols{self_}) return transcript_.neighbour();
        if (const ClassFile* owner = code_.find(method.owner)) {
            const bool on_self = opcode != Opcode::invokestatic && slots[0] == self_;
            if (depth >= deepest_helper || method.name == "<init>") return transcript_.blank();
            const bool is_virtual = on_self && opcode == Opcode::invokevirtual;
            for (const ClassFile* level : is_virtual ? lineage_ : test_lineage(code_, *owner)) {
                const auto helper = std::ranges::find_if(level->methods, [&](const MethodInfo& candidate) {
                    return candidate.name == method.name && candidate.descriptor == method.descriptor;
                });
                if (helper != level->methods.end()) return run(*level, *helper, slots, depth + 1);
            }
            return transcript_.blank();
        }
        if (method.name == "<init>" && slots[0] == self_) return Transcript::unknown;
        if (method.name == "requireNonNull" && !slots.empty()) return slots[0];
        const auto operation = method.name == "<init>"          ? sequence::Operation::construct
                               : opcode == Opcode::invokestatic ? sequence::Operation::call_static
                                                                : sequence::Operation::call;
        const Symbol result = transcript_.perform(operation, method, one_each(slots, method.descriptor));
        return result != Transcript::unknown ? result : transcript_.blank();
    }

    Symbol call_dynamic(const ClassFile& file, const Instruction& instruction, const Symbols& slots, unsigned depth) {
        const classfile::DynamicRef site = file.pool.dynamic(instruction.pool_index());
        if (site.name == "makeConcatWithConstants") return concatenate(file, site, one_each(slots, site.descriptor));
        // A lambda without parameters is mostly the body of an `assertThrows`.
        if (const std::optional<callgraph::Reference> reference = callgraph::reference_of(file, instruction)) {
            const MemberRef body = file.pool.member(reference->pool_index);
            const std::size_t captured = classfile::parameter_slots(body.descriptor);
            const bool is_whole = captured == slots.size() || (captured + 1 == slots.size() && slots[0] == self_);
            if (body.owner == file.name && is_whole) call(Opcode::invokestatic, body, slots, depth);
        }
        return transcript_.blank();
    }

    Symbol concatenate(const ClassFile& file, const classfile::DynamicRef& site, const Symbols& parts) {
        if (site.bootstrap >= file.bootstrap_methods.size()) return Transcript::unknown;
        const std::vector<std::uint16_t>& arguments = file.bootstrap_methods[site.bootstrap].arguments;
        if (arguments.empty() || file.pool.tag(arguments[0]) != classfile::Tag::string) return Transcript::unknown;
        std::string text;
        std::size_t next = 0;
        for (const char piece : file.pool.string(arguments[0])) {
            const bool is_slot = piece == '\1' && next < parts.size();
            const std::optional<std::string> part =
                is_slot ? transcript_.text_of(parts[next++]) : std::string(1, piece);
            if (!part) return Transcript::unknown;
            text += *part;
        }
        return transcript_.constant(sequence::string_literal(text));
    }

    const TestCode& code_;
    std::vector<const ClassFile*> lineage_;
    Transcript transcript_;
    Symbol self_;
    std::map<std::string_view, Symbol> fields_;
    unsigned steps_ = 0;
};

}  // namespace

Example read_example(const sequence::Types& types, const TestCode& code, const classfile::ClassFile& test_class,
                     const classfile::ClassFile& declarer, const classfile::MethodInfo& test) {
    return TestReader(types, code, test_class).read(declarer, test);
}

}  // namespace fika::construction
