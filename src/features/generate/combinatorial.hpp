#pragma once

#include <map>

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/construction/makers.hpp"
#include "search_types.hpp"

/// The steps of the combinatorial strategy, which docs/combinatorial.md describes.
namespace fika::generate {

/// Sees to it that the pool has building blocks of the classes that a plan names.
class Initialiser {
public:
    explicit Initialiser(search::ComponentManager& manager) : manager_(manager) {}

    /// Adds some tries at making one, if the pool lacks the class and has not been denied it too often.
    /// True if it is worth waiting a round for them.
    bool request(const program::Class& type, std::string_view package, std::vector<Candidate>& candidates);
    void begin_round() { ++round_; }

    /// The pool's components of just that class, or of any subclass of an abstract one. Shortest first.
    [[nodiscard]] std::vector<const search::Component*> components(const program::Class& type,
                                                                   std::string_view package) const;

    /// A few for each class that the plan names, in the order of their names.
    [[nodiscard]] std::vector<Block> blocks_for(const Plan& plan) const;

private:
    struct Effort {
        unsigned rounds = 0;
        unsigned last_round = 0;
    };

    search::ComponentManager& manager_;
    HashMap<const program::Class*, Effort> efforts_;
    unsigned round_ = 1;
};

/// Takes the blocks of `--building-blocks` through one run. Each then is in the pool for good, or is reported.
class StoredBlocks {
public:
    StoredBlocks(search::ComponentManager& manager, const Subject& subject, const PlanOptions& options)
        : manager_(manager), subject_(subject), options_(options) {}

    /// To be called in each round. Only the first has candidates.
    std::vector<Candidate> propose();
    void learn(const Candidate& candidate, const SequenceRun& run);

private:
    void drop(std::size_t block, std::string_view why) const;

    search::ComponentManager& manager_;
    const Subject& subject_;
    const PlanOptions& options_;
    bool proposed_ = false;
    std::map<std::size_t, construction::Visibility> running_;  ///< By position among the blocks.
};

/// A sequence for a row: blocks for the receiver and the arguments, and then the call. Empty if one is lacking, which
/// the row is told.
sequence::Sequence extend(const MethodPlan& plan, Row& row, const Initialiser& initialiser,
                          search::ComponentManager& manager);

/// Marks the row as covered if the call returned, and was given objects of just the row's types.
void judge(const MethodPlan& plan, Row& row, const sequence::Sequence& sequence, const SequenceRun& run,
           const sequence::Types& types);

/// Decides which types each parameter of a method is given, and in which combinations.
class Planner {
public:
    Planner(const sequence::Types& types, construction::Makers& makers, unsigned level);

    MethodPlan plan(const program::Method& method);

private:
    using Classes = std::vector<const program::Class*>;

    Domain domain_of(std::string_view declared, const program::Method& method);
    const Classes& ranked_subtypes(const program::Class& type, std::string_view package);

    const sequence::Types& types_;
    construction::Makers& makers_;
    unsigned level_;
    Classes in_jdk_;  ///< The concrete classes of the JDK that there is a way to make.
    HashMap<std::string, std::unique_ptr<Classes>> ranked_;
};

}  // namespace fika::generate
