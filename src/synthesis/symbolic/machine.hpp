#pragma once

#include "goal_distance.hpp"
#include "recipes.hpp"
#include "state.hpp"

namespace fika::symbolic {

/// Thrown when the frames have changed, to go on with whatever instruction is next.
struct FramesChanged {};

/// Thrown to drop a path that no test can take, or that is of no interest.
struct Pruned {};

/// Runs one path at a time.
///
/// A "question" is any call that may fork, such as `decide`. A fork is a copy of the path that runs the current
/// instruction again with the other answer. So an instruction may pop at any time, but must ask all its questions
/// before it pushes or changes anything.
class Machine {
public:
    enum class Stop : std::uint8_t {
        ended,
        dropped,
        stuck,  ///< Dropped too, but at a point where a JVM would go on.
        forked,
    };

    Machine(const program::Program& program, const Query& asked);

    /// Until `state` has an ending and every input that it needs, if `finishes`; else until it has an ending.
    Stop run(bool finishes = false);

    [[nodiscard]] Frame& frame() { return state.frames.back(); }
    [[nodiscard]] const Step& step() { return frame().routine->steps[frame().pc]; }
    Term pop();
    /// Ends the path if the code does not verify.
    Term pop(Sort sort);
    void push(Term value);
    Term& local(std::int32_t slot) { return state.slots[frame().base + slot]; }
    /// Puts back what the instruction has popped.
    void rewind() { state.top = top_before_; }

    /// Says which way this path goes, and forks one that goes the other way if any input does.
    bool decide(Term condition);
    /// Picks one of the ways to make an input. `holds` and `fails` say what each means, if that is worth saying.
    bool opt(std::string holds, std::string fails, std::int64_t key);
    /// The value of an int, with a fork for each other. Only `bounds.loop` of them, unless `is_finite`.
    std::int32_t pick(Term term, bool is_finite = false);
    /// For what holds on any JVM that does not run out of memory.
    void assume(Term condition);
    /// Ties the terms to their present values, which makes the path approximate. A few forks try others.
    void pin(std::span<const Term> values, std::string why);
    Term pinned(Term term, std::string why);
    /// Keeps arrays and strings to sizes that a test can have.
    void keep_small();
    bool is_small();
    /// With the present inputs.
    Term value(Term term) { return term.is_constant() ? term : Evaluator(terms, state.path.model())(term); }
    /// A constant, if the path leaves the integer only one value.
    [[nodiscard]] Term settled(Term term) const;

    /// Records that some behaviour may go unseen here.
    const Gap& note(Gap gap);
    /// The same, for a gap that is not about the place where the path is.
    void note_of_all(const Gap& gap) { ++gaps_[{gap, {}}]; }
    void approximate(std::string why);
    /// For what holds when a test calls the method, but need not wherever else it runs. Only a refutation minds.
    void take_for_granted(std::string what) {
        if (refutes()) note({Gap::Kind::approximation, std::move(what)});
    }
    /// The innermost instruction of the project, leaving out the `skipped` innermost frames.
    [[nodiscard]] program::CodeLocation place(std::size_t skipped = 0) const;
    [[nodiscard]] bool refutes() const { return query.goal && query.goal->mode == Goal::Mode::refute; }
    [[nodiscard]] bool is_finishing() const { return finishes_; }
    [[nodiscard]] bool is_out_of_time() const;
    /// The work so far, in units of about one short path. No machine changes it.
    [[nodiscard]] std::size_t effort() const { return ticks_ / 10'000 + solver.effort() + 2 * jvm_runs.size(); }
    [[nodiscard]] bool has_gaps() const { return !gaps_.empty(); }
    [[nodiscard]] std::vector<Omission> omissions() const;

    const Query& query;
    Terms terms;
    Solver solver;
    Resolver resolver;
    Recipes recipes;
    GoalDistance goal_distance;
    std::map<std::uint64_t, sequence::SequenceRun> jvm_runs;  ///< By the hash of the sequence.
    /// How often each way out of each question was taken, by `State::fork_key`.
    HashMap<std::uint64_t, unsigned> visits;

    State state;
    std::vector<State> forks;
    Gap last_obstacle;  ///< To finishing a path.

private:
    Stop run_steps();
    void check_bounds();
    bool fork(Term condition, std::uint64_t key);
    [[nodiscard]] std::uint64_t key_of_question() const;
    unsigned& forks_here();

    std::map<std::pair<Gap, program::CodeLocation>, std::size_t> gaps_;
    std::uint32_t top_before_ = 0;
    unsigned questions_ = 0;  ///< That the current instruction has asked.
    bool is_counted_ = false;
    bool finishes_ = false;
    std::size_t ticks_ = 0;
    std::size_t ticks_at_measuring_ = 0;
};

/// Runs the instruction of the top frame, and moves on.
void execute(Machine& m, const Step& step);

}  // namespace fika::symbolic
