#include "sure_steps.hpp"

#include <set>

#include "fika/evidence/coverage/unseen.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/dataflow/interpreter.hpp"

namespace fika::coverage {
namespace {

using classfile::Opcode;
using dataflow::Index;

/// Whether no parameter is an object whose `toString` could be called.
bool takes_only_plain_values(std::string_view descriptor) {
    return std::ranges::all_of(classfile::parse_method_type(descriptor).parameters, [](classfile::Type type) {
        return type.descriptor.size() == 1 || type.descriptor == "Ljava/lang/String;";
    });
}

/// What compilers add for boxing and for joining strings.
bool is_harmless_call(const classfile::MemberRef& method) {
    if (!method.owner.starts_with("java/lang/")) return false;
    if (method.owner == "java/lang/StringBuilder") {
        return method.descriptor == "()V" || method.name == "toString" ||
               (method.name == "append" && takes_only_plain_values(method.descriptor));
    }
    return (method.name == "valueOf" && method.descriptor.find(')') == 2) ||
           (method.owner == "java/lang/Object" && method.name == "<init>");
}

/// Follows which values cannot be null: `this`, constants, new objects, and variables that were used or checked.
class SureStepFinder {
public:
    struct Value {
        bool is_object = false;
        std::uint32_t parameter = 0;  ///< 1 + the slot in which the method was given it, or 0.

        bool operator==(const Value&) const = default;
    };

    SureStepFinder(const dataflow::Body& body, bool may_fail_to_link)
        : body_(body), may_fail_to_link_(may_fail_to_link), steps_(body.size(), Sure::ends) {}

    std::vector<Sure> run() && {
        std::vector<Value> arguments(body_.method().code.max_locals);
        for (std::uint32_t slot = 0; slot < arguments.size(); ++slot)
            arguments[slot] = {slot == 0 && !body_.method().access.is_static(), slot + 1};
        if (!dataflow::interpret(body_.file().pool, body_.method().code, std::move(arguments), *this))
            steps_.assign(steps_.size(), Sure::nothing);
        return std::move(steps_);
    }

    static bool join(Value& value, const Value& other) {
        const Value both{value.is_object && other.is_object, value.parameter == other.parameter ? value.parameter : 0};
        return std::exchange(value, both) != both;
    }

    Value evaluate(const classfile::Instruction& instruction, std::span<const Value> operands,
                   dataflow::Frame<Value>& frame) {
        const Index index = body_.index_of(instruction.offset);
        const Opcode opcode = instruction.opcode;
        const Value first = operands.empty() ? Value() : operands.front();
        steps_[index] = step_at(index, first.is_object);
        const classfile::MemberRef member = body_.member(index);
        const bool checks =
            opcode == Opcode::invokevirtual || opcode == Opcode::invokeinterface ||
            (member.owner == "kotlin/jvm/internal/Intrinsics" && member.name.starts_with("checkNotNull"));
        for (Value& local : frame.locals) local.is_object |= checks && first.parameter != 0 && local == first;
        const bool is_builder = member.owner == "java/lang/StringBuilder" && member.name == "append";
        return {opcode == Opcode::new_ || is_builder || (opcode == Opcode::ldc && is_string(instruction))};
    }

private:
    [[nodiscard]] bool is_string(const classfile::Instruction& instruction) const {
        return body_.file().pool.tag(instruction.pool_index()) == classfile::Tag::string;
    }

    [[nodiscard]] Sure step_at(Index index, bool has_object) const {
        const Opcode opcode = body_[index].opcode;
        const bool links = !may_fail_to_link_ && !is_under_catch_of_errors(index);
        if (is_method_call(opcode)) {
            if (opcode != Opcode::invokestatic && opcode != Opcode::invokespecial && !has_object) return Sure::nothing;
            if (is_harmless_call(body_.member(index))) return Sure::ends;
            // Behind an interface may stand a proxy that throws before its target has the call.
            return links && opcode != Opcode::invokeinterface ? Sure::arrives : Sure::nothing;
        }
        bool ends = !can_throw(body_, index);
        if (opcode == Opcode::getfield || opcode == Opcode::putfield) ends = has_object;
        if (opcode == Opcode::new_ || opcode == Opcode::getstatic || opcode == Opcode::putstatic) ends |= links;
        if (opcode == Opcode::ldc) ends = links || is_string(body_[index]);
        if (opcode == Opcode::invokedynamic) ends = links && is_harmless_link(body_[index]);
        return ends && opcode != Opcode::jsr && opcode != Opcode::ret ? Sure::ends : Sure::nothing;
    }

    /// A lambda is made, or plain values are joined.
    [[nodiscard]] bool is_harmless_link(const classfile::Instruction& instruction) const {
        const auto site = body_.file().pool.dynamic(instruction.pool_index());
        if (site.name.starts_with("makeConcat")) return takes_only_plain_values(site.descriptor);
        return callgraph::handle_made_by(body_.file(), instruction).has_value();
    }

    [[nodiscard]] bool is_under_catch_of_errors(Index index) const {
        return std::ranges::any_of(body_.try_ranges(), [&](const dataflow::TryRange& range) {
            if (!range.covers(index) || range.catches_any()) return false;
            const std::string_view caught = body_.file().pool.class_name(range.catch_type);
            return caught == "java/lang/Throwable" || caught.ends_with("Error");
        });
    }

    const dataflow::Body& body_;
    bool may_fail_to_link_;
    std::vector<Sure> steps_;
};

}  // namespace

std::vector<Sure> find_sure_steps(const dataflow::Body& body, bool may_fail_to_link) {
    return SureStepFinder(body, may_fail_to_link).run();
}

/// Branches are followed as long as all of them go forwards, so they must meet again or end.
std::vector<Index> must_follow(const dataflow::Body& body, const std::vector<Sure>& steps, Index start) {
    std::vector<Index> passed;
    for (std::set<Index> heads{start};;) {
        const Index index = heads.extract(heads.begin()).value();
        if (heads.empty()) passed.push_back(index);
        bool goes_on = false;
        bool goes_back = false;
        body.for_each_successor(index, [&](Index next) {
            heads.insert(next);
            goes_on = true;
            goes_back |= next <= index;
        });
        if (steps[index] != Sure::ends || !goes_on || goes_back) return passed;
    }
}

}  // namespace fika::coverage
