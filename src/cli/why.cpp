#include "fika/report/json/why.hpp"

#include <charconv>

#include <fmt/core.h>

#include "fika/report/openvex/openvex.hpp"
#include "fika/report/text/why.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/file.hpp"
#include "session.hpp"

namespace fika::cli {
namespace {

/// The same inputs must give the same bytes, so the clock has no say: SOURCE_DATE_EPOCH, else the newest of `files`.
std::chrono::sys_seconds time_of_issue(const std::vector<std::string>& files) {
    std::int64_t seconds = 0;
    const std::string variable = platform::environment_variable("SOURCE_DATE_EPOCH").value_or("");
    if (const std::string_view epoch = variable; !epoch.empty()) {
        constexpr std::int64_t year_10000 = 253'402'300'800;
        const auto [end, error] = std::from_chars(epoch.begin(), epoch.end(), seconds);
        if (error != std::errc() || end != epoch.end() || seconds < 0 || seconds >= year_10000) {
            throw InputError("SOURCE_DATE_EPOCH", fmt::format("`{}` is not a time", epoch),
                             "Set it to the seconds since 1970, as `git log -1 --format=%ct` prints them");
        }
    } else {
        for (const std::string& file : files) seconds = std::max(seconds, platform::modification_time(file));
    }
    return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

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
        const std::vector<library::Query> queries = read_queries(context);
        const findings::Findings& findings = session.findings();

        session.stages().begin("follow dependencies");
        const library::Reach& reach = reach_.emplace(findings.graph, findings.sites, context, &findings.routes);
        session.stages().end(counted(reach.methods().size(), "method") + " reached");

        session.stages().begin("answer");
        library::Suppliers suppliers(findings.program, session.rules().package_map, context.limits);
        const library::Answers answers = answer(queries, findings.program, findings.sites, reach, suppliers, context);
        const report::Why why{findings, answers, reach.blind_spots(), suppliers};
        if (!openvex_.empty()) write_openvex(session, why);
        const std::string text = options_.wants_json() ? why_json(why, context.diagnostics.sorted())
                                                       : why_text(why, style_for(stdout), options_.verbose);
        session.stages().end(counted(answers.results.size(), "method"));

        session.finish(text);
        return ExitStatus::done;
    }

private:
    [[nodiscard]] std::vector<library::Query> read_queries(const Context& context) const {
        using Kind = library::Query::Kind;
        if (!openvex_.empty() && advisories_.empty()) {
            throw InputError("--openvex", "its statements are about advisories, and there are none",
                             "Add --advisories FILE");
        }
        std::vector<library::Query> queries;
        for (const std::string& text : methods_) queries.push_back({Kind::method, text, {}, "--method"});
        for (const std::string& text : dependencies_) queries.push_back({Kind::dependency, text, {}, "--dependency"});
        for (const std::string& file : advisories_) {
            for (library::Query& query : library::read_advisories(file, context)) queries.push_back(std::move(query));
        }
        if (queries.empty()) {
            throw InputError(fmt::format("{} why", program_name), "nothing is asked",
                             "Add --method PATTERN, --dependency G:A or --advisories FILE");
        }
        return queries;
    }

    void write_openvex(Session& session, const report::Why& why) const {
        std::vector<std::string> files = advisories_;
        const program::Program& program = why.findings.program;
        for (std::size_t at = 0; at < program.artifact_count(); ++at) {
            const program::Artifact& artifact = program[program::ArtifactId(at)];
            if (artifact.holds_project) files.push_back(artifact.root.container->location());
        }
        session.create(openvex_, "OpenVEX")
            .write(openvex(why, fmt::format("{} {}", program_name, FIKA_VERSION), time_of_issue(files)));
    }

    InputOptions options_;
    Flag::List methods_;
    Flag::List dependencies_;
    Flag::List advisories_;
    std::string openvex_;
    std::optional<Session> session_;
    std::optional<library::Reach> reach_;
};

}  // namespace

std::unique_ptr<Command> make_why() { return std::make_unique<Why>(); }

}  // namespace fika::cli
