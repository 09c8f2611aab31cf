#include "throw_paths.hpp"

#include <algorithm>

#include "fika/model/frameworks/annotations.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// What a look at one method adds.
struct ThrowStep {
    std::vector<program::CodeLocation> unseen;
    std::vector<const program::Method*> callees;  ///< Each may have ended in an exception.
};

bool means_expectation(std::string_view name) { return means(name, frameworks::Meaning::expects_exception); }

/// As with JUnit 4's `@Test(expected = …)`.
bool is_marked_to_throw(const program::Method& test) {
    const frameworks::Annotations annotations = frameworks::annotations_of(test.owner->file(), test.info->attributes);
    return !has_any(annotations, frameworks::Meaning::disables_test) &&
           std::ranges::any_of(annotations, [](const frameworks::Annotation& one) {
               return std::ranges::any_of(one.values, means_expectation, &frameworks::Annotation::Value::element);
           });
}

/// Finds where an exception may have arisen in one method.
class ThrowFinder {
public:
    using Index = dataflow::Index;
    using Trace = coverage::Trace;

    ThrowFinder(const program::Method& method, coverage::MethodTrace trace, const callgraph::CallGraph& graph,
                const coverage::Coverage& coverage)
        : method_(method),
          view_(graph.program().from(*method.owner)),
          graph_(graph),
          coverage_(coverage),
          trace_(std::move(trace)),
          body_(method.owner->file(), *method.info),
          unseen_(find_unseen_code(body_, trace_)),
          may_throw_(body_.size()) {}

    /// For a method that may have ended in an exception.
    ThrowStep anywhere() && {
        may_throw_.flip();
        return collect();
    }

    ThrowStep by_own_signs() && {
        for (Index index = 0; index < body_.size() && !unseen_.entered.empty(); ++index)
            may_throw_[index] = std::ranges::count(unseen_.entered, unseen_.start[index]) > 0;
        for (const dataflow::TryRange& range : body_.try_ranges()) {
            if (has_caught(range)) std::fill(may_throw_.begin() + range.start, may_throw_.begin() + range.end, true);
        }
        if (method_.owner->is_test()) add_expectations();
        return collect();
    }

private:
    [[nodiscard]] Trace at(Index index) const { return trace_[body_[index].offset]; }
    [[nodiscard]] bool may_have_run(Index index) const {
        return at(index) == Trace::proven || at(index) == Trace::unknown;
    }
    [[nodiscard]] bool is_unseen(Index index) const { return unseen_.start[index] != coverage::UnseenCode::none; }

    /// A `catch` may have run if its test was not measured, or a report shows its line as partly covered.
    [[nodiscard]] bool has_caught(const dataflow::TryRange& range) const {
        return at(range.handler) == Trace::proven || (at(range.handler) == Trace::unknown && !range.catches_any());
    }

    void add_expectations() {
        bool passes_code = false;
        for (Index index = 0; index < body_.size(); ++index) {
            if (!is_method_call(body_[index].opcode) || !may_have_run(index)) continue;
            const classfile::MemberRef callee = body_.member(index);
            passes_code |= means_expectation(callee.name);
            if (callee.name.starts_with("expect") && means_expectation(callee.owner))
                may_throw_.assign(body_.size(), true);
        }
        for (Index index = 0; index < body_.size(); ++index) {
            if (!may_have_run(index)) continue;
            for (const program::Method* code : code_made_at(index)) {
                // Whatever it was passed to, a lambda that never got to a probe may have been meant to throw.
                const bool never_ended =
                    body_.is(index, classfile::Opcode::invokedynamic) && left_no_trace(coverage_.ran(*code));
                if (passes_code || never_ended) step_.callees.push_back(code);
            }
        }
    }

    /// The bodies of the lambda, method reference or local class that the instruction makes.
    [[nodiscard]] std::vector<const program::Method*> code_made_at(Index index) const {
        const std::optional<callgraph::Reference> reference = callgraph::reference_of(body_.file(), body_[index]);
        if (!reference) return {};
        if (reference->means == callgraph::Means::handle) return targets_of(*reference);
        // Kotlin keeps a lambda that captures nothing in a static field of its own class.
        const bool is_singleton = reference->operation == callgraph::Operation::static_field;
        if (!is_singleton && reference->operation != callgraph::Operation::instantiate) return {};
        const std::string_view name =
            is_singleton ? body_.member(index).owner : body_.file().pool.class_name(reference->pool_index);
        const program::Class* type = name.starts_with(body_.file().name) ? view_.find(name) : nullptr;
        std::vector<const program::Method*> methods;
        if (type == nullptr || type->file().enclosing_method.owner.empty()) return methods;
        for (const program::Method& method : type->methods()) methods.push_back(&method);
        return methods;
    }

    /// The methods of the project and its tests that it can lead to.
    [[nodiscard]] std::vector<const program::Method*> targets_of(const callgraph::Reference& reference) const {
        if (reference.operation == callgraph::Operation::instantiate) return {};
        const classfile::MemberRef ref = body_.file().pool.member(reference.pool_index);
        const program::Origin origin = view_.provenance(ref.owner).origin;
        const program::Class* named =
            origin == program::Origin::project || origin == program::Origin::test ? view_.find(ref.owner) : nullptr;
        std::vector<const program::Method*> targets;
        if (named != nullptr) {
            if (named != method_.owner && reference.operation != callgraph::Operation::virtual_call &&
                coverage_.ran(*named) != coverage::Ran::yes)
                targets.push_back(named->class_initialiser());
            if (reference.operation != callgraph::Operation::static_field)
                targets.push_back(resolve_method(view_, ref).member);
        }
        if (reference.operation == callgraph::Operation::virtual_call && ref.owner != "java/lang/Object") {
            for (const program::Class* type : graph_.subtypes().below(ref.owner))
                targets.push_back(select_method(graph_.program().from(*type), *type, {ref.name, ref.descriptor}));
        }
        std::erase_if(targets, [](const program::Method* one) { return one == nullptr || !one->owner->module(); });
        return targets;
    }

    ThrowStep collect() {
        std::vector<bool> is_before_throw(body_.size());
        for (Index index = 0; index < body_.size(); ++index) {
            if (!may_throw_[index] || (!is_unseen(index) && !may_have_run(index))) continue;
            if (const auto reference = callgraph::reference_of(body_.file(), body_[index]))
                std::ranges::copy(targets_of(*reference), std::back_inserter(step_.callees));
            if (!is_unseen(index) || !method_.id) continue;
            for (Index before = index; before != coverage::UnseenCode::none && !is_before_throw[before];
                 before = unseen_.previous[before]) {
                is_before_throw[before] = true;
                step_.unseen.push_back({method_.id, body_[before].offset});
            }
        }
        return std::move(step_);
    }

    const program::Method& method_;
    const program::Program& view_;
    const callgraph::CallGraph& graph_;
    const coverage::Coverage& coverage_;
    const coverage::MethodTrace trace_;
    const dataflow::Body body_;
    const coverage::UnseenCode unseen_;
    std::vector<bool> may_throw_;
    ThrowStep step_;
};

ThrowStep find_signs_of_throws(const program::Class& type, const callgraph::CallGraph& graph,
                               const coverage::Coverage& coverage) {
    ThrowStep all;
    for (const program::Method& method : type.methods()) {
        if (method.code().bytecode.empty()) continue;
        if (type.is_test() && is_marked_to_throw(method)) all.callees.push_back(&method);
        coverage::MethodTrace trace = coverage.trace(method);
        if (trace.at.empty() && trace.is_measured) continue;
        const bool has_no_sign = trace.shows_probes && method.code().handler_table.empty() &&
                                 std::ranges::count(trace.at, coverage::Trace::begun) == 0;
        if (has_no_sign && !type.is_test()) continue;
        const ThrowStep step = ThrowFinder(method, std::move(trace), graph, coverage).by_own_signs();
        all.unseen.insert(all.unseen.end(), step.unseen.begin(), step.unseen.end());
        all.callees.insert(all.callees.end(), step.callees.begin(), step.callees.end());
    }
    return all;
}

}  // namespace

std::set<program::CodeLocation> find_code_before_throws(std::span<const program::Class* const> tests,
                                                        const callgraph::CallGraph& graph,
                                                        const coverage::Coverage& coverage, const Workers& workers) {
    std::vector<const program::Class*> classes(tests.begin(), tests.end());
    std::ranges::copy_if(graph.program().classes(), std::back_inserter(classes),
                         [](const program::Class* type) { return !type->is_test(); });
    const HashSet<const program::Class*> readable(classes.begin(), classes.end());
    std::vector<ThrowStep> steps = workers.map(
        classes.size(), [&](std::size_t at) { return find_signs_of_throws(*classes[at], graph, coverage); });

    std::set<program::CodeLocation> unseen;
    HashSet<const program::Method*> followed;
    while (!steps.empty()) {
        std::vector<const program::Method*> next;
        for (const ThrowStep& step : steps) {
            unseen.insert(step.unseen.begin(), step.unseen.end());
            std::ranges::copy_if(step.callees, std::back_inserter(next), [&](const program::Method* callee) {
                return readable.contains(callee->owner) && followed.insert(callee).second;
            });
        }
        steps = workers.map(next.size(), [&](std::size_t at) {
            return ThrowFinder(*next[at], coverage.trace(*next[at]), graph, coverage).anywhere();
        });
    }
    return unseen;
}

}  // namespace fika::reach
