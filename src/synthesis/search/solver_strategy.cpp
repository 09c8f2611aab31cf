#include <algorithm>
#include <utility>

#include "fika/support/process/interrupt.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::search {
namespace {

using process::Clock;

constexpr unsigned visits_before_solving = 4;
constexpr std::size_t most_solved_paths = 3;
constexpr unsigned most_doublings = 5;
constexpr std::chrono::milliseconds first_allowance{1000};
/// Beside other strategies, the solver gets this and a quarter of the time so far.
constexpr std::chrono::seconds head_start{4};

/// What the solver has been asked about one site.
struct Inquiry {
    unsigned attempts = 0;
    std::size_t next_path = 0;
    unsigned doublings = 0;
    bool wants_more_time = false;
    bool finished = false;
};

class SolverStrategy final : public Strategy {
public:
    SolverStrategy(Campaign& campaign, SolverOptions options)
        : campaign_(campaign),
          options_(std::move(options)),
          follows_guide_(std::ranges::count(options_.strategies, StrategyKind::guided) > 0),
          inquiries_(campaign.goals.size()) {}

    std::vector<Candidate> propose() override {
        const bool is_alone = options_.strategies.size() == 1;
        while (options_.solver && Clock::now() < options_.end && !process::interrupted()) {
            if (!is_alone && spent_ > head_start + (Clock::now() - start_) / 4) break;
            const std::optional<std::size_t> goal = next_goal();
            if (!goal) break;
            const Clock::time_point before = Clock::now();
            std::vector<Candidate> candidates = ask(campaign_.goals[*goal], inquiries_[*goal]);
            spent_ += Clock::now() - before;
            if (!candidates.empty() || !is_alone) return candidates;
        }
        return {};
    }

private:
    /// Of those asked about least, one at which a condition is in the way.
    std::optional<std::size_t> next_goal() {
        std::optional<std::size_t> best;
        unsigned best_rank = 0;
        for (std::size_t at = 0; at < inquiries_.size(); ++at) {
            const Goal& goal = campaign_.goals[at];
            if (!goal.is_open() || inquiries_[at].finished ||
                (follows_guide_ && goal.idle_visits < visits_before_solving))
                continue;
            unsigned rank = inquiries_[at].attempts;
            if (best && rank >= best_rank) continue;
            if (goal.guide && !is_at_condition(*goal.guide)) rank += 2;
            if (best && rank >= best_rank) continue;
            best = at;
            best_rank = rank;
        }
        return best;
    }

    [[nodiscard]] bool is_at_condition(const Guide& guide) const {
        const std::vector<Guide::Approach> nearest = guide.approaches(campaign_.archive, 1);
        return !nearest.empty() && campaign_.archive[nearest[0].milestone->probe].distance > 0;
    }

    std::vector<Candidate> ask(Goal& goal, Inquiry& inquiry) {
        const findings::Findings& findings = campaign_.findings;
        const reach::Site& site = findings.sites[goal.site];
        const std::size_t path_count = findings.routes.entry_points(site.caller()).size();
        std::vector<reach::Step> path = findings.shortest_path(site);
        if (inquiry.next_path < path_count) {
            path = findings.routes.steps(site.caller(), inquiry.next_path);
            path.push_back({site.caller(), site.at()});
        }
        const std::string_view package = findings.program[path.front().method].owner->package();
        const Solution solution = options_.solver({
            .site = site,
            .path = std::move(path),
            .package = std::string(package),
            .nearest = nearest_sequence(goal, package),
            .objects = [&](std::string_view type) { return objects(type, package); },
            .attempt = inquiry.attempts++,
            .end = std::min(options_.end, Clock::now() + first_allowance * (1U << inquiry.doublings)),
        });

        if (solution.infeasible) {
            goal.setback = {Miss::infeasible, solution.reason, 0};
            goal.state = Goal::State::given_up;
        }
        inquiry.wants_more_time = inquiry.wants_more_time || solution.worth_more_time;
        if (++inquiry.next_path >= std::min(path_count, most_solved_paths)) {
            inquiry.next_path = 0;
            inquiry.finished = !std::exchange(inquiry.wants_more_time, false) || ++inquiry.doublings > most_doublings;
        }
        std::vector<Candidate> candidates;
        for (const sequence::Sequence& sequence : solution.candidates) candidates.push_back({sequence, package, &goal});
        return candidates;
    }

    sequence::Sequence nearest_sequence(Goal& goal, std::string_view package) {
        for (const Guide::Approach& approach : campaign_.guide_to(goal).approaches(campaign_.archive, 4)) {
            const sequence::Sequence& sequence = campaign_.archive[approach.milestone->probe].shortest->sequence;
            if (campaign_.materials.types.is_accessible(sequence, package)) return sequence;
        }
        return {};
    }

    [[nodiscard]] std::vector<sequence::Sequence> objects(std::string_view type, std::string_view package) const {
        constexpr std::size_t most = 16;
        std::vector<sequence::Sequence> sequences;
        const program::Class* wanted = campaign_.materials.types.find(type);
        if (wanted == nullptr) return sequences;
        for (const Piece* piece : campaign_.materials.pool.all(*wanted, package)) {
            if (sequences.size() == most) break;
            sequence::Sequence& sequence = sequences.emplace_back(piece->sequence);
            if (piece->object + 1 < sequence.size())
                sequence.add(sequence::cast(sequence[piece->object].type, piece->object));
        }
        return sequences;
    }

    Campaign& campaign_;
    SolverOptions options_;
    bool follows_guide_;
    std::vector<Inquiry> inquiries_;
    Clock::time_point start_ = Clock::now();
    Clock::duration spent_{};
};

}  // namespace

std::unique_ptr<Strategy> make_solver_strategy(Campaign& campaign, SolverOptions options) {
    return std::make_unique<SolverStrategy>(campaign, std::move(options));
}

}  // namespace fika::search
