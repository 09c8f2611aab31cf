#include <algorithm>
#include <deque>

#include "combinatorial.hpp"
#include "fika/model/program/entry_point.hpp"
#include "fika/support/base/strings.hpp"
#include "portfolio.hpp"

namespace fika::generate {
namespace {

class CombinatorialStrategy final : public PlanStrategy {
public:
    CombinatorialStrategy(SearchState& state, const Subject& subject, const PlanOptions& options)
        : manager_(state.manager), initialiser_(manager_), stored_(manager_, subject, options) {
        plan_.level = options.level;
        Planner planner(manager_.types, manager_.makers, options.level);
        const std::vector<program::MethodId> entries = entry_points_of_goals(state);
        for (const program::Method* method : entries.empty() ? state.focus : public_neighbours(entries)) {
            plan_.methods.push_back(planner.plan(*method));
        }

        // The methods that lead to a site first, and the first row of each before the second of any.
        for (MethodPlan& method : plan_.methods) {
            for (Row& row : method.rows) queue_.push_back({&method, &row});
        }
        std::ranges::stable_sort(queue_, {}, [&](const Task& task) {
            return std::pair(!std::ranges::binary_search(entries, task.method->method->id),
                             task.row - task.method->rows.data());
        });
    }

    std::vector<Candidate> propose() override {
        constexpr std::size_t per_round = 64;
        if (std::vector<Candidate> stored = stored_.propose(); !stored.empty()) return stored;
        for (const auto& [hash, task] : std::exchange(running_, {})) try_later(task);

        initialiser_.begin_round();
        std::vector<Candidate> candidates;
        std::vector<Task> waiting;
        while (!queue_.empty() && candidates.size() < per_round && waiting.size() < per_round) {
            const Task task = queue_.front();
            queue_.pop_front();
            if (lacks_blocks(task, candidates)) {
                waiting.push_back(task);
            } else if (sequence::Sequence sequence = extend(*task.method, *task.row, initialiser_, manager_);
                       sequence.empty()) {
                try_later(task);
            } else {
                running_.emplace_back(sequence.hash(), task);
                candidates.push_back({.sequence = std::move(sequence),
                                      .package = task.method->method->owner->package(),
                                      .may_repeat = true});
            }
        }
        queue_.insert(queue_.begin(), waiting.begin(), waiting.end());
        return candidates;
    }

    void learn(const Candidate& candidate, const SequenceRun& run, bool /*novel*/) override {
        stored_.learn(candidate, run);
        const std::uint64_t own = candidate.sequence.hash();
        for (const auto& [hash, task] : running_) {
            if (hash == own) judge(*task.method, *task.row, candidate.sequence, run, manager_.types);
        }
    }

    Plan take_plan() override {
        plan_.blocks = initialiser_.blocks_for(plan_);
        return std::move(plan_);
    }

private:
    struct Task {
        MethodPlan* method;
        Row* row;
        unsigned tries = 0;
    };

    static std::vector<program::MethodId> entry_points_of_goals(const SearchState& state) {
        std::vector<program::MethodId> entries;
        for (const Goal& goal : state.goals) {
            for (const auto& copy : state.findings.sites[goal.site].copies) {
                std::ranges::copy(state.findings.routes.entry_points(copy.caller), std::back_inserter(entries));
            }
        }
        sort_unique(entries);
        return entries;
    }

    /// All public methods of their classes.
    [[nodiscard]] std::vector<const program::Method*> public_neighbours(
        const std::vector<program::MethodId>& entries) const {
        const program::Program& program = manager_.types.program();
        std::vector<program::ClassId> classes;
        classes.reserve(entries.size());
        for (const program::MethodId entry : entries) classes.push_back(program[entry].owner->id());
        sort_unique(classes);
        std::vector<const program::Method*> methods;
        for (const program::ClassId type : classes) {
            if (!program.sees(program[type])) continue;
            for (const program::Method& method : program[type].methods()) {
                if (is_entry_point(program, method) && manager_.actions.of(method) != nullptr)
                    methods.push_back(&method);
            }
        }
        return methods;
    }

    bool lacks_blocks(const Task& task, std::vector<Candidate>& candidates) {
        const program::Method& method = *task.method->method;
        const std::string_view package = method.owner->package();
        bool lacks = method.is_virtual() && initialiser_.request(*method.owner, package, candidates);
        for (std::size_t at = 0; at < task.row->choices.size(); ++at) {
            const program::Class* type = manager_.types.find(task.method->parameters[at].types[task.row->choices[at]]);
            lacks = (type != nullptr && initialiser_.request(*type, package, candidates)) || lacks;
        }
        return lacks;
    }

    /// With other blocks and values, after all other rows have had their turn.
    void try_later(Task task) {
        constexpr unsigned most_tries = 12;
        if (task.row->state != Row::State::covered && ++task.tries < most_tries) queue_.push_back(task);
    }

    search::ComponentManager& manager_;
    Initialiser initialiser_;
    StoredBlocks stored_;
    Plan plan_;
    std::deque<Task> queue_;
    std::vector<std::pair<std::uint64_t, Task>> running_;  ///< By the hash of the sequence.
};

}  // namespace

std::unique_ptr<PlanStrategy> make_combinatorial_strategy(SearchState& state, const Subject& subject,
                                                          const PlanOptions& options) {
    return std::make_unique<CombinatorialStrategy>(state, subject, options);
}

}  // namespace fika::generate
