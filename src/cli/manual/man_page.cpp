#include <fmt/core.h>

#include "documents.hpp"

namespace fika::cli {
namespace {

/// Hyphens and quotes stay ASCII, so that what a reader copies will run.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const char character : text) {
        switch (character) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\'': escaped += "\\(aq"; break;
            case '`': escaped += "\\(ga"; break;
            default: escaped += character;
        }
    }
    return escaped;
}

std::string spelling(const Flag& flag) {
    if (is_operand(flag)) return fmt::format("\\fI{}\\fR{}", roff(flag.names), is_repeatable(flag) ? "..." : "");
    std::string text;
    for (const std::string_view name : split(flag.names, ','))
        text += fmt::format("{}\\fB{}\\fR", text.empty() ? "" : ", ", roff(name));
    return flag.value_name.empty() ? text : fmt::format("{} \\fI{}\\fR", text, roff(flag.value_name));
}

std::string paragraph(const Flag& flag) { return fmt::format(".TP\n{}\n{}.\n", spelling(flag), roff(flag.help)); }

bool is_common(const Flag& flag, const Usages& commands) {
    const auto same = [&](const Flag& other) { return other.names == flag.names && other.help == flag.help; };
    return std::ranges::all_of(commands, [&](const Usage& usage) { return std::ranges::any_of(usage.flags, same); });
}

std::string synopsis(const Usage& usage) {
    std::string text = fmt::format(R"(\fB{} {}\fR [\fIOPTION\fR]...)", roff(program_name), roff(usage.name));
    for (Flag flag : usage.flags) {
        flag.names = after_last(flag.names, ',');
        if (flag.required) text += ' ' + spelling(flag);
    }
    return text + "\n.br\n";
}

std::string section(const Usage& usage, const Usages& commands) {
    std::string text =
        fmt::format(".SS {}\n{}{}\n", roff(usage.name), roff(usage.question), usage.question.ends_with('?') ? "" : ".");
    for (const Flag& flag : usage.flags) {
        if (!is_common(flag, commands)) text += paragraph(flag);
    }
    text += ".PP\nExamples:\n";
    for (const std::string_view example : usage.examples)
        text += fmt::format(".IP \"\" 4\n{} {}\n", roff(program_name), roff(example));
    return text;
}

// No date, so that a build gives the same bytes on any day.
constexpr std::string_view opening =
    R"(.TH FIKA\-API\-FINDER 1 "" "fika\-api\-finder )" FIKA_VERSION R"(" "User Commands"
.ds AD l
.nr HY 0
.nh
.ad l
.SH NAME
fika\-api\-finder \- find the calls into dependencies that Java tests never run
.SH SYNOPSIS
)";

constexpr std::string_view description = R"(.B fika\-api\-finder \-\-version
.SH DESCRIPTION
Joins the bytecode of a Java project to its JaCoCo coverage, and reports each call into a dependency as covered,
uncovered or unknown, with a path to it from a public method.
On the same model of the program it writes and proves tests, checks upgrades, selects tests and shrinks failures.
A summary goes to standard output, and warnings to standard error.
Files are written whole or not at all.
It never uses the network, and runs a build only as reduce \-\-test\-command tells it to.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.TP
\fB\-h\fR, \fB\-\-help\fR
Print how the command is used.
.SH EXIT STATUS
.TP
0
Done.
.TP
1
A gate failed.
.TP
2
Bad usage or input. The message names the file, the cause and the remedy.
.SH ENVIRONMENT
.TP
.B JAVA_HOME
The JDK to read, unless \fB\-\-jdk\fR names one.
.TP
.B FIKA_CONFINEMENT
\fBbubblewrap\fR or \fBlandlock\fR, to confine code by that alone.
.TP
.B GRADLE_USER_HOME
Where Gradle's cache is, if not in \fI~/.gradle\fR.
.TP
.B NO_COLOR
If it is not empty, nothing is coloured.
.TP
.B SOURCE_DATE_EPOCH
The time of an OpenVEX document.
.TP
.B TMPDIR
Where scratch folders go.
.SH FILES
.TP
.I ./ignored_packages.txt
Packages that are not third-party, one on each line.
.SH SEE ALSO
.BR jdeps (1).
The whole manual is installed in \fIshare/doc/fika\-api\-finder\fR, and the schemas of the JSON files in
\fIshare/fika\-api\-finder/schemas\fR.
)";

}  // namespace

std::string man_page(const Usages& commands) {
    std::string text(opening);
    for (const Usage& usage : commands) text += synopsis(usage);
    text += description;
    for (const Usage& usage : commands) text += section(usage, commands);
    text += ".SH OPTIONS OF EVERY COMMAND\n";
    for (const Flag& flag : commands.front().flags) {
        if (is_common(flag, commands)) text += paragraph(flag);
    }
    return text.append(closing);
}

}  // namespace fika::cli
