#include <fmt/core.h>

#include "fika/report/json/commands.hpp"
#include "fika/report/openvex/openvex.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "session.hpp"

namespace fika::cli {
namespace {

class Why final : public Command {
public:
    Usage usage() override {
        return {"why",
                "How does my code reach this method or dependency, and has that ever run?",
                {"why . --method ScriptStringLookup.lookup", "why . --dependency org.apache.commons:commons-text",
                 "why app.jar --classpath 'lib/*' --advisories advisories.txt --openvex app.openvex.json"},
                options_.flags_with({
                    {"--method", "PATTERN", &methods_, "A signature, with or without parameters; * works. Repeatable"},
                    {"--dependency", "G:A", &dependencies_, "Maven coordinates, or a jar's file name. Repeatable"},
                    {"--advisories", "FILE", &advisories_, "Lines of an advisory's id and a pattern. Repeatable"},
                    {"--openvex", "FILE", &openvex_, "Write the answers for the advisories as OpenVEX"},
                })};
    }

    ExitStatus run() override {
        // A path through an ignored package is still a path.
        Session& session = session_.emplace(options_, Needs{.third_party = ThirdParty::all});
        const Context& context = session.context();
        const std::vector<why::Query> queries = read_queries(context);
        const findings::Findings& findings = session.findings();

        session.stages().begin("follow dependencies");
        reaches_ = reach_libraries(findings.graph, findings.sites, context, &findings.routes);
        session.stages().end(counted(reaches_.size(), "class path"));

        session.stages().begin("answer");
        why::Suppliers suppliers(findings.program, session.rules().package_map, context.limits);
        const why::Answers answers =
            answer(queries, findings.program, reaches_, suppliers, context, !options_.classpath.empty());
        const report::Why why{findings, answers, suppliers};
        if (!openvex_.empty()) write_openvex(session, why);
        const std::string text = options_.wants_json() ? why_json(why, context.diagnostics.sorted())
                                                       : why_text(why, style_for(stdout), options_.verbose);
        session.stages().end(counted(answers.results.size(), "method"));

        session.finish(text);
        return ExitStatus::done;
    }

private:
    [[nodiscard]] std::vector<why::Query> read_queries(const Context& context) const {
        using Kind = why::Query::Kind;
        if (!openvex_.empty() && advisories_.empty()) {
            throw InputError("--openvex", "its statements are about advisories, and there are none",
                             "Add --advisories FILE");
        }
        std::vector<why::Query> queries;
        for (const std::string& text : methods_) queries.push_back({Kind::method, text, {}, "--method"});
        for (const std::string& text : dependencies_) queries.push_back({Kind::dependency, text, {}, "--dependency"});
        for (const std::string& file : advisories_) {
            for (why::Query& query : why::read_advisories(file, context)) queries.push_back(std::move(query));
        }
        if (queries.empty()) {
            throw InputError(fmt::format("{} why", program_name), "nothing is asked",
                             "Add --method PATTERN, --dependency G:A or --advisories FILE");
        }
        return queries;
    }

    void write_openvex(Session& session, const report::Why& why) const {
        const std::chrono::sys_seconds issued = why::time_of_issue(advisories_, why.findings.program);
        session.create(openvex_, "OpenVEX")
            .write(openvex(why, statements_of(why.answers), fmt::format("{} {}", program_name, FIKA_VERSION), issued));
    }

    InputOptions options_;
    Flag::List methods_;
    Flag::List dependencies_;
    Flag::List advisories_;
    std::string openvex_;
    std::optional<Session> session_;
    std::vector<reach::LibraryReach> reaches_;
};

}  // namespace

std::unique_ptr<Command> make_why() { return std::make_unique<Why>(); }

}  // namespace fika::cli
