#include "graph.hpp"

#include "class_facts.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "words.hpp"

namespace fika::select {

using classfile::Opcode;
using program::Class;
using program::Method;

Graph::Graph(const callgraph::CallGraph& calls, const ClassNames& classes)
    : calls_(calls),
      classes_(classes),
      program_(calls.program()),
      class_count_(program_.classes().size()),
      first_group_(2 * class_count_ + program_.method_count()),
      first_other_(first_group_ + calls.group_count()),
      kinds_(program_.method_count(), MethodKind::ordinary),
      names_(class_count_) {}

Node Graph::add(Entity entity) {
    others_.push_back(std::move(entity));
    return Node(size() - 1);
}

void Graph::link(Node from, Node to, Via via) {
    link(from, to, via, Level::classes);
    link(from, to, via, Level::methods);
}

void Graph::link(Node from, Node to, Via via, Level only) {
    const Link link{at(only, from), at(only, to), via};
    if (link.from != link.to) (only == Level::classes ? class_links_ : method_links_).push_back(link);
}

void Graph::seal() {
    const auto by_end = [&](const std::vector<Link>& links) {
        return Adjacency<Node, Arc>(size(), [&](const auto& add) {
            for (const Link& link : links) add(link.to, Arc{link.from, link.via});
        });
    };
    class_dependents_ = by_end(class_links_);
    method_dependents_ = by_end(method_links_);
}

Code Graph::code_of(Node node) const {
    if (node.index() < 2 * class_count_) return {program_.classes()[node.index() % class_count_]};
    if (node.index() >= first_group_) return {};
    return Code::of(program_[program::MethodId(node.index() - 2 * class_count_)]);
}

Entity Graph::entity(Node node) const {
    return node.index() >= first_other_ ? others_[node.index() - first_other_] : Entity{code_of(node)};
}

Node Graph::at(Level level, Node node) const {
    const bool is_merged = level == Level::classes && node.index() >= class_count_ && node.index() < first_group_;
    return is_merged ? type(*code_of(node).type) : node;
}

void Graph::for_each_dependent(Level level, Node node, const Visit& visit) const {
    for (const Arc& arc : (level == Level::classes ? class_dependents_ : method_dependents_)[node])
        visit(arc.node, arc.via);
    if (level == Level::classes || node.index() >= first_other_) return;
    if (node.index() >= first_group_)
        return visit_callers(calls_.callers(callgraph::GroupId(node.index() - first_group_)), visit);

    const Code code = code_of(node);
    if (code.method != nullptr) return visit_users(*code.method, visit);
    if (node == type(*code.type)) {
        for (const Method& own : code.type->methods()) visit(method(own.id), Via::use);
        visit(members(*code.type), Via::use);
    }
    visit_namers(*code.type, node, visit);
}

void Graph::visit_callers(std::span<const callgraph::Edge> edges, const Visit& visit) const {
    for (const callgraph::Edge& edge : edges) {
        // A call of `toString` or `run` could select any class. The object's maker is known, and depends on it already.
        if (edge.kind == callgraph::EdgeKind::dispatch) {
            const Method& holder = program_[edge.at.method];
            const classfile::Instruction call = classfile::decode(holder.code().bytecode, edge.at.offset);
            if (program_.find_in_project(holder.owner->file().pool.member(call.pool_index()).owner) == nullptr)
                continue;
        }
        visit(method(edge.caller), edge.kind == callgraph::EdgeKind::callback     ? Via::callback
                                   : edge.kind == callgraph::EdgeKind::reflective ? Via::reflection
                                                                                  : Via::call);
    }
}

void Graph::visit_users(const Method& callee, const Visit& visit) const {
    visit_callers(calls_.callers(callee.id), visit);
    for (const callgraph::GroupId group : calls_.groups_of(callee.id))
        visit(Node(first_group_ + group.index()), Via::call);
    for (const program::MethodId holder : calls_.holders(callee.id)) visit(method(holder), Via::call);
    if (callee.info->is_class_initialiser()) visit(type(*callee.owner), Via::use);
    if (kind_of(callee) != MethodKind::on_request) visit(members(*callee.owner), Via::reflection);
    if (kind_of(callee) != MethodKind::ordinary || !frameworks::is_called_by_annotation(callee)) return;
    for (const Method& own : callee.owner->methods()) {
        if (own.info->is_constructor()) visit(method(own.id), Via::callback);
    }
}

void Graph::visit_namers(const Class& named, Node node, const Visit& visit) const {
    for (const Arc& user : class_dependents_[type(named)]) {
        if (user.via != Via::use) continue;
        const std::vector<Link>& links =
            names_[user.node.index()].get([&] { return names_in(*code_of(user.node).type); });
        for (auto link = std::ranges::lower_bound(links, node, {}, &Link::to); link != links.end() && link->to == node;
             ++link)
            visit(link->from, link->via);
    }
}

std::vector<Graph::Link> Graph::names_in(const Class& user) const {
    const classfile::ClassFile& file = user.file();
    std::vector<Link> links;
    const auto add = [&](Node from, std::string_view name, Via via, bool with_members) {
        if (name.ends_with(';')) name = classfile::Type{name}.class_name();
        // A class gives its own literal, or that of a class around it, to find a logger or a resource.
        const bool is_around = via == Via::reflection && user.name().starts_with(name) &&
                               (name == user.name() || user.name()[name.size()] == '$');
        for (const ClassNames::Named* named : classes_.find(name, user.artifact())) {
            if (named->type == nullptr) continue;
            // The call graph has no calls to a namesake that takes the class's place on another class path.
            const bool needs_members = (with_members && !is_around) || !program_.from(user).sees(*named->type);
            links.push_back({from, needs_members ? members(*named->type) : type(*named->type), via});
        }
    };
    const auto add_annotations = [&](Node from, const classfile::Attributes& attributes) {
        for (const Annotation& annotation : annotations_of(user, attributes)) {
            add(from, annotation.type, Via::use, true);
            for (const Annotation::Value& value : annotation.values) {
                if (value.kind == Annotation::Value::Kind::type) add(from, value.text, Via::reflection, true);
            }
        }
    };

    add_annotations(type(user), file.attributes);
    for (const Class* supertype : lineage_of(program_, user)) {
        add(type(user), supertype->name(), Via::inheritance, false);
        add(members(user), supertype->name(), Via::inheritance, true);
    }
    for (const classfile::FieldInfo& field : file.fields) {
        add_annotations(type(user), field.attributes);
        if (field.access.is_static() || field.access.is_synthetic()) continue;
        for (const std::string_view name : classes_in_signature(user, field)) add(members(user), name, Via::use, true);
    }
    for (const Method& own : user.methods()) {
        const Node from = method(own.id);
        add_annotations(from, own.info->attributes);
        for (const classfile::Handler& handler : own.code().handlers()) {
            if (handler.catch_type != 0) add(from, file.pool.class_name(handler.catch_type), Via::use, false);
        }
        for (const classfile::Instruction& instruction : own.code().instructions()) {
            const Opcode opcode = instruction.opcode;
            const std::uint16_t index = instruction.pool_index();
            if (is_field_access(opcode) || is_method_call(opcode)) {
                add(from, file.pool.member(index).owner, Via::use, false);
            } else if (opcode == Opcode::checkcast || opcode == Opcode:: instanceof) {
                add(from, file.pool.class_name(index), Via::use, false);
            } else if (opcode == Opcode::ldc && file.pool.tag(index) == classfile::Tag::class_) {
                add(from, file.pool.class_name(index), Via::reflection, true);
            }
        }
    }
    std::ranges::stable_sort(links, {}, &Link::to);
    return links;
}

void Dependents::add(std::span<const Node> seeds) {
    std::vector<Node> queue;
    Node current;
    const Graph::Visit reach = [&](Node node, Via via) {
        if (next_[node].node) return;
        next_[node] = {current ? current : node, via};
        queue.push_back(node);
    };
    for (const Node seed : seeds) reach(graph_.at(level_, seed), Via::change);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
    for (std::size_t at = 0; at < queue.size(); ++at) {
        current = queue[at];
        graph_.for_each_dependent(level_, current, reach);
    }
}

Node Dependents::seed_of(Node node) const {
    for (node = graph_.at(level_, node); next_[node].node != node;) node = next_[node].node;
    return node;
}

}  // namespace fika::select
