
#include <fmt/core.h>

#include "calls.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "heap.hpp"

namespace fika::symbolic {
namespace {

using classfile::HandleKind;
using sequence::descriptor_of;
using sequence::object_type;
using sequence::string_type;

/// An `invokedynamic`, and the code that it stands for.
class CallSite {
public:
    CallSite(const program::Method& method, const Step& step)
        : pool_(method.owner->file().pool),
          site_(pool_.dynamic(static_cast<std::uint16_t>(step.operand))),
          type_(classfile::parse_method_type(site_.descriptor)),
          code_(method.owner->origin()) {
        const auto& bootstraps = method.owner->file().bootstrap_methods;
        if (site_.bootstrap >= bootstraps.size()) unsupported("a bootstrap method is missing");
        arguments_ = bootstraps[site_.bootstrap].arguments;
        bootstrap_ = pool_.member(pool_.method_handle(bootstraps[site_.bootstrap].handle).member);
        for (const classfile::Type each : type_.parameters) slots_.push_back(code_.parameter(each.descriptor));
    }

    [[nodiscard]] bool is_lambda() const { return bootstrap_.owner == "java/lang/invoke/LambdaMetafactory"; }
    [[nodiscard]] const classfile::MethodType& type() const { return type_; }

    Routine assemble() {
        if (is_lambda()) {
            lambda_body();
        } else if (bootstrap_.owner == "java/lang/invoke/StringConcatFactory") {
            concatenation();
        } else if (bootstrap_.owner == "java/lang/runtime/ObjectMethods") {
            record_method();
        } else if (bootstrap_.owner == "java/lang/runtime/SwitchBootstraps" && slots_.size() == 2) {
            pattern_switch();
        } else {
            unsupported(fmt::format("the bootstrap method {}.{} is not known", bootstrap_.owner, bootstrap_.name));
        }
        return code_.finish();
    }

    [[nodiscard]] std::vector<std::string_view> markers() const {
        if (bootstrap_.name != "altMetafactory") return {};
        std::vector<std::string_view> names;
        if ((pool_.number_bits(argument(3)) & 1U) != 0) names.emplace_back("java/io/Serializable");
        for (const std::uint16_t index : arguments_) {
            if (pool_.tag(index) == classfile::Tag::class_) names.push_back(pool_.class_name(index));
        }
        return names;
    }

private:
    [[nodiscard]] std::uint16_t argument(std::size_t at) const { return at < arguments_.size() ? arguments_[at] : 0; }
    [[nodiscard]] MemberRef handled(std::size_t at) const {
        return pool_.member(pool_.method_handle(argument(at)).member);
    }

    /// Takes what was captured, and then the arguments of the interface's method.
    void lambda_body() {
        const classfile::MethodType erased = classfile::parse_method_type(pool_.method_type(argument(0)));
        const classfile::MethodType exact = classfile::parse_method_type(pool_.method_type(argument(2)));
        const HandleKind kind = pool_.method_handle(argument(1)).kind;
        const MemberRef target = handled(1);
        const std::string owner = descriptor_of(target.owner);
        classfile::MethodType wanted = classfile::parse_method_type(target.descriptor);
        if (kind == HandleKind::new_invoke_special) {
            code_.typed(Opcode::new_, owner).add(Opcode::dup);
            wanted.result = {owner};
        } else if (kind != HandleKind::invoke_static) {
            wanted.parameters.insert(wanted.parameters.begin(), {owner});
        }
        const std::size_t captured = slots_.size();
        if (wanted.parameters.size() != captured + exact.parameters.size() ||
            erased.parameters.size() != exact.parameters.size()) {
            unsupported("a lambda does not fit its interface");
        }
        for (const unsigned slot : slots_) code_.load(slot);
        for (std::size_t at = 0; at < exact.parameters.size(); ++at) {
            const std::string_view given = exact.parameters[at].descriptor;
            code_.load(code_.parameter(given)).convert(erased.parameters[at].descriptor, given);
            code_.convert(given, wanted.parameters[captured + at].descriptor);
        }
        const bool is_virtual = kind == HandleKind::invoke_virtual || kind == HandleKind::invoke_interface;
        code_.add(kind == HandleKind::invoke_static ? Opcode::invokestatic
                  : is_virtual                      ? Opcode::invokevirtual
                                                    : Opcode::invokespecial,
                  target);
        code_.convert(wanted.result.descriptor, erased.result.descriptor).give(erased.result.descriptor);
    }

    void begin_text() {
        code_.add(Opcode::new_, {"java/lang/StringBuilder"}).add(Opcode::dup);
        code_.add(Opcode::invokespecial, {"java/lang/StringBuilder", "<init>", "()V"});
    }

    void append(std::string_view type) {
        if (type == "B" || type == "S") type = "I";
        if (!sequence::is_primitive(type) && type != string_type) type = object_type;
        code_.add(Opcode::invokevirtual,
                  {"java/lang/StringBuilder", "append", fmt::format("({})Ljava/lang/StringBuilder;", type)});
    }

    void append_literal(std::string_view text) {
        if (text.empty()) return;
        code_.string(text);
        append(string_type);
    }

    void end_text() {
        code_.add(Opcode::invokevirtual, {"java/lang/StringBuilder", "toString", "()Ljava/lang/String;"})
            .give(string_type);
    }

    void concatenation() {
        const std::string plain(slots_.size(), '\1');
        std::string_view recipe = bootstrap_.name == "makeConcat" ? std::string_view(plain) : pool_.string(argument(0));
        begin_text();
        for (std::size_t value = 0, constant = 1;;) {
            const std::size_t mark = recipe.find_first_of("\1\2");
            append_literal(recipe.substr(0, mark));
            if (mark == std::string_view::npos) break;
            if (recipe[mark] == '\2') {
                append_literal(pool_.string(argument(constant++)));
            } else if (value < slots_.size()) {
                code_.load(slots_[value]);
                append(type_.parameters[value++].descriptor);
            }
            recipe.remove_prefix(mark + 1);
        }
        end_text();
    }

    void record_method() {
        const std::string record = descriptor_of(pool_.class_name(argument(0)));
        std::vector<MemberRef> components;
        for (std::size_t at = 2; at < arguments_.size(); ++at) components.push_back(handled(at));
        if (site_.name == "equals") return record_equals(record, components);
        if (site_.name == "hashCode") return record_hash(components);
        begin_text();
        append_literal(simple_name(record) + '[');
        for (const MemberRef& component : components) {
            append_literal(fmt::format("{}{}=", &component == components.data() ? "" : ", ", component.name));
            code_.load(0).add(Opcode::getfield, component);
            append(component.descriptor);
        }
        append_literal("]");
        end_text();
    }

    void load_boxed(unsigned slot, const MemberRef& component) {
        code_.load(slot).add(Opcode::getfield, component).convert(component.descriptor, object_type);
    }

    void record_hash(const std::vector<MemberRef>& components) {
        code_.constant(int32(0));
        for (const MemberRef& component : components) {
            code_.constant(int32(31)).add(Opcode::imul);
            load_boxed(0, component);
            code_.add(Opcode::invokestatic, {"java/util/Objects", "hashCode", "(Ljava/lang/Object;)I"})
                .add(Opcode::iadd);
        }
        code_.give("I");
    }

    void record_equals(const std::string& record, const std::vector<MemberRef>& components) {
        if (slots_.size() != 2) unsupported("a record's equals has no argument");
        std::vector<std::size_t> differences{code_.load(1).typed(Opcode:: instanceof, record).jump(Opcode::ifeq)};
        for (const MemberRef& component : components) {
            load_boxed(0, component);
            load_boxed(1, component);
            code_.add(Opcode::invokestatic, {"java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z"});
            differences.push_back(code_.jump(Opcode::ifeq));
        }
        code_.constant(int32(1)).give("Z");
        for (const std::size_t jump : differences) code_.land(jump);
        code_.constant(int32(0)).give("Z");
    }

    /// Leaves whether the value in slot 0 fits the label.
    void test_label(const Step& label) {
        constexpr MemberRef equals{"java/lang/Object", "equals", "(Ljava/lang/Object;)Z"};
        const std::string_view selector = type_.parameters[0].descriptor;
        if (label.opcode != Opcode::ldc || sequence::is_primitive(selector))
            unsupported("a switch has an unknown label");
        if (!label.member.owner.empty()) {
            code_.load(0).add(Opcode:: instanceof, label.member);
        } else if (label.constant.is_set()) {
            // Only the selector's own box can get here.
            code_.load(0).add(Opcode::invokevirtual, {"java/lang/Object", "hashCode", "()I"}).convert("I", object_type);
            code_.add(label).convert("I", object_type).add(Opcode::invokevirtual, equals);
        } else {
            code_.add(label).load(0);
            if (bootstrap_.name == "enumSwitch") code_.add(Opcode::getfield, {"java/lang/Enum", "name", string_type});
            code_.add(Opcode::invokevirtual, equals);
        }
    }

    /// The number of the first label that fits, from the one in slot 1 on.
    void pattern_switch() {
        const std::size_t is_present = code_.load(0).jump(Opcode::ifnonnull);
        code_.constant(int32(-1)).give("I").land(is_present);
        for (std::size_t at = 0; at < arguments_.size(); ++at) {
            const std::size_t is_passed = code_.load(1).constant(int32(at)).jump(Opcode::if_icmpgt);
            test_label(constant_step(pool_, arguments_[at]));
            const std::size_t differs = code_.jump(Opcode::ifeq);
            code_.constant(int32(at)).give("I").land(is_passed);
            code_.land(differs);
        }
        code_.constant(int32(arguments_.size())).give("I");
    }

    const classfile::ConstantPool& pool_;
    classfile::DynamicRef site_;
    classfile::MethodType type_;
    MemberRef bootstrap_;
    std::span<const std::uint16_t> arguments_;
    Assembler code_;
    std::vector<unsigned> slots_;
};

}  // namespace

void invoke_dynamic(Machine& m, const Step& step) {
    const program::Method& method = *m.frame().routine->method;
    CallSite site(method, step);
    if (step.linked == nullptr) {
        step.callee = &m.resolver.callee(method);
        step.linked = &m.resolver.keep(site.assemble());
    }
    std::vector<Term> arguments = pop_arguments(m, site.type().parameters.size());
    if (!site.is_lambda()) return void(push_frame(m, *step.linked, arguments));
    const Kind& kind = m.resolver.kind(site.type().result.descriptor);
    complete(m, int32(allocate(m, {.kind = &kind, .fields = std::move(arguments), .lambda = &step})));
}

bool has_marker(Machine& m, const Object& lambda, const Kind& kind) {
    for (const std::string_view name : CallSite(*lambda.lambda->callee->method, *lambda.lambda).markers()) {
        if (m.resolver.is_subtype(m.resolver.class_named(name), kind)) return true;
    }
    return false;
}

}  // namespace fika::symbolic
