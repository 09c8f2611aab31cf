#include "moves.hpp"

#include <algorithm>
#include <set>

#include "code_digest.hpp"

namespace fika::findings {
namespace {

/// A caller as fingerprints name it, and the name of its module.
using CallerKey = std::pair<std::string, std::string>;

struct PresentCaller {
    std::set<program::MethodId> methods;  ///< With the lambdas that hold its sites. Constructors are one caller.
    std::string qualifier;                ///< The `module` of its fingerprints.
    std::string verdicts;                 ///< `+` for each tested site, and `-` for each other.
};

std::map<CallerKey, PresentCaller> present_callers(const Findings& findings, const Fingerprints& fingerprints) {
    std::map<CallerKey, PresentCaller> callers;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        const reach::SiteId id(at);
        const reach::Site& site = findings.sites[id];
        PresentCaller& caller = callers[{fingerprints[id].caller, findings.module(id).name}];
        caller.methods.insert({site.caller(), site.at().method});
        caller.qualifier = fingerprints[id].module;
        caller.verdicts += site.is_covered() ? '+' : '-';
    }
    return callers;
}

bool has_untested_call(const PresentCaller& caller) { return caller.verdicts.find('-') != std::string::npos; }

/// A method of a module that is not analysed may well be where it was.
bool is_in_sight(const program::Program& program, const KnownMethod& method) {
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        if (program[program::ModuleId(at)].name == method.module) return true;
    }
    return method.module.empty();
}

std::vector<Fingerprint> entries_of(const Baseline& baseline, const std::string& caller) {
    std::vector<Fingerprint> entries;
    for (auto entry = baseline.counts.lower_bound({caller, {}, {}});
         entry != baseline.counts.end() && entry->first.caller == caller; ++entry)
        entries.push_back(entry->first);
    return entries;
}

/// False if no entry is left to move.
bool move_entries(Baseline& baseline, const KnownMethod& from, const std::string& caller,
                  const std::string& qualifier) {
    bool has_moved = false;
    for (const Fingerprint& entry : entries_of(baseline, from.caller)) {
        if (!entry.module.empty() && entry.module != from.module) continue;
        const Fingerprint renamed{caller, entry.target, qualifier};
        baseline.counts[renamed] = baseline.counts.extract(entry).mapped();
        if (auto twins = baseline.twins.extract(entry)) baseline.twins[renamed] = std::move(twins.mapped());
        has_moved = true;
    }
    return has_moved;
}

}  // namespace

std::vector<KnownMethod> known_methods(const Findings& findings, const Fingerprints& fingerprints) {
    std::vector<KnownMethod> methods;
    std::map<std::string, std::set<std::string>> verdicts_by_code;
    for (const auto& [key, caller] : present_callers(findings, fingerprints)) {
        const std::string code = code_digest(findings.program, caller.methods);
        verdicts_by_code[code].insert(caller.verdicts);
        if (has_untested_call(caller)) methods.push_back({key.first, key.second, code});
    }
    // Or its twin could lose a test, and pass for this one under another name.
    std::erase_if(methods, [&](const KnownMethod& method) { return verdicts_by_code[method.code].size() > 1; });
    return methods;
}

std::size_t follow_moves(Baseline& baseline, const Findings& findings, const Fingerprints& fingerprints) {
    if (baseline.methods.empty()) return 0;
    const std::map<CallerKey, PresentCaller> callers = present_callers(findings, fingerprints);
    std::multimap<std::string, const KnownMethod*> gone;
    for (const KnownMethod& method : baseline.methods) {
        const auto namesake = callers.lower_bound({method.caller, {}});
        const bool is_present = namesake != callers.end() && namesake->first.first == method.caller;
        if (!is_present && is_in_sight(findings.program, method)) gone.emplace(method.code, &method);
    }
    std::size_t moved = 0;
    for (const auto& [key, caller] : callers) {
        if (gone.empty() || !has_untested_call(caller) || !entries_of(baseline, key.first).empty()) continue;
        const std::string code = code_digest(findings.program, caller.methods);
        const auto former = gone.lower_bound(code);
        if (former == gone.end() || former->first != code) continue;
        if (move_entries(baseline, *former->second, key.first, caller.qualifier)) ++moved;
        gone.erase(former);
    }
    return moved;
}

}  // namespace fika::findings
