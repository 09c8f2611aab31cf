#include "not_in_jdk.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::reach {

void add_gaps_of_classes_not_in_jdk(const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                                    const Context& context) {
    const program::Program& program = graph.program();
    if (!program.has_jdk() || rules.only_mapped) return;
    context.workers.for_each(program.classes().size(), [&](std::size_t at) {
        const program::Class& type = *program.classes()[at];
        const program::Program& view = program.from(type);
        for (const callgraph::Use& use : graph.outward_uses(type.id())) {
            const std::string_view owner = use.symbol->named.owner;
            if (!owner.starts_with("com/sun/") || type.is_test() || rules.ignored.holds(owner)) continue;
            const std::string_view package = before_last(owner, '/');
            if (view.jdk_has_package(package) || !rules.is_jdk(view, owner)) continue;
            context.diagnostics.add(
                {.kind = Gap::Kind::damaged_class,
                 .code = "not-in-jdk",
                 .location = replaced(package, '/', '.'),
                 .cause = "neither the JDK nor the class path has this package; its calls are not in the results",
                 .remedy = "Add its jar with --classpath, or name the JDK that has it with --jdk",
                 .module = program[type.module()].name});
        }
    });
}

}  // namespace fika::reach
