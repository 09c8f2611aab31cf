#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "command.hpp"
#include "console.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "options_file.hpp"

namespace fika::cli {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
    const std::string names(flag.names);
    const std::string help(flag.help);
    const std::string group = flag.is_common ? "Common options" : "Options";
    if (bool* const* target = std::get_if<bool*>(&flag.target)) {
        app.add_flag(names, **target, help)->group(group);
        return;
    }
    CLI::Option* option = std::visit([&](auto* target) { return app.add_option(names, *target, help); }, flag.target);
    option->group(group)
        ->required(flag.required)
        ->option_text(flag.names.starts_with('-') ? std::string(flag.value_name) : " ");
    if (std::holds_alternative<Flag::List*>(flag.target)) option->allow_extra_args(flag.greedy);
    if (std::holds_alternative<std::string*>(flag.target)) {
        // An unset variable in `--baseline "$FILE"` must not switch a gate off.
        option->check([](const std::string& value) { return std::string(value.empty() ? "its value is empty" : ""); });
    }
    if (contains(flag.value_name, "|")) {
        const auto values = split(flag.value_name, '|');
        option->check(CLI::IsMember(std::vector<std::string>(values.begin(), values.end())));
    }
}

std::string examples_text(const std::vector<std::string_view>& examples) {
    std::string text = "Examples:";
    for (const std::string_view example : examples) text += fmt::format("\n  {} {}", program_name, example);
    return text;
}

/// CLI11 leaves two empty lines between groups of options.
std::string without_double_gaps(std::string help) {
    for (std::size_t at = help.find("\n\n\n"); at != std::string::npos; at = help.find("\n\n\n", at)) help.erase(at, 1);
    return help;
}

/// The original Fika parses with picocli. That takes `-j=app.jar`, which CLI11 allows only after a long name, and a
/// switch alone turns off what is on by default.
void translate_picocli(std::vector<std::string>& arguments, const Usage& usage) {
    for (const Flag& flag : usage.flags) {
        const std::vector<std::string_view> names = split(flag.names, ',');
        if (names.size() != 2) continue;
        bool* const* on_switch = std::get_if<bool*>(&flag.target);
        const bool is_on = on_switch != nullptr && **on_switch;
        for (std::string& argument : arguments) {
            if (is_on && std::ranges::count(names, argument) > 0) argument += "=false";
            if (argument.starts_with(std::string(names[0]) + '=')) argument.replace(0, names[0].size(), names[1]);
        }
    }
}

std::set<std::string_view> given_flags(const CLI::App& app, const Usage& usage) {
    std::set<std::string_view> given;
    for (const Flag& flag : usage.flags) {
        if (app.count(std::string(after_last(flag.names, ','))) > 0) given.insert(flag.names);
    }
    return given;
}

}  // namespace

Command* parse_command_line(const Commands& commands, std::vector<std::string> arguments, OptionsFile& file) {
    CLI::App app("Finds the calls into dependencies that the tests of a Java project never run.",
                 std::string(program_name));
    app.set_version_flag("-V,--version", fmt::format("{} {}", program_name, FIKA_VERSION),
                         "Print the version and exit");
    app.get_formatter()->column_width(32);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.require_subcommand(1);
    app.allow_windows_style_options(false);

    Command* chosen = nullptr;
    std::string invocation(program_name);
    std::vector<std::string_view> examples;
    for (const auto& command : commands) {
        const Usage usage = command->usage();
        CLI::App* subcommand =
            app.add_subcommand(std::string(usage.name), std::string(usage.question))->group("Commands");
        examples.push_back(usage.examples.front());
        if (arguments.empty() || arguments[0] != usage.name) continue;
        chosen = command.get();
        invocation += ' ' + arguments[0];
        translate_picocli(arguments, usage);
        for (const Flag& flag : usage.flags) add_flag(*subcommand, flag);
        subcommand->footer(examples_text(usage.examples));
    }
    app.footer(examples_text(examples) + "\n\nExit status: 0 done, 1 a gate failed, 2 bad usage or input.");

    const std::string see_help = fmt::format("Run `{} --help` to see how it is used", invocation);
    if (chosen == nullptr && (arguments.empty() || !arguments[0].starts_with('-'))) {
        throw InputError(invocation, arguments.empty() ? "a command is missing" : "there is no command " + arguments[0],
                         see_help);
    }
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
        if (chosen != nullptr) {
            const Usage usage = chosen->usage();
            file.apply(commands, usage, given_flags(*app.get_subcommand(std::string(usage.name)), usage));
        }
        return chosen;
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + '\n');
    } catch (const CLI::CallForHelp&) {
        print(without_double_gaps(app.help()));
    } catch (const CLI::ParseError& error) {
        throw InputError(invocation, error.what(), see_help);
    }
    return nullptr;
}

}  // namespace fika::cli
