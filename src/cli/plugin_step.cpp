// How the plugins of integrations/ record. They are released with the executable, so help does not list this.
#include <fmt/core.h>

#include "command.hpp"
#include "console.hpp"
#include "fika/features/record/record.hpp"
#include "fika/support/base/strings.hpp"
#include "options_file.hpp"

namespace fika::cli {
namespace {

class PluginStep final : public Command {
public:
    Usage usage() override {
        return {plugin_step_name,
                "Take one step of `record` for the plugin of a build in the working folder",
                {"plugin-step --step start --folder /tmp/journals -- mvn verify"},
                {{"COMMAND", "COMMAND", &build_.command, "The build's command, or arguments of analyze", false, true},
                 {"--step", "start|finish|join|baseline", &step_, "Which step", true},
                 {"--folder", "DIR", &folder_, "The folder of the journals, or of the files to join"},
                 {"--failed", "", &build_.has_failed, "With finish: the build has failed"},
                 {"--apart", "FILE", &apart_, "With finish: write this file, and not the build's recording"}}};
    }

    ExitStatus run() override {
        if (step_ == "baseline") return print_baseline();
        if (folder_.empty()) throw InputError("--step " + step_, "no folder is named", "Add --folder DIR");
        build_.folder = folder_;
        const Context context{{}, Workers(1), {}, {}};
        if (step_ == "finish") return finish(context);
        if (step_ == "start") {
            const record::Started started = record::start(build_, context);
            print(fmt::format("{}\n{}\n", started.root.native(), started.option));
        } else {
            record::join(build_, context);
        }
        return ExitStatus::done;
    }

private:
    /// The one that `analyze` would take from these arguments or the file of options, or an empty line.
    [[nodiscard]] ExitStatus print_baseline() const {
        std::vector<std::string> arguments{"analyze", "."};
        arguments.insert(arguments.end(), build_.command.begin(), build_.command.end());
        const Commands commands = all_commands();
        OptionsFile file;
        Command* analyze = parse_command_line(commands, std::move(arguments), file);
        if (analyze == nullptr) return ExitStatus::bad_input;
        for (const Flag& flag : analyze->usage().flags) {
            if (flag.names == "--baseline") print(*std::get<std::string*>(flag.target) + '\n');
        }
        return ExitStatus::done;
    }

    /// Exits with 1 if no test ran.
    [[nodiscard]] ExitStatus finish(const Context& context) const {
        const record::Result result = record::finish(build_, apart_, context);
        Log(Verbosity::normal).warnings(context.diagnostics.sorted());
        if (result.file.empty()) return ExitStatus::gate_failed;
        std::string text = "Recorded " + counted(result.tests, "test");
        if (result.earlier_tests > 0)
            text += fmt::format(", and kept {} from before", with_commas(result.earlier_tests));
        print(text + '\n');
        return ExitStatus::done;
    }

    record::RunningBuild build_;
    std::string step_;
    std::string folder_;
    std::string apart_;
};

}  // namespace

std::unique_ptr<Command> make_plugin_step() { return std::make_unique<PluginStep>(); }

}  // namespace fika::cli
