#include "fika/synthesis/search/search_state.hpp"

#include <algorithm>

#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::search {

namespace {

using End = sequence::SequenceRun::End;

/// Those that the module's tests see, and those that the user has named outside all modules.
std::vector<archive::ClassRoot> tests_to_learn_from(const program::Program& view) {
    std::vector<archive::ClassRoot> roots;
    for (std::size_t at = 0; at < view.artifact_count(); ++at) {
        const program::ArtifactId id(at);
        if (view[id].origin == program::Origin::test && (view.sees(id) || view[view[id].module].folder.empty()))
            roots.push_back(view[id].root);
    }
    return roots;
}

}  // namespace

void Goal::reject(Miss miss, std::string detail) {
    constexpr unsigned most_rejections = 6;
    give_up(miss, std::move(detail));
    if (++rejections < most_rejections) state = State::open;
}

void Goal::give_up(Miss miss, std::string detail) {
    failure = {miss, std::move(detail), 0};
    state = State::given_up;
}

std::vector<std::string> javac_flags(const Subject& subject) {
    const auto release_of = [](const program::Class& type) { return type.file().major_version - 44; };
    int release = 8;
    for (const program::Class* type : subject.program.classes()) {
        if (type->module() == subject.module) release = std::max(release, release_of(*type));
    }
    const program::Class* of_jdk = subject.program.find("java/lang/Object");
    if (of_jdk == nullptr || release >= release_of(*of_jdk)) return {};
    return {"--release", std::to_string(release)};
}

bool is_clean(const sequence::SequenceRun& run) {
    if (run.end != End::threw) return run.completed() && run.side_effect.empty();
    return run.side_effect.empty() && !run.failure.empty() &&
           !construction::is_among(run.failure.front().type,
                                   " java.lang.OutOfMemoryError java.lang.StackOverflowError ");
}

bool is_accident(const sequence::SequenceRun& run) {
    return std::ranges::any_of(run.failure, [](const worker::Thrown& thrown) {
        const std::string_view name = after_last(thrown.type, '.');
        if (!thrown.type.starts_with("java.")) return false;
        return name.ends_with("Error") || name.ends_with("IndexOutOfBoundsException") ||
               construction::is_among(
                   name,
                   " NullPointerException ClassCastException ArithmeticException ArrayStoreException "
                   "NegativeArraySizeException NoSuchElementException EmptyStackException "
                   "ConcurrentModificationException BufferUnderflowException ");
    });
}

bool hits(const sequence::SequenceRun& run, std::size_t goal) {
    const auto found = std::ranges::lower_bound(run.trace.hits, worker::ProbeId(goal), {}, &worker::Trace::Hit::probe);
    return found != run.trace.hits.end() && found->probe.index() == goal && found->distance == 0;
}

double seconds_lost_by(const sequence::SequenceRun& run) {
    using namespace std::chrono_literals;
    if (run.end == End::timed_out || run.end == End::crashed) return 2;
    if (run.end == End::exited) return 0.5;
    // The first few cost nothing, so it makes no difference on which side of this the loading of classes falls.
    return run.duration > 1s ? 0.3 : run.duration > 100ms ? 0.1 : 0;
}

SearchState::SearchState(const Subject& subject, std::vector<Goal> wanted,
                         IdVector<worker::ProbeId, worker::Probe> all_probes, std::uint64_t seed)
    : findings(subject.findings),
      program(subject.program),
      manager(program, tests_to_learn_from(program), seed, subject.context),
      probes(program, std::move(all_probes)),
      archive(probes.probes.size()),
      goals(std::move(wanted)),
      setters_(findings.graph, program, manager.actions),
      local_paths_{(subject.runtime.folder().parent_path() / "fika-").string()} {
    const auto has_jar = [&](std::string_view name) {
        return std::ranges::any_of(subject.class_path.dependencies,
                                   [&](const Path& jar) { return jar.filename().string().starts_with(name); });
    };
    manager.style.can_run_extensions =
        manager.style.framework != junit::Framework::junit5 ||
        (has_jar(frameworks::jars::jupiter_engine.name) && has_jar(frameworks::jars::platform_launcher.name));
    if (const Path& folder = subject.class_path.working_folder; folder.has_relative_path())
        local_paths_.push_back(folder.string());
}

const Guide& SearchState::guide_to(Goal& goal) {
    if (!goal.guide) {
        const worker::ProbeId probe(static_cast<std::size_t>(&goal - goals.data()));
        goal.guide = std::make_unique<Guide>(findings.sites[goal.site], probe, findings, program, probes,
                                             manager.actions, setters_);
    }
    return *goal.guide;
}

bool SearchState::has_open_goal() const { return std::ranges::any_of(goals, &Goal::is_open); }

bool SearchState::admits(const sequence::Sequence& sequence) {
    constexpr sequence::Variable longest = 160;
    if (!junit::can_write(manager.style, sequence)) return false;
    double tolerance = 1;
    for (const sequence::Statement& statement : sequence.statements) {
        // A comparison can bring in a path of this machine.
        if (std::ranges::any_of(local_paths_, [&](const std::string& path) { return contains(statement.text, path); }))
            return false;
        if (const construction::Action* action = manager.actions.of(statement))
            tolerance = std::min(tolerance, action->tolerance());
    }
    return !sequence.empty() && sequence.size() <= longest && manager.random.fraction() < tolerance;
}

void SearchState::update_merits(const sequence::Sequence& sequence, const sequence::SequenceRun& run) {
    // A lost JVM does not say how far it came, and the last statement is what the sequence is for.
    const bool is_lost = run.values.empty() && seconds_lost_by(run) > 0;
    const sequence::Variable last = is_lost ? sequence.size() - 1 : std::min(run.statements_run(), sequence.size() - 1);
    for (sequence::Variable at = is_lost ? last : 0; at <= last; ++at) {
        construction::Action* action = manager.actions.of(sequence[at]);
        if (action == nullptr) continue;
        ++action->tries;
        if (at < run.statements_run() && run.values[at].kind != sequence::Value::Kind::null) ++action->successes;
        if (at == last) action->seconds_lost += seconds_lost_by(run);
    }
}

Individual SearchState::individual_of(const sequence::Sequence& sequence, std::string_view package,
                                      const sequence::SequenceRun& run) const {
    Individual individual{.sequence = sequence.prefix(run.statements_run() + 1), .package = package};
    for (sequence::Variable at = 0; at < std::min(run.statements_run(), sequence.size()); ++at) {
        individual.classes.push_back(class_at_run_time(manager.types, sequence[at], run.values[at]));
    }
    if (!run.failure.empty()) individual.thrown = run.failure.front().describe();
    return individual;
}

bool SearchState::learn(const sequence::Sequence& sequence, std::string_view package,
                        const sequence::SequenceRun& run) {
    if (run.end == End::abandoned) return false;
    update_merits(sequence, run);
    const bool novel = is_clean(run) && archive.record(
                                            run, [&] { return individual_of(sequence, package, run); }, manager.random);
    if (is_clean(run) || (run.end == End::invalid && run.side_effect.empty())) {
        manager.pool.add_from_run(sequence, run.values, novel, manager.random);
    }
    return novel;
}

}  // namespace fika::search
