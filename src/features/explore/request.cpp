#include "fika/features/explore/request.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/program/module_of.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "literal.hpp"
#include "test_classes.hpp"

namespace fika::explore {
namespace {

using program::CodeLocation;
using program::Method;
using symbolic::Goal;
using symbolic::Query;

constexpr unsigned farthest_caller = 8;

/// `sym`, `con:int=5`, or a type alone.
struct Parameter {
    bool is_concrete = false;
    std::string type;
    std::optional<std::string_view> value;

    explicit Parameter(std::string_view text) {
        if (const std::size_t sign = text.find('='); sign != std::string_view::npos) {
            value = trim(text.substr(sign + 1));
            text = trim(text.substr(0, sign));
        }
        const std::string_view word = trim(text.substr(0, text.find(':')));
        is_concrete = word == "con";
        if (is_concrete || word == "sym") text = contains(text, ":") ? trim(after_last(text, ':')) : std::string_view();
        type = text.ends_with("...") ? std::string(text.substr(0, text.size() - 3)) + "[]" : std::string(text);
        if (value && !is_concrete) throw FormatError("only a `con` argument has a value");
    }
};

/// Whether `given` is the whole of `name`, or its end from a dot on.
bool is_name_of(std::string_view given, std::string_view name) {
    const std::string full = '.' + replaced(replaced(name, '/', '.'), '$', '.');
    return full.ends_with('.' + replaced(given, '$', '.'));
}

bool names_type(const Parameter& parameter, classfile::Type type) {
    std::string name(type.class_name().empty() ? type.primitive_name() : type.class_name());
    for (std::size_t level = type.dimensions(); level > 0; --level) name += "[]";
    return parameter.type.empty() || is_name_of(parameter.type, name);
}

std::string as_request(const program::Program& program, const Method& method) {
    std::string list;
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters) {
        list += fmt::format("{}sym:{}", list.empty() ? "" : "#", symbolic::simple_name(type.descriptor));
    }
    const program::Class& owner = *method.owner;
    const std::string module = has_namesake(program, owner) ? program[owner.module()].name + ':' : "";
    return fmt::format("{}{}.{}({})", module, dotted_name(program, owner.name(), &owner), method.name(), list);
}

std::string listed(const program::Program& program, const std::vector<const Method*>& methods) {
    constexpr std::size_t most_listed_methods = 20;
    std::string text;
    for (std::size_t at = 0; at < std::min(methods.size(), most_listed_methods); ++at)
        text += (at == 0 ? " " : ", ") + as_request(program, *methods[at]);
    return methods.size() > most_listed_methods ? text + ", ..." : text;
}

/// Whether `text` has no prefix `module:`, or that of the class's module. A Gradle project's name has colons too.
bool fits_module(const program::Program& program, const program::Class& type, std::string_view text) {
    return !contains(text, ":") || program[type.module()].name == before_last(text, ':');
}

std::vector<const program::Class*> classes_named(const program::Program& program, std::string_view text) {
    const std::string_view name = after_last(text, ':');
    std::vector<const program::Class*> classes;
    for (const program::Class* type : program.classes()) {
        if (fits_module(program, *type, text) && is_name_of(name, type->name())) classes.push_back(type);
    }
    const auto is_whole_name = [&](const program::Class* type) { return type->name().size() == name.size(); };
    if (std::ranges::any_of(classes, is_whole_name)) std::erase_if(classes, std::not_fn(is_whole_name));
    if (classes.empty()) {
        throw InputError("--method", fmt::format("the project has no class {}", text),
                         "Check the name, or give its jar as an INPUT");
    }
    return classes;
}

std::vector<const Method*> methods_named(const program::Program& program, std::string_view name) {
    const std::string_view owner = before_last(name, '.');
    if (owner.empty())
        throw InputError("--method", fmt::format("`{}` names no class", name),
                         "Write it like 'pkg.Class.method(sym#con=1)'");
    std::vector<const Method*> named;
    std::vector<const Method*> others;
    for (const program::Class* type : classes_named(program, owner)) {
        for (const Method& method : type->methods()) {
            if (method.access().is_synthetic() || method.info->is_class_initialiser()) continue;
            (method.name() == after_last(name, '.') ? named : others).push_back(&method);
        }
    }
    if (named.empty()) {
        throw InputError(
            "--method", fmt::format("{} declares no method {}", owner, after_last(name, '.')),
            "An inherited method goes by the class that declares it. This one has:" + listed(program, others));
    }
    return named;
}

void choose_method(Query& query, const program::Program& program, std::string_view text) {
    const std::size_t open = text.find('(');
    const std::vector<const Method*> named = methods_named(program, trim(text.substr(0, open)));
    std::vector<const Method*> fitting = named;
    std::vector<Parameter> parameters;
    if (open != std::string_view::npos) {
        if (!text.ends_with(')')) throw FormatError("its parenthesis is not closed");
        for (const std::string_view group :
             split_outside_literals(text.substr(open + 1, text.size() - open - 2), '#')) {
            if (group.empty()) throw FormatError("an argument is left out");
            for (const std::string_view each : split_outside_literals(group, ',')) parameters.emplace_back(each);
        }
        std::erase_if(fitting, [&](const Method* method) {
            return !std::ranges::equal(parameters, classfile::parse_method_type(method->descriptor()).parameters,
                                       names_type);
        });
    }
    if (fitting.size() != 1) {
        throw InputError(
            "--method",
            fmt::format("{} fit `{}`", fitting.empty() ? "no method's parameters" : "several methods", text),
            "Name one of:" + listed(program, fitting.empty() ? named : fitting));
    }
    query.method = fitting[0];
    if (query.method->code().bytecode.empty()) {
        throw InputError("--method", fmt::format("`{}` is abstract or native", text), "Name a method that has code");
    }
    const std::vector<classfile::Type> types = classfile::parse_method_type(query.method->descriptor()).parameters;
    const sequence::Types visible(program.from(*query.method->owner));
    query.arguments.assign(parameters.size(), {});
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (parameters[at].value) {
            query.arguments[at] = parse_value(visible, *parameters[at].value, types[at].descriptor);
        } else if (parameters[at].is_concrete) {
            query.arguments[at].add(sequence::default_of(types[at].descriptor));
        }
    }
}

/// Of a line, it takes the last call, or else the first instruction.
void add_instructions_at(std::vector<CodeLocation>& found, const Method& method, std::string_view place, bool is_line) {
    const classfile::LineTable lines = method.line_table();
    std::vector<CodeLocation> all;
    std::optional<CodeLocation> last_call;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        if (std::to_string(is_line ? lines.line_at(instruction.offset).value_or(0) : instruction.offset) != place)
            continue;
        all.push_back({method.id, instruction.offset});
        if (is_method_call(instruction.opcode)) last_call = all.back();
    }
    if (!all.empty()) found.push_back(last_call.value_or(all[0]));
}

std::vector<CodeLocation> instructions_at(const program::Program& program, std::string_view text) {
    const bool is_line = !contains(text, "@");
    const std::string_view qualified = before_last(text, is_line ? ':' : '@');
    const std::string_view holder = after_last(qualified, ':');
    std::string_view place = after_last(text, is_line ? ':' : '@');
    place = place.substr(0, place.find('#'));
    std::vector<CodeLocation> found;
    for (const program::Class* type : program.classes()) {
        if (!fits_module(program, *type, qualified)) continue;
        if (is_line ? !('/' + type->source_path()).ends_with(fmt::format("/{}", holder))
                    : !holder.starts_with(type->name()))
            continue;
        for (const Method& method : type->methods()) {
            if (is_line || holder == fmt::format("{}.{}{}", type->name(), method.name(), method.descriptor())) {
                add_instructions_at(found, method, place, is_line);
            }
        }
    }
    return found;
}

}  // namespace

void set_method(Query& query, const program::Program& program, std::string_view text) {
    try {
        choose_method(query, program, trim(text));
    } catch (const FormatError& error) {
        throw InputError("--method", fmt::format("in `{}`, {}", text, error.what()),
                         R"(Write it like 'pkg.Class.method(sym#con=1#con:String="a")')");
    }
}

std::vector<Query> queries_for(std::span<const std::string> methods, const Query& common,
                               const program::Program& program) {
    std::vector<Query> queries;
    // A test is named after its class and method, whatever their module.
    std::set<std::pair<std::string_view, std::string>> tests;
    for (const std::string& text : methods) {
        set_method(queries.emplace_back(common), program, text);
        const Method& method = *queries.back().method;
        if (!tests.emplace(method.owner->package(), test_class_name(method)).second) {
            throw InputError(
                "--method",
                fmt::format("`{}` is named twice, or its tests would replace those of another method", text),
                "Explore it again with another --output-dir");
        }
    }
    return queries;
}

Goal goal_at(const callgraph::CallGraph& graph, std::string_view text) {
    Goal goal;
    for (const CodeLocation at : instructions_at(graph.program(), text)) goal.waypoints.push_back({at, 0});
    if (goal.waypoints.empty()) {
        throw InputError("--towards", fmt::format("the project has no code at `{}`", text),
                         "Give a line like Order.java:30, or the id of a site in call_sites.json");
    }
    std::set<program::MethodId> seen;
    for (std::size_t next = 0; next < goal.waypoints.size(); ++next) {
        const Goal::Waypoint reached = goal.waypoints[next];
        if (reached.calls_left == farthest_caller || !seen.insert(reached.at.method).second) continue;
        const auto add = [&](std::span<const callgraph::Edge> edges) {
            for (const callgraph::Edge& edge : edges) goal.waypoints.push_back({edge.at, reached.calls_left + 1});
        };
        add(graph.callers(reached.at.method));
        for (const callgraph::GroupId group : graph.groups_of(reached.at.method)) add(graph.callers(group));
        for (const CodeLocation maker : graph.makers(reached.at.method))
            goal.waypoints.push_back({maker, reached.calls_left + 1});
    }
    return goal;
}

}  // namespace fika::explore
