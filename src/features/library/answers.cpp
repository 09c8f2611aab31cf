#include "fika/features/library/answers.hpp"

#include <map>
#include <tuple>

#include <fmt/core.h>

#include "catalogue.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/glob.hpp"
#include "graph.hpp"

namespace fika::library {
namespace {

using classfile::MemberRef;
using program::Method;
using reach::SiteId;

/// A call of a method whose class is missing. It is all that is known of that method.
struct MissingCall {
    MemberRef target;
    const Method* caller;
    classfile::Offset offset;
    SiteId site;  ///< If the caller is the project's.
};

struct Matches {
    std::vector<const Method*> methods;
    std::vector<const MissingCall*> missing;

    [[nodiscard]] bool empty() const { return methods.empty() && missing.empty(); }
};

std::string did_you_mean(const std::vector<std::string>& names) {
    if (names.empty()) return "Add the jars of the dependencies with --classpath";
    std::string text = "Did you mean";
    for (const std::string& name : names) text.append(&name == names.data() ? " " : ", or ").append(name);
    return text + '?';
}

class Inquiry {
public:
    Inquiry(const program::Program& program, const reach::Sites& sites, const Reach& reach, Suppliers& suppliers,
            const Context& context)
        : program_(program),
          sites_(sites),
          reach_(reach),
          suppliers_(suppliers),
          context_(context),
          catalogue_(program, context.workers) {
        for (std::size_t at = 0; at < sites.size(); ++at) {
            const reach::Site& site = sites[SiteId(at)];
            if (program.provenance(site.target.owner).origin == program::Origin::missing)
                missing_calls_.push_back({site.target, &program[site.at().method], site.at().offset, SiteId(at)});
        }
        for (const BrokenReference& broken : reach.blind_spots().broken_references) {
            const bool is_call = broken.target.descriptor.starts_with('(');
            if (is_call && !broken.method->owner->in_project() && broken.missing_class == broken.target.owner)
                missing_calls_.push_back({broken.target, broken.method, broken.offset, {}});
        }
    }

    Answers run(std::span<const Query> queries) {
        Answers all;
        std::vector<Matches> matches;
        std::map<MemberRef, Result> results;
        for (const Query& query : queries) {
            const bool by_pattern = query.kind == Query::Kind::method;
            const Matches& found = matches.emplace_back(by_pattern ? match_pattern(query) : match_dependency(query));
            all.answers.push_back(
                {.query = query, .sites = sites_leading_to(found), .is_absent = by_pattern && found.empty()});
            for (const Method* method : found.methods) results.try_emplace(method->ref(), result_for(*method));
            for (const MissingCall* call : found.missing) {
                const Result result = result_for(*call);
                Result& best = results.try_emplace(call->target, result).first->second;
                if (rank(result) < rank(best)) best = result;
            }
        }
        for (auto& [method, result] : results) all.results.push_back(std::move(result));
        for (std::size_t at = 0; at < matches.size(); ++at) {
            Answer& answer = all.answers[at];
            list_results(answer, matches[at], all.results);
            if (!answer.query.advisory.empty() && answer.evidence == Evidence::no_path) check_package(answer);
        }
        return all;
    }

private:
    [[nodiscard]] Matches match_pattern(const Query& query) const {
        const Pattern pattern(query.text, query.location);
        Matches found = find(pattern);
        if (found.empty()) found = find(pattern.for_whole_class());
        const Method* elsewhere = found.methods.empty() ? nullptr : found.methods.front();
        std::erase_if(found.methods, [](const Method* method) { return !is_dependency(method->owner); });
        if (!found.empty()) return found;

        const std::string cause = fmt::format("no method of a dependency matches {}", query.text);
        if (elsewhere != nullptr) {
            throw InputError(query.location,
                             fmt::format("{}: it is declared by {}, a class of the {}", cause,
                                         comparable_name(elsewhere->owner->name()),
                                         elsewhere->owner->in_project() ? "project" : "JDK"),
                             "Name a method of a dependency, or use --dependency");
        }
        if (program_.provenance(replaced(pattern.class_part(), '.', '/')).origin == program::Origin::platform) {
            throw InputError(query.location, cause + ": that is a class of the JDK, whose code is not followed",
                             "Name a method of a dependency, or use --dependency");
        }
        if (query.advisory.empty() || !catalogue_.lacks_package_of(pattern))
            throw InputError(query.location, cause, did_you_mean(catalogue_.near_names(pattern)));
        return found;
    }

    /// A wrong package in an advisory, or a relocated copy of its class, must not read as safe.
    void check_package(Answer& answer) const {
        const Query& query = answer.query;
        const std::vector<const Method*> namesakes = catalogue_.namesakes(Pattern(query.text, query.location));
        auto found = std::ranges::find_if(
            namesakes, [&](const Method* method) { return reach_.evidence(*method) != Evidence::no_path; });
        if (found == namesakes.end() && answer.is_absent) found = namesakes.begin();
        if (found != namesakes.end()) {
            answer.namesake = fmt::format("{}.{}", comparable_name((*found)->owner->name()), (*found)->name());
            context_.diagnostics.add("namesake", query.location,
                                     fmt::format("{} may mean {}, which is on the class path. Check the package, or "
                                                 "whether that is a relocated copy",
                                                 query.text, answer.namesake));
        } else if (answer.is_absent) {
            context_.diagnostics.add("absent-library", query.location,
                                     fmt::format("the class path has nothing of the package of {}", query.text));
        }
    }

    [[nodiscard]] Matches find(const Pattern& pattern) const {
        Matches found{catalogue_.find(pattern), {}};
        for (const MissingCall& call : missing_calls_) {
            if (pattern.matches(comparable_name(call.target.owner), call.target.name, call.target.descriptor))
                found.missing.push_back(&call);
        }
        return found;
    }

    Matches match_dependency(const Query& query) {
        const std::string with_version = query.text + ":*";
        const std::string with_group = "*:" + with_version;
        std::map<std::string, bool> names;
        const auto supplies = [&](std::string_view class_name) {
            const std::optional<std::string> name = suppliers_.of(class_name);
            if (!name) return false;
            const auto [known, added] = names.try_emplace(*name);
            if (added) {
                known->second = platform::matches_glob(query.text, *name) ||
                                platform::matches_glob(with_version, *name) ||
                                platform::matches_glob(with_group, *name);
            }
            return known->second;
        };

        Matches found;
        for (const Method* method : reach_.methods()) {
            if (supplies(method->owner->name()) && !repeats_signature(*method)) found.methods.push_back(method);
        }
        for (const MissingCall& call : missing_calls_) {
            if (supplies(call.target.owner)) found.missing.push_back(&call);
        }
        if (!found.empty() || std::ranges::any_of(catalogue_.dependency_classes(), supplies, &Catalogue::Entry::name))
            return found;

        std::vector<std::pair<std::size_t, std::string>> scored;
        for (const auto& [name, matched] : names) {
            const std::string_view unversioned = contains(name, ":") ? before_last(name, ':') : name;
            scored.emplace_back(std::min(edit_distance(query.text, unversioned),
                                         edit_distance(after_last(query.text, ':'), after_last(unversioned, ':'))),
                                name);
        }
        throw InputError(query.location, fmt::format("no dependency on the class path is called {}", query.text),
                         did_you_mean(nearest(std::move(scored))));
    }

    [[nodiscard]] Result result_for(const Method& method) const {
        return {method.ref(), method.owner, false, reach_.evidence(method), reach_.shortest_trace(method)};
    }

    /// Never `executed`: the missing class may only inherit the method.
    [[nodiscard]] Result result_for(const MissingCall& call) const {
        const bool covered =
            call.site ? sites_[call.site].is_covered() : reach_.evidence(*call.caller) >= Evidence::site_executed;
        Trace trace = call.site ? Trace{call.site, {}} : reach_.shortest_trace(*call.caller);
        if (!call.site) trace.hops.back().leaves_at = call.offset;
        return {call.target, call.caller->owner, true, covered ? Evidence::site_executed : Evidence::reachable, trace};
    }

    [[nodiscard]] std::vector<SiteId> sites_leading_to(const Matches& found) const {
        std::vector<const Method*> methods = found.methods;
        for (const MissingCall* call : found.missing) methods.push_back(call->caller);
        std::vector<SiteId> sites = reach_.sites_leading_to(methods);
        for (const MissingCall* call : found.missing) {
            if (call->site) sites.push_back(call->site);
        }
        sort_unique(sites);
        return sites;
    }

    static std::tuple<int, std::size_t> rank(const Result& result) {
        return {-static_cast<int>(result.evidence), result.trace.hops.size()};
    }

    static void list_results(Answer& answer, const Matches& found, const std::vector<Result>& results) {
        const auto add = [&](const MemberRef& method) {
            const auto at = std::ranges::lower_bound(results, method, {}, &Result::method);
            answer.results.push_back(static_cast<std::size_t>(at - results.begin()));
            answer.evidence = std::max(answer.evidence, at->evidence);
        };
        for (const Method* method : found.methods) add(method->ref());
        for (const MissingCall* call : found.missing) add(call->target);
        sort_unique(answer.results);
        std::ranges::stable_sort(answer.results, {}, [&](std::size_t at) { return rank(results[at]); });
    }

    const program::Program& program_;
    const reach::Sites& sites_;
    const Reach& reach_;
    Suppliers& suppliers_;
    const Context& context_;
    Catalogue catalogue_;
    std::vector<MissingCall> missing_calls_;
};

}  // namespace

Answers answer(std::span<const Query> queries, const program::Program& program, const reach::Sites& sites,
               const Reach& reach, Suppliers& suppliers, const Context& context) {
    return Inquiry(program, sites, reach, suppliers, context).run(queries);
}

}  // namespace fika::library
