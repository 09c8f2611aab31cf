#include "kotlin_entries.hpp"

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/callgraph/default_arguments.hpp"
#include "fika/model/program/entry_point.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// The method of `type` with these parameters, and the result of `like`.
const program::Method* find_with_parameters(const program::Class* type, std::string_view name,
                                            std::span<const classfile::Type> parameters, const program::Method& like) {
    std::string descriptor = "(";
    for (const classfile::Type parameter : parameters) descriptor += parameter.descriptor;
    descriptor.append(")").append(after_last(like.descriptor(), ')'));
    return type != nullptr ? type->find_method({name, descriptor}) : nullptr;
}

/// It has the function's parameters after any receiver, then a mask for each 32 of them, and a marker.
const program::Method* function_behind_defaults(const program::Program& view, const program::Method& method) {
    const bool is_constructor = method.descriptor().ends_with("ILkotlin/jvm/internal/DefaultConstructorMarker;)V");
    if (!is_constructor && !method.name().ends_with(callgraph::defaults_suffix)) return nullptr;
    const std::string_view name = is_constructor ? method.name() : before_last(method.name(), '$');
    const std::vector<classfile::Type> all = classfile::parse_method_type(method.descriptor()).parameters;
    for (std::size_t added = 2; added < all.size() && all[all.size() - added].descriptor == "I"; ++added) {
        const auto parameters = std::span(all).first(all.size() - added);
        const program::Method* own = find_with_parameters(method.owner, name, parameters, method);
        // An interface's defaults are in `DefaultImpls`, beside a static method for its body.
        const bool is_in_helper = method.owner->name().ends_with("$DefaultImpls");
        if (own != nullptr && !is_in_helper && (is_constructor || own->access().is_static())) return own;
        const program::Class* receiver = view.find_in_project(parameters.front().class_name());
        if (receiver != method.owner && !is_in_helper) continue;
        if (const program::Method* member = find_with_parameters(receiver, name, parameters.subspan(1), method))
            return member;
    }
    return nullptr;
}

}  // namespace

bool is_public_reified(const program::Method& method) {
    return method.access().is_public() && method.access().is_synthetic() &&
           callgraph::is_kotlin(method.owner->file()) && source::is_inline_function(method);
}

const program::Method* entry_point_behind_defaults(const program::Program& program, const program::Method& method) {
    if (!method.access().is_synthetic()) return nullptr;
    const program::Method* function = function_behind_defaults(program.from(*method.owner), method);
    const bool is_public = function != nullptr && (is_public_in_source(*function) || is_public_reified(*function));
    return is_public && is_nameable(program, *function->owner) ? function : nullptr;
}

}  // namespace fika::reach
