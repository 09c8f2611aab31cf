#include "entry_rule.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/program/entry_point.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::proof {
namespace {

using program::Method;

bool is_reflection_frame(const worker::StackFrame& frame) {
    return frame.type == "java.lang.reflect.Method" || frame.type == "java.lang.reflect.Constructor" ||
           frame.type == "java.lang.invoke.MethodHandle";
}

/// Whether the frame is the site's own, as it is unless something else called the probe.
bool is_at_site(const program::Program& program, const worker::StackFrame& frame, const worker::Site& site) {
    return std::ranges::any_of(site.locations, [&](program::CodeLocation at) {
        const Method& method = program[at.method];
        return replaced(frame.type, '.', '/') == method.owner->name() &&
               (frame.method == method.name() || frame.method.starts_with(worker::relay_prefix));
    });
}

}  // namespace

std::optional<std::string> EntryRule::objection(const worker::SiteCall& call, const worker::Site& site,
                                                const ScenarioClasses& scenario,
                                                std::span<const program::MethodId> entered) const {
    const std::vector<worker::StackFrame>& frames = call.frames;
    if (frames.empty() || !is_at_site(program_, frames.front(), site)) return "something other than the site's code";
    const auto is_entry = [&](const Method* method) { return is_entry_point(program_, *method); };
    const auto ran = [&](const Method* method) { return std::ranges::binary_search(entered, method->id); };

    // Mostly an entry point is on the stack, with no code of the test between it and the site.
    Methods on_stack;
    for (const program::CodeLocation at : site.locations) on_stack.push_back(&program_[at.method]);
    const Method* outermost = on_stack.front();
    bool reflected = false;
    for (const worker::StackFrame& frame : frames) {
        if (scenario.defines(frame.type)) break;
        const Methods methods = candidates(frame);
        if (!methods.empty() && std::ranges::all_of(methods, is_entry)) return std::nullopt;
        for (const Method* method : methods) {
            // A method reference leaves no frame of the test that made it.
            if (!method->access().is_public() && scenario.refers_to(*method)) return name_of(*method);
            on_stack.push_back(outermost = method);
        }
        reflected = methods.empty() && (reflected || is_reflection_frame(frame));
    }

    // Otherwise this is a lambda, a callback or a class initialiser, which an entry point may have left behind.
    const bool initialises = outermost->info->is_class_initialiser();
    if (scenario.reflects() || (reflected && !initialises)) return name_of(*outermost);
    const bool has_own_entry = std::ranges::any_of(outermost->owner->methods(), [&](const Method& method) {
        return !method.info->is_constructor() && is_entry(&method) && ran(&method);
    });
    if (!initialises && takes_callback(scenario, *outermost, has_own_entry)) return name_of(*outermost);
    // Any use of a class runs its initialiser, such as reading the constant on which a method is then called.
    bool by_entry = initialises && has_own_entry;
    for (const Method* method : leading_to(on_stack)) {
        // If the initialiser throws, the method that set it off is never entered.
        const bool was_called = ran(method) || (initialises && scenario.names(*method));
        if (is_entry(method)) by_entry = by_entry || was_called;
        if (!method->access().is_public() && was_called && scenario.names(*method)) return name_of(*method);
    }
    if (by_entry) return std::nullopt;
    return name_of(*outermost);
}

/// Whether the test can get at a lambda or callback by other means than the project's API.
bool EntryRule::takes_callback(const ScenarioClasses& scenario, const Method& callback, bool has_own_entry) const {
    const bool is_lambda = callback.access().is_synthetic();
    const auto may_hold_it = [&](std::string_view name) {
        const program::Class* type = name.empty() ? nullptr : program_.find(name);
        return type != nullptr &&
               (type->access().is_interface() || (!is_lambda && program_.lineage(*callback.owner).includes(*type)));
    };
    const auto makes_it = [&](const Method& method) {
        return method.info->is_constructor() && !is_entry_point(program_, method) && scenario.names(method);
    };
    return std::ranges::any_of(scenario.types_of_hidden_fields(), may_hold_it) ||
           (!is_lambda && !has_own_entry && std::ranges::any_of(callback.owner->methods(), makes_it));
}

/// A frame has no descriptor, so only its line tells overloads apart.
EntryRule::Methods EntryRule::candidates(const worker::StackFrame& frame) const {
    const program::Class* type = program_.find_in_project(replaced(frame.type, '.', '/'));
    Methods methods;
    for (const Method& method : type != nullptr ? type->methods() : std::span<const Method>()) {
        if (method.name() != frame.method || method.code().bytecode.empty()) continue;
        const classfile::LineTable lines = method.line_table();
        const auto holds_line = [&](const classfile::LineTable::Entry& entry) { return entry.line == frame.line; };
        if (frame.line == 0 || std::ranges::any_of(lines.entries(), holds_line)) methods.push_back(&method);
    }
    return methods;
}

/// These methods and all that lie on a path to one, back to the nearest entry points.
EntryRule::Methods EntryRule::leading_to(const Methods& methods) const {
    const callgraph::CallGraph& graph =
        *graph_.get([&] { return std::make_unique<callgraph::CallGraph>(program_, context_); });
    Methods found;
    HashSet<const Method*> seen;
    const auto add = [&](program::MethodId method) {
        if (seen.insert(&program_[method]).second) found.push_back(&program_[method]);
    };
    for (const Method* method : methods) {
        for (const program::MethodId holder : graph.holders(method->id)) add(holder);
    }
    for (std::size_t at = 0; at < found.size(); ++at) {
        const program::MethodId method = found[at]->id;
        if (is_entry_point(program_, program_[method])) continue;
        for (const callgraph::Edge& edge : graph.callers(method)) add(edge.caller);
        for (const callgraph::GroupId group : graph.groups_of(method)) {
            for (const callgraph::Edge& edge : graph.callers(group)) add(edge.caller);
        }
    }
    return found;
}

std::string EntryRule::name_of(const Method& method) const {
    return fmt::format("{}.{}", dotted_name(program_, method.owner->name()), method.name());
}

}  // namespace fika::proof
