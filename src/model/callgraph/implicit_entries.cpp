#include "implicit_entries.hpp"

#include <utility>

#include "fika/model/callgraph/rapid_type_analysis.hpp"

namespace fika::callgraph {

void ImplicitEntries::note(const program::Method& method, const Mention& handed_out) {
    if (handed_out.type == method.owner) return;  // A class names itself for its logger or its assertions.
    if (!std::exchange(seen_[handed_out.type].at(handed_out.kind == Mention::Kind::name ? 0 : 1), true))
        mentions_.emplace_back(&method, handed_out);
}

std::vector<const program::Method*> ImplicitEntries::methods_behind(const Mention& mention) const {
    const program::Class& type = *mention.type;
    std::vector<const program::Method*> methods = initialisers_of(program_, type);
    const bool may_be_made = mention.kind == Mention::Kind::name && !type.access().is_abstract();
    const program::Method* constructor = may_be_made ? type.find_method({"<init>", "()V"}) : nullptr;
    if (constructor != nullptr) methods.push_back(constructor);
    if (constructor != nullptr || type.access().is_enum()) {
        for (const program::Method* callback : dependency_callbacks(program_, type)) methods.push_back(callback);
    }
    return methods;
}

std::vector<BlindSpot> ImplicitEntries::unexplored(const DependencyGraph& graph) const {
    std::vector<BlindSpot> spots;
    HashSet<const program::Method*> listed;
    for (const auto& [method, mention] : mentions_) {
        for (const program::Method* target : methods_behind(mention)) {
            if (!graph.find(*target) && listed.insert(target).second)
                spots.push_back({BlindSpot::Kind::jdk_entry, method, mention.offset, target->ref()});
        }
    }
    return spots;
}

}  // namespace fika::callgraph
