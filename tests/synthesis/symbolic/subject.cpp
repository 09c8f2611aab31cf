#include "subject.hpp"

#include <fmt/core.h>

#include "fika/features/explore/request.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/symbolic/refutation.hpp"
#include "fika/synthesis/symbolic/replay.hpp"

namespace fika::symbolic::fixture {
namespace {

Path home_or_default(const Path& java_home) { return java_home.empty() ? archive::find_jdk_home().value() : java_home; }

std::string ending_of(const PathReport& path) {
    if (!path.is_confirmed) return "unconfirmed: " + path.problem;
    if (path.end == PathReport::End::throws) return fmt::format("throws {}", after_last(path.exception, '/'));
    if (path.result.kind != sequence::Value::Kind::primitive) return std::string(trim("returns " + path.result.text));
    return fmt::format("returns {}", static_cast<std::int64_t>(path.result.bits));
}

}  // namespace

Subject::Subject(const test::Files& sources, const std::vector<std::string>& options, const Path& java_home)
    : classes_(test::compile(sources, options) / "classes"),
      program_(std::make_unique<program::Program>(
          program::ProgramInputs{.modules = {{.classes = {{opener_.open(classes_), {}}}}},
                                 .jdk = open_jdk(home_or_default(java_home), opener_)},
          context_)),
      runtime_({home_or_default(java_home)}),
      space_(runtime_, {.project = {classes_}, .dependencies = {runtime_.minimal_junit()}},
             instrument(runtime_, *program_, probes_for({}), context_)) {}

Query Subject::query(std::string_view method) {
    Query made{.jvm = [this](const sequence::Sequence& code) { return run_sequence(worker_, code); }};
    fika::explore::set_method(made, program(), method);
    return made;
}

Exploration Subject::run(const Query& asked) {
    Exploration found = explore(program(), asked);
    replay(found, program(), worker_);
    return found;
}

bool Subject::is_site_infeasible(std::string_view name) {
    const program::Method& method = *query(name).method;
    for (const classfile::Instruction& each : method.code().instructions()) {
        if (is_method_call(each.opcode) && method.owner->file().pool.member(each.pool_index()).name == "site") {
            return is_infeasible(program(), std::array{program::CodeLocation{method.id, each.offset}},
                                 Clock::time_point::max());
        }
    }
    throw std::runtime_error("it has no site");
}

std::vector<std::string> endings_of(const Exploration& exploration) {
    std::vector<std::string> endings;
    for (const PathReport& path : exploration.paths) endings.push_back(ending_of(path));
    sort_unique(endings);
    return endings;
}

std::vector<Gap::Kind> gaps_of(const Exploration& exploration) {
    std::vector<Gap::Kind> kinds;
    for (const Omission& omission : exploration.omissions) kinds.push_back(omission.gap.kind);
    sort_unique(kinds);
    return kinds;
}

std::string describe(const Exploration& exploration) {
    std::string text = fmt::format("{}: {} paths\n", exploration.method->name(), exploration.path_count);
    std::size_t shown = 0;
    for (const PathReport& path : exploration.paths) {
        if (path.is_confirmed && ++shown > 5) continue;
        text += "  " + ending_of(path);
        for (const PathReport::Input& input : path.inputs) text += fmt::format(", {} = {}", input.name, input.value);
        text += '\n';
    }
    for (const Omission& omission : exploration.omissions) {
        text += fmt::format("  gap {}: {}\n", static_cast<int>(omission.gap.kind), omission.gap.detail);
    }
    return text;
}

}  // namespace fika::symbolic::fixture
