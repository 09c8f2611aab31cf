#include "fika/report/json/commands.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "session.hpp"

namespace fika::cli {
namespace {

class Upgrade final : public Command {
public:
    Usage usage() override {
        return {"upgrade",
                "What in this new version of a dependency do I reach, and which of it is untested?",
                {"upgrade . --old snakeyaml-1.33.jar --new snakeyaml-2.0.jar",
                 "upgrade app.jar --classpath 'lib/*' --jacoco jacoco.exec --old a.jar --new b.jar --fail-on untested"},
                options_.flags_with({
                    {"--old", "JAR", &old_jar_, "The version that the project has used", true},
                    {"--new", "JAR", &new_jar_, "The version to move to", true},
                    {"--fail-on", "break|untested", &fail_on_, "Exit 1 on a break, or also on an untested change"},
                })};
    }

    ExitStatus run() override {
        Session& session =
            session_.emplace(options_, Needs{.third_party = ThirdParty::all,
                                             .class_path = ClassPathNeed::of_builds,
                                             .program = std::bind_front(&Upgrade::with_old_version, this)});
        const upgrade::Versions versions = load_versions(session);
        const reach::Sites& sites = session.sites();

        session.stages().begin("follow dependencies");
        reaches_ = reach_libraries(session.graph(), sites, session.context(), nullptr, versions.before.library);
        session.stages().end(counted(reaches_.size(), "class path"));

        session.stages().begin("compare versions");
        const upgrade::Upgrade upgrade = assess_upgrade(versions, sites, reaches_, session.context());
        session.stages().end(counted(upgrade.breaks.size(), "break") + ", " +
                             counted(upgrade.changes.size(), "change"));

        session.finish(options_.wants_json() ? report::upgrade_json(upgrade, session.graph(), sites,
                                                                    session.context().diagnostics.sorted())
                                             : report::upgrade_text(upgrade, sites, style_for(stdout)));
        const bool fails =
            (!fail_on_.empty() && !upgrade.breaks.empty()) || (fail_on_ == "untested" && upgrade.untested() > 0);
        return fails ? ExitStatus::gate_failed : ExitStatus::done;
    }

private:
    program::ProgramInputs with_old_version(Session& session, const program::ProgramInputs& inputs) {
        const archive::ClassRoot old_jar{session.opener().open(old_jar_), {}};
        const archive::ClassRoot new_jar{session.opener().open(new_jar_), {}};
        session.stages().begin("place versions");
        auto& [before, after] = placed_.emplace(upgrade::place_versions(inputs, old_jar, new_jar, session.context()));
        session.stages().end(before.name + ", " + after.name);
        return std::move(before.inputs);
    }

    upgrade::Versions load_versions(Session& session) {
        const program::Program& program = session.program();
        auto& [before, after] = *placed_;

        session.stages().begin("load with new version");
        after_.emplace(std::move(after.inputs), session.context());
        session.stages().end(counted(after_->classes().size(), "class", "classes"));
        return {before.in(program), after.in(*after_)};
    }

    InputOptions options_;
    std::string old_jar_;
    std::string new_jar_;
    std::string fail_on_;
    std::optional<Session> session_;
    std::optional<upgrade::Placements> placed_;
    std::optional<program::Program> after_;
    std::vector<reach::LibraryReach> reaches_;
};

}  // namespace

std::unique_ptr<Command> make_upgrade() { return std::make_unique<Upgrade>(); }

}  // namespace fika::cli
