#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fika::cli {

/// `record` passes on any status of the build.
enum class ExitStatus : int { done = 0, gate_failed = 1, bad_input = 2 };

inline constexpr std::string_view program_name = "fika-api-finder";

/// An option or operand, described as data so that help, the manual page and completion all come from one list.
struct Flag {
    using List = std::vector<std::string>;

    std::string_view names;       ///< `--jacoco`, `-j,--jar-path`, or `INPUT` for an operand.
    std::string_view value_name;  ///< Empty for a switch. `a|b` lists the only values.
    std::variant<bool*, unsigned*, std::string*, List*> target;
    std::string_view help;
    bool required = false;
    bool greedy = false;     ///< A list that takes every word up to the next option, not one for each use.
    bool is_common = false;  ///< Help lists these apart from the command's own.
};

struct Usage {
    std::string_view name;
    std::string_view question;  ///< What the command answers.
    std::vector<std::string_view> examples;
    std::vector<Flag> flags;
};

class Command {
public:
    virtual ~Command() = default;

    /// The flags point into this object.
    virtual Usage usage() = 0;
    virtual ExitStatus run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

std::unique_ptr<Command> make_record();
std::unique_ptr<Command> make_analyze();
std::unique_ptr<Command> make_process();
std::unique_ptr<Command> make_why();
std::unique_ptr<Command> make_audit();
std::unique_ptr<Command> make_upgrade();
std::unique_ptr<Command> make_generate();
std::unique_ptr<Command> make_verify();
std::unique_ptr<Command> make_explore();
std::unique_ptr<Command> make_select();
std::unique_ptr<Command> make_reduce();
Commands all_commands();

/// Only the plugins use it, so it is not among those.
inline constexpr std::string_view plugin_step_name = "plugin-step";
std::unique_ptr<Command> make_plugin_step();

class OptionsFile;

/// Fills in the flags of the command that `arguments` name, also from `file`, and returns it. Null if they only asked
/// for help or the version, which is then printed. Throws InputError.
Command* parse_command_line(const Commands& commands, std::vector<std::string> arguments, OptionsFile& file);

}  // namespace fika::cli
