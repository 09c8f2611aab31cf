#include <fmt/core.h>

#include "documents.hpp"

namespace fika::cli {
namespace {

/// What a shell can offer for a flag's value.
enum class Offer { nothing, choices, folders, files };

Offer offer_for(const Flag& flag) {
    const std::string_view name = flag.value_name;
    if (contains(name, "|")) return Offer::choices;
    if (name.starts_with("DIR")) return Offer::folders;
    const bool is_path = contains(name, "FILE") || contains(name, "PATH") || contains(name, "JAR") || name == "CP";
    return is_path || is_operand(flag) ? Offer::files : Offer::nothing;
}

std::string bash_action(const Flag& flag) {
    switch (offer_for(flag)) {
        case Offer::nothing: break;
        case Offer::choices: return fmt::format("words='{}'", replaced(flag.value_name, '|', ' '));
        case Offer::folders: return "compopt -o dirnames";
        case Offer::files: return "compopt -o default";
    }
    return ":";
}

std::string bash_cases(const Usage& usage) {
    std::string cases;
    std::string options = "--help";
    for (const Flag& flag : usage.flags) {
        if (is_operand(flag)) continue;
        options += ' ' + replaced(flag.names, ',', ' ');
        if (flag.value_name.empty()) continue;
        for (const std::string_view name : split(flag.names, ','))
            cases += fmt::format("        '{} {}') {} ;;\n", usage.name, name, bash_action(flag));
    }
    return cases + fmt::format("        '{} '*) options='{}' ;;\n", usage.name, options);
}

/// For use between single quotes, with a backslash before each of `special`.
std::string zsh_text(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char character : text) {
        if (contains(special, {&character, 1})) escaped += '\\';
        escaped += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return escaped;
}

std::string zsh_action(const Flag& flag) {
    switch (offer_for(flag)) {
        case Offer::nothing: break;
        case Offer::choices: return '(' + replaced(flag.value_name, '|', ' ') + ')';
        case Offer::folders: return "_files -/";
        case Offer::files: return "_files";
    }
    return " ";
}

std::string zsh_arguments(const Usage& usage) {
    std::string text = "_arguments '--help[Print how the command is used]'";
    for (const Flag& flag : usage.flags) {
        const std::string_view repeat = is_repeatable(flag) ? "*" : "";
        const std::string value =
            flag.value_name.empty() ? "" : fmt::format(":{}:{}", zsh_text(flag.value_name, ":"), zsh_action(flag));
        if (is_operand(flag)) {
            text += fmt::format(" \\\n            '{}{}'", repeat, value);
            continue;
        }
        for (const std::string_view name : split(flag.names, ',')) {
            text +=
                fmt::format(" \\\n            '{}{}{}[{}]{}'", repeat, name,
                            name.starts_with("--") && !value.empty() ? "=" : "", zsh_text(flag.help, "\\[]"), value);
        }
    }
    return text;
}

}  // namespace

std::string bash_completion(const Usages& commands) {
    std::string names;
    std::string cases;
    for (const Usage& usage : commands) {
        names += fmt::format("{} ", usage.name);
        cases += bash_cases(usage);
    }
    return fmt::format(R"sh(# shellcheck shell=bash
_fika_api_finder() {{
    local current=$2 previous=$3 words='' options=''
    # Bash makes three words of --flag=value.
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    if ((COMP_CWORD == 1)); then
        words='{1}--help --version'
    else
        case "${{COMP_WORDS[1]}} $previous" in
{2}        esac
    fi
    if [[ -n $options && $current == -* ]]; then
        words=$options
    elif [[ -n $options ]]; then
        compopt -o default
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -F _fika_api_finder {0}
)sh",
                       program_name, names, cases);
}

std::string zsh_completion(const Usages& commands) {
    std::string names;
    std::string cases;
    for (const Usage& usage : commands) {
        names += fmt::format("    '{}:{}'\n", usage.name, zsh_text(usage.question, "\\"));
        cases += fmt::format("    {})\n        {} ;;\n", usage.name, zsh_arguments(usage));
    }
    return fmt::format(R"sh(#compdef {0}

local curcontext=$curcontext state state_descr line
local -A opt_args
local -a subcommands=(
{1})

_arguments -C '(- : *)--help[List the commands]' '(- : *)--version[Print the version]' \
    '(-): :{{_describe command subcommands}}' '(-)*:: :->command' && return
[[ $state == command ]] || return

case $words[1] in
{2}esac
)sh",
                       program_name, names, cases);
}

}  // namespace fika::cli
