#include "reflection_api.hpp"

#include <algorithm>
#include <array>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/callgraph/reflection.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {
namespace {

using Kind = Constant::Kind;

struct ApiMethod {
    std::string_view owner;
    std::string_view name;
    Api api;
};

constexpr std::string_view lookup_class = "java/lang/invoke/MethodHandles$Lookup";

constexpr ApiMethod api_methods[] = {
    {"java/lang/Class", "forName", Api::for_name},
    {"java/lang/Class", "getMethod", Api::get_method},
    {"java/lang/Class", "getDeclaredMethod", Api::get_method},
    {"java/lang/Class", "getConstructor", Api::get_constructor},
    {"java/lang/Class", "getDeclaredConstructor", Api::get_constructor},
    {"java/lang/Class", "asSubclass", Api::same_member},
    {"java/lang/Class", "newInstance", Api::new_instance},
    {"java/lang/ClassLoader", "loadClass", Api::load_class},
    {"java/lang/reflect/Method", "invoke", Api::invoke},
    {"java/lang/reflect/Constructor", "newInstance", Api::invoke},
    {"java/lang/invoke/MethodType", "methodType", Api::method_type},
    {"java/lang/invoke/MethodHandle", "invoke", Api::invoke},
    {"java/lang/invoke/MethodHandle", "invokeExact", Api::invoke},
    {"java/lang/invoke/MethodHandle", "invokeWithArguments", Api::invoke},
    {"java/lang/invoke/MethodHandle", "asType", Api::same_member},
    {"java/lang/invoke/MethodHandle", "bindTo", Api::same_member},
    {lookup_class, "findClass", Api::load_class},
    {lookup_class, "findStatic", Api::find_handle},
    {lookup_class, "findVirtual", Api::find_handle},
    {lookup_class, "findSpecial", Api::find_handle},
    {lookup_class, "findConstructor", Api::find_handle},
    {lookup_class, "unreflect", Api::same_member},
    {lookup_class, "unreflectConstructor", Api::same_member},
    {"java/util/ServiceLoader", "load", Api::load_services},
};

/// The first operand of a kind. Overloads differ in where they take it.
const Constant* operand_of(std::span<const Constant> operands, Kind kind) {
    const auto found = std::ranges::find(operands, kind, &Constant::kind);
    return found == operands.end() ? nullptr : &*found;
}

Constant type_named(const Constant* name) {
    if (name == nullptr || name->text.empty() || name->text.find_first_of("/[;") != std::string::npos) return {};
    return {.kind = Kind::type, .text = 'L' + replaced(name->text, '.', '/') + ';'};
}

/// `(I[J)`, from classes and arrays of classes.
std::optional<std::string> parameter_list(std::span<const Constant> operands) {
    std::string list = "(";
    for (const Constant& operand : operands) {
        if (operand.kind != Kind::type && operand.kind != Kind::types && operand.kind != Kind::null)
            return std::nullopt;
        list += operand.text;
        for (const std::string& part : operand.parts) {
            if (part.empty()) return std::nullopt;
            list += part;
        }
    }
    return list + ')';
}

Constant member(std::string owner, std::string name, std::string descriptor, MemberBinding binding) {
    try {
        classfile::parameter_slots(descriptor);
    } catch (const FormatError&) {
        return {};  // `void` as a parameter, for one.
    }
    if (owner.empty()) return {};
    return {Kind::member, binding, {}, {std::move(owner), std::move(name), std::move(descriptor)}};
}

/// `getMethod` is not told the result type, so that comes from the class.
Constant reflected_method(const program::Program& program, const std::string& owner, const std::string& name,
                          const std::string& parameters) {
    const program::Class* type = program.find(owner);
    if (type == nullptr) return member(owner, name, parameters + 'V', bound_by_receiver);
    const program::Lineage& lineage = program.lineage(*type);
    for (const auto* supertypes : {&lineage.classes, &lineage.interfaces}) {
        for (const program::Class* supertype : *supertypes) {
            for (const program::Method& method : supertype->methods()) {
                if (method.name() != name || !method.descriptor().starts_with(parameters) ||
                    method.access().is_bridge())
                    continue;
                return member(owner, name, std::string(method.descriptor()),
                              method.is_virtual() ? bound_by_receiver : bound_exactly);
            }
        }
    }
    return {};
}

Constant found_handle(std::string_view finder, std::span<const Constant> operands) {
    const bool constructor = finder == "findConstructor";
    if (operands.size() < (constructor ? 3 : 4)) return {};
    const Constant& type = operands[constructor ? 2 : 3];
    if (type.kind != Kind::method_type || (!constructor && operands[2].kind != Kind::text)) return {};
    return member(class_named_by(operands[1]), constructor ? "<init>" : operands[2].text, type.text,
                  finder == "findVirtual" ? bound_by_receiver : bound_exactly);
}

}  // namespace

Api api_of(const classfile::MemberRef& method) {
    const auto* found = std::ranges::find_if(api_methods, [&](const ApiMethod& candidate) {
        return candidate.name == method.name && candidate.owner == method.owner;
    });
    return found == std::end(api_methods) ? Api::none : found->api;
}

bool is_reflective(const classfile::MemberRef& method) {
    const Api api = api_of(method);
    return api != Api::none && api != Api::load_class && api != Api::method_type && api != Api::same_member;
}

Constant evaluate_api(const program::Program& program, const classfile::MemberRef& method,
                      std::span<const Constant> operands) {
    const Api api = api_of(method);
    if (api == Api::none || operands.empty()) return {};
    if (operand_of(operands, Kind::unset) != nullptr) return {Kind::unset};
    switch (api) {
        case Api::for_name:
        case Api::load_class: return type_named(operand_of(operands, Kind::text));
        case Api::get_method: {
            const auto parameters = operands.size() == 3 ? parameter_list(operands.last(1)) : std::nullopt;
            if (!parameters || operands[1].kind != Kind::text) return {};
            return reflected_method(program, class_named_by(operands[0]), operands[1].text, *parameters);
        }
        case Api::get_constructor: {
            const auto parameters = parameter_list(operands.subspan(1));
            return parameters ? member(class_named_by(operands[0]), "<init>", *parameters + 'V', bound_exactly)
                              : Constant();
        }
        case Api::method_type: {
            const auto parameters = parameter_list(operands.subspan(1));
            if (!parameters || operands[0].kind != Kind::type) return {};
            return {.kind = Kind::method_type, .text = *parameters + operands[0].text};
        }
        case Api::find_handle: return found_handle(method.name, operands);
        case Api::same_member: return method.owner == lookup_class ? operands.back() : operands.front();
        default: return {};
    }
}

Constant primitive_class(const classfile::MemberRef& field) {
    constexpr std::array<std::string_view, 9> boxes{"Boolean", "Byte",  "Character", "Short", "Integer",
                                                    "Long",    "Float", "Double",    "Void"};
    const auto* box = std::ranges::find(boxes, after_last(field.owner, '/'));
    if (field.name != "TYPE" || before_last(field.owner, '/') != "java/lang" || box == boxes.end()) return {};
    return {.kind = Kind::type, .text = std::string(1, "ZBCSIJFDV"[box - boxes.begin()])};
}

std::string class_named_by(const Constant& value) {
    if (value.kind != Kind::type || !value.text.starts_with('L')) return {};
    return value.text.substr(1, value.text.size() - 2);
}

}  // namespace fika::callgraph
