#include "fika/features/reduce/printed_failure.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "replace_all.hpp"

namespace fika::reduce {
namespace {

using TextLines = std::span<const std::string_view>;

constexpr std::string_view cause_prefix = "Caused by: ";

bool is_dotted_name(std::string_view name) {
    return contains(name, ".") && !name.starts_with('.') && !name.ends_with('.') &&
           std::ranges::all_of(name, [](char byte) { return is_name_byte(byte) || byte == '.'; });
}

std::uint32_t leading_number(std::string_view text) {
    std::uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// `at app//com.foo.Bar.baz(Bar.java:12)`. The JUnit console leaves out the `at`.
std::optional<worker::StackFrame> parse_frame(std::string_view line) {
    line = trim(line);
    const bool has_at = line.starts_with("at ") || line.starts_with("at\t");
    if (has_at) line = trim(line.substr(3));
    const std::size_t open = line.rfind('(');
    const std::size_t close = line.rfind(')');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open) return std::nullopt;
    const std::string_view place = line.substr(open + 1, close - open - 1);
    const std::string_view name = after_last(line.substr(0, open), '/');
    const bool is_placeless = place == "Native Method" || place == "Unknown Source";
    if (!contains(name, ".") || (!has_at && (contains(line.substr(0, open), " ") || close + 1 != line.size())) ||
        (!has_at && !is_placeless && !contains(place, ".java"))) {
        return std::nullopt;
    }
    worker::StackFrame frame{std::string(before_last(name, '.')), std::string(after_last(name, '.'))};
    if (!is_placeless) frame.file = place.substr(0, place.find(':'));
    if (contains(place, ":")) frame.line = leading_number(after_last(place, ':'));
    return frame;
}

/// `com.foo.Oops: message`, after what the JVM or a test runner puts before it.
std::optional<worker::Thrown> parse_header(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with("Exception in thread \"") && contains(line, "\" ")) line.remove_prefix(line.find("\" ") + 2);
    for (const std::string_view prefix : {cause_prefix, std::string_view("=> ")}) {
        if (line.starts_with(prefix)) line.remove_prefix(prefix.size());
    }
    const std::size_t colon = line.find(':');
    const std::string_view type = trim(line.substr(0, colon));
    if (!is_dotted_name(type) || !is_upper(after_last(type, '.')[0])) {
        return std::nullopt;
    }
    worker::Thrown thrown{.type = std::string(type)};
    if (colon != std::string_view::npos)
        thrown.message = line.substr(colon + (line.substr(colon + 1, 1) == " " ? 2 : 1));
    return thrown;
}

bool is_named_like_exception(std::string_view type) {
    return contains(type, "Exception") || contains(type, "Error") || contains(type, "Failure");
}

/// The exception that `lines` end with. Unless they start with it, other output comes first, so it is the last one.
std::optional<worker::Thrown> parse_heading(TextLines lines, bool may_start_with_it) {
    std::optional<worker::Thrown> thrown;
    std::size_t start = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        std::optional<worker::Thrown> found = parse_header(lines[at]);
        if (!found || (thrown && !is_named_like_exception(found->type))) continue;
        thrown = std::move(found);
        start = at;
        if (may_start_with_it && at == 0) break;
    }
    if (thrown && thrown->message) {
        for (const std::string_view line : lines.subspan(start + 1)) (*thrown->message += '\n') += line;
    }
    return thrown;
}

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(" \t"); }

/// Takes the frames from the front of `lines`, and passes over the traces of suppressed exceptions.
void take_frames(TextLines& lines, worker::Thrown& thrown, const worker::Thrown* enclosing) {
    std::size_t suppressed_at = std::string_view::npos;
    for (; !lines.empty(); lines = lines.subspan(1)) {
        const std::string_view line = trim(lines[0]);
        if (line.starts_with("Suppressed: ")) suppressed_at = std::min(suppressed_at, indent_of(lines[0]));
        if (suppressed_at != std::string_view::npos) {
            if (line.empty() || indent_of(lines[0]) < suppressed_at) return;
        } else if (std::optional<worker::StackFrame> frame = parse_frame(line)) {
            thrown.frames.push_back(std::move(*frame));
        } else if (line.starts_with("... ") && enclosing != nullptr) {
            const std::vector<worker::StackFrame>& outer = enclosing->frames;
            const std::size_t shared = std::min<std::size_t>(leading_number(line.substr(4)), outer.size());
            thrown.frames.insert(thrown.frames.end(), outer.end() - static_cast<std::ptrdiff_t>(shared), outer.end());
        } else if (!line.empty() && line != "[...]") {
            return;
        }
    }
}

std::vector<worker::Failure> parse_traces(TextLines lines, bool needs_frames) {
    while (!lines.empty() && trim(lines[0]).empty()) lines = lines.subspan(1);
    std::vector<worker::Failure> failures;
    while (!lines.empty()) {
        const bool is_cause = !failures.empty() && trim(lines[0]).starts_with(cause_prefix);
        const auto ends_heading = [&](std::string_view line) {
            return parse_frame(line) || (is_cause && trim(line).starts_with("... "));
        };
        const auto length = static_cast<std::size_t>(std::ranges::find_if(lines, ends_heading) - lines.begin());
        if (length == lines.size() && !is_cause && (needs_frames || !failures.empty())) break;

        std::optional<worker::Thrown> heading = parse_heading(lines.first(length), is_cause || failures.empty());
        worker::Thrown thrown = heading.value_or(worker::Thrown());
        lines = lines.subspan(length);
        take_frames(lines, thrown, is_cause ? &failures.back().back() : nullptr);
        if (!heading) continue;
        if (!is_cause) failures.emplace_back();
        failures.back().push_back(std::move(thrown));
    }
    return failures;
}

/// `--- com.foo.BarTest::method`, or without the method if the whole class failed.
std::optional<TestName> parse_test_heading(std::string_view line) {
    line = trim(line);
    if (!line.starts_with("--- ")) return std::nullopt;
    line = trim(line.substr(4));
    const std::size_t colons = line.find("::");
    const std::string_view type = line.substr(0, colons);
    if (colons == std::string_view::npos) {
        if (!is_dotted_name(type)) return std::nullopt;
        return TestName{std::string(type), {}};
    }
    // A parameterised test is `method[3]`.
    const std::string_view method = line.substr(colons + 2);
    return TestName{std::string(type), std::string(method.substr(0, method.find_first_of("[(")))};
}

std::string without_colours(std::string_view output) {
    std::string text;
    for (std::size_t at = output.find("\x1B["); at != std::string_view::npos; at = output.find("\x1B[")) {
        text += output.substr(0, at);
        output.remove_prefix(std::min(output.find_first_not_of("0123456789;", at + 2), output.size() - 1) + 1);
    }
    return text += output;
}

std::vector<worker::Failure> find_failures(std::string_view output, const TestName& test, bool needs_frames) {
    const std::string text = without_colours(output);
    std::vector<std::string_view> lines = split(text, '\n');
    for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of('\r') + 1);
    const auto is_heading = [](std::string_view line) { return parse_test_heading(line).has_value(); };
    auto heading = std::ranges::find_if(lines, is_heading);
    if (heading == lines.end()) return parse_traces(lines, needs_frames);

    std::vector<worker::Failure> failures;
    while (heading != lines.end()) {
        const TestName name = *parse_test_heading(*heading);
        const auto start = heading + 1;
        heading = std::find_if(start, lines.end(), is_heading);
        if (name.type != test.type || (name.method != test.method && !name.method.empty())) continue;
        for (worker::Failure& failure : parse_traces({start, heading}, false)) failures.push_back(std::move(failure));
    }
    return failures;
}

}  // namespace

std::vector<worker::Failure> find_printed_failures(std::string_view output, const TestName& test) {
    return find_failures(output, test, true);
}

std::vector<worker::Failure> read_printed_failures(const Path& file, const TestName& test, const Context& context) {
    // A trace that is copied from a web page has such spaces.
    const std::string text =
        replace_all(read_text_file(file, context.limits, context.encodings.named), no_break_space, " ");
    std::vector<worker::Failure> failures = find_failures(text, test, false);
    if (failures.empty()) {
        throw InputError(file, "it holds no failure of " + test.text(),
                         "Give a stack trace as Java prints it, or a failing_tests file with that test");
    }
    return failures;
}

}  // namespace fika::reduce
