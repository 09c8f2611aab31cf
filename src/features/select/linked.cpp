#include <fmt/core.h>

#include "annotations.hpp"
#include "fika/support/base/error.hpp"
#include "wiring.hpp"

namespace fika::select {
namespace {

std::vector<Node> scenarios_named(const Wiring& wiring, std::string_view name) {
    std::vector<Node> nodes;
    for (std::size_t at = 0; at < wiring.suite.scenarios.size(); ++at) {
        const Scenario& scenario = wiring.suite.scenarios[at];
        if (name == scenario.id() || name == scenario.resource || name == scenario.path)
            nodes.push_back(wiring.scenario_nodes[at]);
    }
    return nodes;
}

std::vector<Node> members_named(const Wiring& wiring, const program::Class& type, std::string_view name) {
    std::vector<Node> nodes;
    for (const program::Class* owner : lineage_of(wiring.program, type)) {
        if (!owner->in_project()) continue;
        for (const program::Method& method : owner->methods()) {
            if (method.name() == name) nodes.push_back(wiring.graph.method(method.id));
        }
        if (std::ranges::count(owner->file().fields, name, &classfile::FieldInfo::name) > 0)
            nodes.push_back(Graph::type(*owner));
    }
    return nodes;
}

std::vector<Node> required_nodes(const Wiring& wiring, const Links::Link& link, const std::string& name,
                                 bool as_dependent) {
    std::vector<Node> nodes = nodes_named(wiring, name, as_dependent);
    if (!nodes.empty()) return nodes;
    throw InputError(link.location, fmt::format("the project has no \"{}\"", name),
                     "Write a class as com.example.Foo, a member as com.example.Foo#bar, and a scenario as "
                     "features/foo.feature:12; or remove the link");
}

}  // namespace

std::vector<Node> nodes_named(const Wiring& wiring, std::string_view name, bool as_dependent) {
    if (contains(name, ".feature")) return scenarios_named(wiring, name);
    const std::string_view class_name = name.substr(0, name.find('#'));
    const ClassNames::Named* named = wiring.names.find(class_name);
    if (named == nullptr || named->name.size() != class_name.size()) return {};
    if (named->type == nullptr) return {wiring.node_of(*named)};
    if (class_name != name) return members_named(wiring, *named->type, name.substr(class_name.size() + 1));
    if (as_dependent) return {Graph::type(*named->type)};
    std::vector<Node> nodes{wiring.node_of(*named)};
    for (const program::Method& method : named->type->methods()) nodes.push_back(wiring.graph.method(method.id));
    return nodes;
}

void wire_links(Wiring& wiring, const Links& links) {
    for (const Links::Link& link : links.links) {
        std::vector<Node> ends;
        for (const std::string& name : link.to) {
            for (const Node node : required_nodes(wiring, link, name, false)) ends.push_back(node);
        }
        for (const Change& change : wiring.scope.changes) {
            if (!matches_path(link.files, change.path)) continue;
            ends.push_back(wiring.node_of(change));
            if (change.role != Role::build) wiring.claimed.insert(&change);
        }
        for (const Node from : required_nodes(wiring, link, link.from, true)) {
            for (const Node to : ends) wiring.graph.link(from, to, Via::link);
        }
    }
}

}  // namespace fika::select
