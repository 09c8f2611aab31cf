#include "thrown_calls.hpp"

#include <algorithm>
#include <map>

#include "fika/model/program/resolution.hpp"
#include "fika/model/program/test_classes.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "throw_paths.hpp"

namespace fika::reach {
namespace {

/// A copy of an uncovered site that can have begun without a probe showing it.
struct UnseenCall {
    Site* site;
    program::CodeLocation at;
    std::vector<classfile::Offset> stretch;  ///< The instruction, and those before it under the same probe.
    const program::Method* target;           ///< Null if it is not at hand.
};

const program::Method* target_method_of(const Site& site, const program::Program& view) {
    return site.kind == SiteKind::static_field ? nullptr : resolve_method(view, site.target).member;
}

/// Whether the probes of the only method that it can call show that nothing did.
bool never_arrived(const Site& site, const program::Method* target, const coverage::Coverage& coverage) {
    if (target == nullptr || site.deferred) return false;
    const bool is_exact = !target->is_virtual() || target->access().is_final() || target->owner->access().is_final();
    return is_exact && coverage.ran(*target) == coverage::Ran::no;
}

std::vector<UnseenCall> find_unseen_calls(Site& site, const program::Program& program,
                                          const coverage::Coverage& coverage) {
    std::vector<UnseenCall> calls;
    // A tool that marks the start of each line misses no call that threw.
    const bool is_sure = site.coverage.reason == "mocked" || site.coverage.reason == "not-entered";
    if (site.coverage.verdict != coverage::Verdict::uncovered || is_sure) return calls;
    for (const program::CodeLocation& at : site.locations()) {
        const program::Method& method = program[at.method];
        const dataflow::Body body(method.owner->file(), *method.info);
        const coverage::UnseenCode unseen = find_unseen_code(body, coverage.trace(method));
        dataflow::Index index = body.index_of(at.offset);
        if (unseen.start[index] == coverage::UnseenCode::none) continue;
        UnseenCall call{&site, at, {}, target_method_of(site, program.from(*method.owner))};
        if (never_arrived(site, call.target, coverage)) continue;
        for (; index != coverage::UnseenCode::none; index = unseen.previous[index])
            call.stretch.push_back(body[index].offset);
        calls.push_back(std::move(call));
    }
    return calls;
}

/// The tests that ran, or all of them if the data does not have the tests.
std::vector<const program::Class*> tests_that_may_have_run(const program::Program& program,
                                                           std::span<const std::string_view> ran,
                                                           const Context& context) {
    std::vector<program::TestClassName> names = list_test_classes(program, context.limits);
    std::set<std::string_view> outer_names;
    const auto outer_of = [](std::string_view name) { return name.substr(0, name.find('$')); };
    for (const program::TestClassName& test : names) {
        if (std::ranges::binary_search(ran, test.name)) outer_names.insert(outer_of(test.name));
    }
    if (!outer_names.empty())
        std::erase_if(names, [&](const auto& test) { return !outer_names.contains(outer_of(test.name)); });
    std::vector<const program::Class*> tests =
        context.workers.map(names.size(), [&](std::size_t at) -> const program::Class* {
            const program::Class* type = names[at].load(program);
            try {
                if (type != nullptr) check_methods(type->file());
                return type;
            } catch (const FormatError&) {
                return nullptr;
            }
        });
    std::erase(tests, nullptr);
    return tests;
}

/// Finds another reason than an unseen call why a method of a library ran.
class OtherCallers {
public:
    OtherCallers(const Sites& sites, std::span<const program::Class* const> tests,
                 std::span<const std::string_view> ran, const program::Program& program,
                 const coverage::Coverage& coverage)
        : tests_(tests), ran_(ran), program_(program), coverage_(coverage) {
        for (const Site& site : sites) {
            if (site.coverage.verdict != coverage::Verdict::uncovered)
                called_.insert({site.target.name, site.target.descriptor});
            if (site.is_covered()) covered_.insert(site.target);
        }
    }

    /// Any site, test or class of the same jar that calls a method of that name and descriptor will do.
    [[nodiscard]] bool explain(const program::Method& target, const program::Class& user) const {
        const auto calls_it = [&](const program::Class* type) { return type != nullptr && calls(*type, target); };
        if (covered_.contains(target.ref()) || (target.is_virtual() && called_.contains(target.selector())) ||
            calls_it(target.owner) || std::ranges::any_of(tests_, calls_it))
            return true;
        const program::Program& view = program_.from(user);
        return std::ranges::any_of(ran_, [&](std::string_view name) {
            const program::Provenance place = view.provenance(name);
            return (place.artifact == target.owner->artifact() || place.origin == program::Origin::project) &&
                   calls_it(view.find(name));
        });
    }

private:
    [[nodiscard]] bool calls(const program::Class& type, const program::Method& target) const {
        const std::string_view bytes = type.file().bytes.view();
        if (!contains(bytes, target.descriptor()) || !contains(bytes, target.name())) return false;
        for (const program::Method& method : type.methods()) {
            const coverage::MethodTrace trace = coverage_.trace(method);
            if (trace.at.empty()) continue;
            for (const classfile::Instruction& instruction : method.code().instructions()) {
                const auto reference = trace[instruction.offset] == coverage::Trace::proven
                                           ? callgraph::reference_of(type.file(), instruction)
                                           : std::nullopt;
                if (!reference || reference->operation > callgraph::Operation::virtual_call) continue;
                const classfile::MemberRef ref = type.file().pool.member(reference->pool_index);
                if (ref.name == target.name() && ref.descriptor == target.descriptor() &&
                    (ref.name != "<init>" || ref.owner == target.owner->name()))
                    return true;
            }
        }
        return false;
    }

    std::span<const program::Class* const> tests_;
    std::span<const std::string_view> ran_;
    const program::Program& program_;
    const coverage::Coverage& coverage_;
    std::set<program::Selector> called_;
    std::set<classfile::MemberRef> covered_;  ///< Also by the sites of modules that the user does not see.
};

/// The instructions before each call whose target ran with nothing else to explain that.
std::vector<program::CodeLocation> find_code_before_arrivals(std::span<const UnseenCall> calls,
                                                             const OtherCallers& others,
                                                             const program::Program& program,
                                                             const coverage::Coverage& coverage,
                                                             const Workers& workers) {
    std::map<const program::Method*, std::vector<const UnseenCall*>> by_target;
    for (const UnseenCall& call : calls) {
        if (call.target != nullptr && coverage.ran(*call.target) == coverage::Ran::yes)
            by_target[call.target].push_back(&call);
    }
    const std::vector<std::pair<const program::Method*, std::vector<const UnseenCall*>>> targets(by_target.begin(),
                                                                                                 by_target.end());
    const auto found = workers.map(targets.size(), [&](std::size_t at) {
        const auto& [target, its_calls] = targets[at];
        std::vector<program::CodeLocation> code;
        if (others.explain(*target, *program[its_calls.front()->at.method].owner)) return code;
        for (const UnseenCall* call : its_calls) {
            for (const classfile::Offset offset : call->stretch) code.push_back({call->at.method, offset});
        }
        return code;
    });
    std::vector<program::CodeLocation> all;
    for (const auto& code : found) all.insert(all.end(), code.begin(), code.end());
    return all;
}

}  // namespace

void doubt_calls_that_threw(Sites& sites, const callgraph::CallGraph& graph, const coverage::Coverage& coverage,
                            const Context& context) {
    const program::Program& program = graph.program();
    std::vector<UnseenCall> calls;
    for (auto& found : context.workers.map(
             sites.size(), [&](std::size_t at) { return find_unseen_calls(sites[SiteId(at)], program, coverage); }))
        std::ranges::move(found, std::back_inserter(calls));
    if (calls.empty()) return;

    const std::vector<std::string_view> ran = coverage.classes_that_ran();
    const std::vector<const program::Class*> tests = tests_that_may_have_run(program, ran, context);
    std::set<program::CodeLocation> doubted = find_code_before_throws(tests, graph, coverage, context.workers);
    const OtherCallers others(sites, tests, ran, program, coverage);
    for (const program::CodeLocation& at : find_code_before_arrivals(calls, others, program, coverage, context.workers))
        doubted.insert(at);
    for (const UnseenCall& call : calls) {
        if (doubted.contains(call.at)) call.site->coverage = {coverage::Verdict::unknown, "may-have-thrown"};
    }
}

}  // namespace fika::reach
