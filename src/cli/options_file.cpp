#include "options_file.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::cli {
namespace {

constexpr const char* usual_options_file = "fika.options";

enum class OptionValue : std::uint8_t {
    plain,
    added,  ///< The command line adds to it, where it replaces any other.
    input,  ///< A path that is read.
    output,
};

struct SafeOption {
    std::string_view flag;
    OptionValue value = OptionValue::plain;
    std::string_view ending = {};     ///< Of an output, so that it can replace no script or build file.
    std::string_view yields_to = {};  ///< A flag of the command line that does not go with it.
};

/// A flag that is not listed here is refused, so a new one is safe until someone has thought about it.
constexpr SafeOption safe_options[] = {
    {"--advisories", OptionValue::input},
    {"--baseline", OptionValue::output, ".json", "--from"},
    {"--encoding"},
    {"--exclude", OptionValue::added},
    {"--fail-on"},
    {"--fail-under"},
    {"--fail-unproven"},
    {"--heap"},
    {"--html", OptionValue::output, ".html"},
    {"--ignore", OptionValue::added},
    {"--ignore-file", OptionValue::input},
    {"--jacoco", OptionValue::input, "", "--recording"},
    {"--jobs"},
    {"--level"},
    {"--limit", OptionValue::added},
    {"--links", OptionValue::input},
    {"--markdown", OptionValue::output, ".md"},
    {"--no-jacoco-excludes"},
    {"--offline"},
    {"--output-dir", OptionValue::output},
    {"--package"},
    {"--package-map", OptionValue::input},
    {"--recording", OptionValue::input, "", "--jacoco"},
    {"--sarif", OptionValue::output, ".sarif"},
    {"--scan", OptionValue::input},
    {"--seed"},
    {"--shaded"},
    {"--sites-only"},
    {"--sources", OptionValue::input},
    {"--strategy"},
    {"--test-timeout"},
    {"--time-limit"},
};

/// The others guard against inputs that would exhaust the machine.
constexpr std::string_view safe_limits[] = {"paths", "change-sites", "report-source"};

const SafeOption* safe_option(std::string_view flag) {
    const auto* found = std::ranges::find(safe_options, flag, &SafeOption::flag);
    return found != std::end(safe_options) ? found : nullptr;
}

const Flag* flag_named(const Usage& usage, std::string_view name) {
    const auto found = std::ranges::find(usage.flags, name, &Flag::names);
    return found != usage.flags.end() ? &*found : nullptr;
}

/// `command` is empty for any.
bool some_command_has(const Commands& commands, std::string_view command, std::string_view flag) {
    return std::ranges::any_of(commands, [&](const std::unique_ptr<Command>& one) {
        const Usage usage = one->usage();
        return (command.empty() || usage.name == command) && flag_named(usage, flag) != nullptr;
    });
}

std::string from_working_folder(const Path& path) {
    return (lies_in(path, resolved(".")) ? path.lexically_relative(resolved(".")) : path).generic_string();
}

/// The nearest at or above `input`, up to the root of its repository. Outside of one, the search ends at the working
/// folder, or at once if that is elsewhere.
std::optional<Path> find_options_file(const Path& input) {
    const Path start = is_folder(input) ? resolved(input) : resolved(input).parent_path();
    const auto is_repository = [](const Path& folder) {
        return is_folder(folder / ".git") || is_file(folder / ".git");
    };
    Path top = start;
    while (!is_repository(top) && top.has_relative_path()) top = top.parent_path();
    if (!is_repository(top)) top = lies_in(start, resolved(".")) ? resolved(".") : start;
    for (Path folder = start;; folder = folder.parent_path()) {
        if (is_file(folder / usual_options_file)) return folder / usual_options_file;
        if (folder == top || !folder.has_relative_path()) return std::nullopt;
    }
}

std::string chosen_options_file(const Usage& usage, const std::string& named) {
    if (named == "none") return {};
    // The original's scripts must not change with a file that it does not know.
    if (!named.empty() || usage.name == "process") return named;
    const Flag* operands = flag_named(usage, "INPUT");
    const Flag::List none;
    const Flag::List& inputs = operands != nullptr ? *std::get<Flag::List*>(operands->target) : none;
    const std::optional<Path> file = find_options_file(inputs.empty() ? "." : inputs.front());
    if (!file) return {};
    if (!lies_in(resolved(*file), file->parent_path())) {
        throw InputError(from_working_folder(*file), "it is a link to a file outside its folder",
                         "Put the options into the file itself, or name the other file with --options");
    }
    return from_working_folder(*file);
}

std::string confined_path(const std::string& place, const std::string& value, const SafeOption& option,
                          const Path& folder) {
    const Path path = resolved(folder / value);
    const std::string remedy = fmt::format("Name another path, or give {} on the command line", option.flag);
    if (!lies_in(path, folder))
        throw InputError(place, fmt::format("{} lies outside the folder of this file", value), remedy);
    if (option.value == OptionValue::input) return from_working_folder(path);
    const std::string below = '/' + path.lexically_relative(folder).generic_string();
    if (below != "/." && contains(below, "/."))
        throw InputError(place, fmt::format("{} is hidden, and such places hold the settings of tools", value), remedy);
    if (!below.ends_with(option.ending))
        throw InputError(place, fmt::format("{} does not end in {}", value, option.ending), remedy);
    return from_working_folder(path);
}

void check_value(const std::string& place, const std::string& value, const Flag& flag) {
    const bool is_switch = std::holds_alternative<bool*>(flag.target);
    const std::string_view choices = is_switch ? "true|false" : flag.value_name;
    if (contains(choices, "|") && std::ranges::count(split(choices, '|'), value) == 0) {
        throw InputError(place, fmt::format("\"{}\" is no value of {}", value, flag.names.substr(2)),
                         fmt::format("Write one of {}", choices));
    }
    const std::string_view limit = trim(std::string_view(value).substr(0, value.find('=')));
    if (flag.names == "--limit" && std::ranges::count(safe_limits, limit) == 0) {
        throw InputError(place, fmt::format("a file of options cannot set the limit {}", limit),
                         "It can set paths, change-sites and report-source. Give any other on the command line");
    }
}

unsigned whole_number(const std::string& place, const std::string& value) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error != std::errc() || end != value.data() + value.size())
        throw InputError(place, fmt::format("\"{}\" is not a whole number", value), "Write digits alone, like 30");
    return number;
}

void check_name(const std::string& place, const std::string& flag, const std::string& section,
                const Commands& commands) {
    const std::string_view name = std::string_view(flag).substr(2);
    if (!some_command_has(commands, section, flag)) {
        throw InputError(place,
                         fmt::format("{} option \"{}\"", section.empty() ? "there is no" : section + " has no", name),
                         fmt::format("Write `name = value`, with a name that `{} {} --help` lists, less its dashes",
                                     program_name, section.empty() ? "COMMAND" : section));
    }
    if (safe_option(flag) == nullptr) {
        throw InputError(place, fmt::format("a file of options cannot set {}, since it comes with a checkout", name),
                         fmt::format("Remove the line, and give {} on the command line", flag));
    }
}

}  // namespace

std::vector<OptionsFile::Setting> OptionsFile::read(const Path& file, const Commands& commands) {
    std::vector<Setting> settings;
    std::string section;
    for (const ListItem& item : read_list_file(file, Limits(), std::nullopt)) {
        const std::string place = fmt::format("{}:{}", file.generic_string(), item.line);
        const std::string_view line = item.text;
        if (line.starts_with('[')) {
            section = trim(before_last(line.substr(1), ']'));
            if (line.ends_with(']') && !section.empty() && some_command_has(commands, section, "--options")) continue;
            throw InputError(place, fmt::format("{} names no command", line), "Start a section like [analyze]");
        }
        const std::size_t equals = line.find('=');
        const std::string flag = "--" + std::string(trim(line.substr(0, equals)));
        check_name(place, flag, section, commands);
        const std::string_view value = equals == std::string_view::npos ? "" : trim(line.substr(equals + 1));
        if (value.empty()) throw InputError(place, "the option has no value", "Write `name = value`, or `name = true`");
        settings.push_back({place, section, flag, std::string(value)});
    }
    return settings;
}

void OptionsFile::apply(const Commands& commands, const Usage& usage, const std::set<std::string_view>& given) {
    const Flag* own = flag_named(usage, "--options");
    if (own == nullptr) return;
    std::string& file = *std::get<std::string*>(own->target);
    file = chosen_options_file(usage, file);
    if (file.empty()) return;

    const Path folder = resolved(Path(file).has_parent_path() ? Path(file).parent_path() : Path("."));
    const std::vector<Setting> settings = read(file, commands);
    // Backwards, so that lists are built in front of what the command line adds, which thus has the last word.
    for (std::size_t at = settings.size(); at-- > 0;) {
        const Setting& setting = settings[at];
        const Flag* flag = flag_named(usage, setting.flag);
        const SafeOption* option = safe_option(setting.flag);
        if (flag == nullptr || option == nullptr || (!setting.command.empty() && setting.command != usage.name))
            continue;
        const bool is_replaced = given.contains(option->flag) && option->value != OptionValue::added;
        if (!is_replaced && !given.contains(option->yields_to)) set(*flag, setting, folder);
    }
}

void OptionsFile::set(const Flag& flag, Setting setting, const Path& folder) {
    setting.is_one_of_many = std::holds_alternative<Flag::List*>(flag.target);
    const auto later = std::ranges::find(applied_, setting.flag, &Setting::flag);
    if (later != applied_.end() && !setting.is_one_of_many) {
        if (later->command != setting.command) return;
        throw InputError(later->place, fmt::format("{} is already set at {}", flag.names.substr(2), setting.place),
                         "Remove one of the two lines");
    }
    check_value(setting.place, setting.value, flag);
    const SafeOption& option = *safe_option(setting.flag);
    if (option.value == OptionValue::input || option.value == OptionValue::output)
        setting.value = confined_path(setting.place, setting.value, option, folder);

    if (auto* const* on = std::get_if<bool*>(&flag.target)) **on = setting.value == "true";
    if (auto* const* number = std::get_if<unsigned*>(&flag.target))
        **number = whole_number(setting.place, setting.value);
    if (auto* const* text = std::get_if<std::string*>(&flag.target)) **text = setting.value;
    if (auto* const* list = std::get_if<Flag::List*>(&flag.target)) (*list)->insert((*list)->begin(), setting.value);
    applied_.push_back(std::move(setting));
}

InputError OptionsFile::located(const InputError& error) const {
    for (const Setting& setting : applied_) {
        const bool is_named =
            error.location() == setting.value || error.location() == setting.flag + ' ' + setting.value;
        const bool is_meant = !setting.is_one_of_many || contains(error.cause(), '"' + setting.value + '"') ||
                              contains(error.cause(), '`' + setting.value + '`');
        if (is_named || (error.location() == setting.flag && is_meant))
            return {setting.place + ": " + error.location(), error.cause(), error.remedy()};
    }
    return error;
}

}  // namespace fika::cli
