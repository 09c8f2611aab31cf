#include <new>

#include "command.hpp"
#include "console.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/heap.hpp"
#include "fika/support/process/temporary_folder.hpp"
#include "options_file.hpp"

namespace fika::cli {
namespace {

int run(std::vector<std::string> arguments, OptionsFile& options_file) {
    Commands commands = all_commands();
    if (!arguments.empty() && arguments[0] == plugin_step_name) commands.push_back(make_plugin_step());
    Command* command = parse_command_line(commands, std::move(arguments), options_file);
    if (command != nullptr) process::remove_abandoned_folders();
    const auto status = static_cast<int>(command != nullptr ? command->run() : ExitStatus::done);
#ifndef FIKA_SANITIZED
    // All output is complete, and freeing the model piece by piece would add a tenth to the run.
    platform::end_process(status);
#endif
    return status;
}

int fail(const InputError& error) {
    Log(Verbosity::quiet).error(error);
    return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace
}  // namespace fika::cli

int main(int argc, char** argv) {
    using fika::cli::fail;
    fika::platform::keep_freed_memory();
    fika::cli::OptionsFile options_file;
    try {
        return fika::cli::run(fika::platform::begin_process(argc, argv), options_file);
    } catch (const fika::InputError& error) {
        return fail(options_file.located(error));
    } catch (const std::bad_alloc&) {
        return fail({"memory", "there is not enough for these inputs", "Allow more, or try --sites-only or --package"});
    } catch (const std::exception& error) {
        return fail({"internal error", error.what(), "Please report this, with the command that you ran"});
    }
}
