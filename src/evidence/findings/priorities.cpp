#include "fika/evidence/findings/priorities.hpp"

#include <algorithm>
#include <tuple>

#include "fika/input/classfile/instruction.hpp"
#include "fika/model/frameworks/names.hpp"

namespace fika::findings {
namespace {

bool is_minor(const program::Program& program, const reach::Site& site) {
    const program::Method& caller = program[site.caller()];
    return means(site.target.owner, frameworks::Meaning::logger) ||
           means(site.target.owner, frameworks::Meaning::log_factory) ||
           (caller.access().is_static() && caller.selector() == program::Selector{"main", "([Ljava/lang/String;)V"});
}

bool is_made_for_effect(const program::Program& program, const reach::Site& site) {
    if (site.kind != reach::SiteKind::call) return false;
    if (site.target.descriptor.ends_with(")V")) return true;
    const std::string_view code = program[site.at().method].code().bytecode;
    const classfile::Offset next = classfile::decode(code, site.at().offset).next;
    return next < code.size() &&
           is_between(classfile::decode(code, next).opcode, classfile::Opcode::pop, classfile::Opcode::pop2);
}

Gain gain_of(const Findings& findings, reach::SiteId id, const std::vector<bool>& is_untested) {
    const reach::Site& site = findings.sites[id];
    if (is_minor(findings.program, site)) return Gain::minor;
    if (site.coverage.verdict == coverage::Verdict::unknown) return Gain::unknown;
    if (is_untested[findings.attribution.usage(id).dependency.index()]) return Gain::untested_library;
    if (site.coverage.reason != "mocked") return Gain::uncovered;
    return is_made_for_effect(findings.program, site) ? Gain::mocked_effect : Gain::mocked;
}

program::MethodId nearest_entry_point(const Findings& findings, const reach::Site& site) {
    if (site.copies.back().caller != site.caller()) {
        const std::vector<reach::Step> path = findings.shortest_path(site);
        return path.empty() ? program::MethodId() : path.front().method;
    }
    const auto entry_points = findings.routes.entry_points(site.caller());
    return entry_points.empty() ? program::MethodId() : entry_points.front();
}

std::vector<Priority> group_by_method(const Findings& findings, const std::vector<bool>& is_untested) {
    std::vector<std::tuple<program::MethodId, Gain, classfile::Line, reach::SiteId>> calls;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        const reach::SiteId id(at);
        const reach::Site& site = findings.sites[id];
        if (!site.is_covered())
            calls.emplace_back(site.caller(), gain_of(findings, id, is_untested), site.line.value_or(0), id);
    }
    std::sort(calls.begin(), calls.end());
    std::vector<Priority> methods;
    for (const auto& [method, gain, line, id] : calls) {
        if (methods.empty() || methods.back().method != method)
            methods.push_back({method, nearest_entry_point(findings, findings.sites[id]), gain, {}});
        methods.back().sites.push_back(id);
    }
    return methods;
}

struct Behind {
    std::size_t calls = 0;
    Gain best = Gain::minor;
};

}  // namespace

std::vector<Priority> prioritise(const Findings& findings, const std::vector<bool>& is_untested) {
    std::vector<Priority> methods = group_by_method(findings, is_untested);
    const auto class_of = [&](const Priority& one) { return findings.program[one.method].owner->id(); };
    const auto start_of = [](const Priority& one) { return one.entry_point ? one.entry_point : one.method; };
    IdVector<program::MethodId, Behind> behind(findings.program.method_count());
    IdVector<program::ClassId, std::size_t> of_class(findings.program.classes().size());
    for (const Priority& one : methods) {
        Behind& start = behind[start_of(one)];
        start = {start.calls + one.sites.size(), std::min(start.best, one.gain)};
        of_class[class_of(one)] += one.sites.size();
    }
    for (Priority& one : methods) one.calls_behind = behind[start_of(one)].calls;

    // Among equals, the methods of one class stay together, since one test class would serve them all.
    std::ranges::sort(methods, {}, [&](const Priority& one) {
        return std::tuple(std::min(one.gain, behind[one.method].best), !one.entry_point, SIZE_MAX - one.calls_behind,
                          SIZE_MAX - of_class[class_of(one)], class_of(one), SIZE_MAX - one.sites.size(),
                          findings.sites[one.sites.front()].line, one.method);
    });
    return methods;
}

}  // namespace fika::findings
