#pragma once

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

/// Sees to it that the pool has building blocks of the classes that a plan names.
class Initialiser {
public:
    explicit Initialiser(search::Materials& materials) : materials_(materials) {}

    /// Adds some tries at making one, if the pool lacks the class and has not been denied it too often.
    /// True if it is worth waiting a round for them.
    bool request(const program::Class& type, std::string_view package, std::vector<search::Candidate>& candidates);
    void begin_round() { ++round_; }

    /// The pool's pieces of just that class, or of any subclass of an abstract one. Shortest first.
    [[nodiscard]] std::vector<const search::Piece*> pieces(const program::Class& type, std::string_view package) const;

    /// A few for each class that the plan names, in the order of their names.
    [[nodiscard]] std::vector<Block> blocks_for(const Plan& plan) const;

private:
    struct Effort {
        unsigned rounds = 0;
        unsigned last_round = 0;
    };

    search::Materials& materials_;
    HashMap<const program::Class*, Effort> efforts_;
    unsigned round_ = 1;
};

}  // namespace fika::generate
