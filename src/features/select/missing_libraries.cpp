#include "dependences.hpp"

namespace fika::select {
namespace {

using program::Class;

/// `com/acme` for a class that no known jar has, and otherwise nothing.
std::string_view missing_vendor(const program::Program& view, std::string_view name) {
    if (name.starts_with("java/") || name.starts_with('[') || means(name, Meaning::known_scans) ||
        means(name, Meaning::inert_annotation) || view.provenance(name).origin != program::Origin::missing)
        return {};
    const std::string_view package = before_last(name, '/');
    return package.substr(0, package.find('/', package.find('/') + 1));
}

/// For each missing vendor, a node for the classes that have its annotation or its supertype.
std::map<std::string_view, Node> marked_classes(Dependences& deps) {
    std::map<std::string_view, Node> marked;
    for (const Class* type : deps.program.classes()) {
        if (deps.is_in_test(*type)) continue;
        const program::Program& view = deps.program.from(*type);
        const program::Lineage& lineage = view.lineage(*type);
        std::vector<std::string_view> marks = lineage.missing_interfaces;
        if (!lineage.missing_superclass.empty()) marks.push_back(lineage.missing_superclass);
        for (const Annotation& annotation : annotations_of(*type)) marks.push_back(annotation.type);
        for (const program::Method& method : type->methods()) {
            for (const Annotation& annotation : annotations_of(method)) marks.push_back(annotation.type);
        }
        for (const std::string_view name : marks) {
            const std::string_view vendor = missing_vendor(view, name);
            if (vendor.empty()) continue;
            const auto [set, is_new] = marked.try_emplace(vendor);
            if (is_new) set->second = deps.graph.add({.text = "what " + replaced(vendor, '/', '.') + " may find"});
            deps.graph.link(set->second, deps.graph.members(*type), Via::reflection);
        }
    }
    return marked;
}

}  // namespace

/// The code of a library that is not there cannot be read, so it may find any class that bears its mark.
void link_missing_libraries(Dependences& deps) {
    const auto lacks_jars = [&](const program::Artifact* own) { return !deps.program[own->module].knows_class_path; };
    if (std::ranges::none_of(deps.artifacts, lacks_jars)) return;
    const std::map<std::string_view, Node> marked = marked_classes(deps);
    // A mark that a class has lost is known only by its simple name, so it may be of any library.
    const Node lost = deps.graph.add();
    for (const Change& change : deps.scope.changes) {
        if (change.kind == Change::Kind::type && change.changes_metadata && !change.former_header.empty())
            deps.graph.link(lost, deps.node_of(change), Via::reflection);
    }
    for (const Class* type : deps.program.classes()) {
        const classfile::ConstantPool& pool = type->file().pool;
        for (std::size_t at = 1; at < pool.size(); ++at) {
            const auto index = static_cast<std::uint16_t>(at);
            const classfile::Tag tag = pool.tag(index);
            if (tag != classfile::Tag::method && tag != classfile::Tag::interface_method) continue;
            if (pool.member(index).owner == type->file().super_name) continue;
            const std::string_view vendor = missing_vendor(deps.program.from(*type), pool.member(index).owner);
            if (vendor.empty()) continue;
            deps.graph.link(Graph::type(*type), lost, Via::reflection);
            if (marked.contains(vendor)) deps.graph.link(Graph::type(*type), marked.at(vendor), Via::reflection);
        }
    }
}

}  // namespace fika::select
