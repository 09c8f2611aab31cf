#pragma once

#include "fika/evidence/findings/overview.hpp"
#include "fika/evidence/reach/find_sites.hpp"
#include "helpers/java.hpp"

namespace fika::test {

/// A build of the modules `left` and `right`, which each have a class `shop.Same` and another version of a library.
/// The sites are, in order: 0 in left's `Only`, 1 in left's `Same`, and 2 and 3 in right's `Same`, of which 3 is
/// covered.
struct TwoModules {
    archive::ClassRoot root(const std::string& name, const Files& sources, const std::string& package) {
        Files all = sources;
        all["lib/Text.java"] =
            "package lib; public class Text { public static void trim() {} public static void pad() {} }";
        create_directories(folder / name);
        copy(compile(all) / "classes" / package, folder / name / package);
        return {opener.open(folder / name), {}};
    }

    program::ProgramInputs inputs() {
        using workspace::Scope;
        const std::string same = "package shop; public class Same { public void run() {\nlib.Text.trim();\n";
        const Files left{{"shop/Same.java", same + "} }"},
                         {"shop/Only.java", "package shop; class Only { void hidden() { lib.Text.pad(); } }"}};
        const Files right{{"shop/Same.java", same + "lib.Text.pad(); } }"}};
        const auto library = [&](const std::string& name) { return root(name, left, "lib"); };
        const auto empty = [&](const std::string& name) {
            create_directories(folder / name);
            return archive::ClassRoot{opener.open(folder / name), {}};
        };
        program::ProgramInputs build{.modules = {{.name = "left"}, {.name = "right"}}};
        build.modules[0].classes = {root("left", left, "shop")};
        build.modules[0].class_path = {{library("text-1"), Scope::compile},
                                       {empty("idle"), Scope::runtime},
                                       {empty("junit"), Scope::test},
                                       {empty("unsure"), Scope::unknown}};
        build.modules[1].classes = {root("right", right, "shop")};
        build.modules[1].class_path = {{library("text-2"), Scope::provided},
                                       {build.modules[0].classes[0], Scope::compile}};
        return build;
    }

    reach::Sites judged_sites() {
        reach::Sites found = reach::find_sites(graph, rules, coverage::Coverage({}, program, context), context);
        for (reach::Site& site : found) site.coverage = {coverage::Verdict::uncovered, "probe-missed"};
        found[reach::SiteId(3)].coverage = {coverage::Verdict::covered, "probe-hit"};
        return found;
    }

    TempFolder folder;
    Context context;
    archive::Opener opener{context.limits};
    reach::ThirdPartyRules rules;
    program::Program program{inputs(), context};
    callgraph::CallGraph graph{program, context};
    reach::Sites sites = judged_sites();
    reach::Attribution attribution = attribute_sites(program, sites, rules, context);
    reach::Routes routes{graph, callers_of(sites), context};
    findings::Findings findings{program, graph, sites, attribution, routes};
    findings::Overview overview{findings, rules, context};
};

}  // namespace fika::test
