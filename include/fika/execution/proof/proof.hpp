#pragma once

#include <memory>
#include <span>

#include "fika/execution/worker/compiler.hpp"
#include "fika/execution/worker/tests.hpp"

namespace fika::proof {

/// What a test did at a site, the weakest first.
enum class Evidence : std::uint8_t {
    not_linked,      ///< The class path lacks the target.
    null_receiver,   ///< So the call never ran.
    stand_in,        ///< The call landed in a class, lambda, proxy or mock of the test.
    no_entry_point,  ///< It ran, but the test came in through code that is not public.
    unsteady,        ///< It ran as it should, but not in every round.
    proven,
};

struct SiteEvidence {
    std::size_t site = 0;  ///< An index into the plan's sites.
    Evidence evidence = Evidence::proven;
    std::string detail;  ///< For people: the stand-in's class, or the method that was no entry point.
    /// The class of the object that took a virtual call, like `com.foo.Bar`. It may be one of the project's.
    std::string receiver;
};

struct TestProof {
    std::string type;  ///< `com.foo.BarFikaTest`.
    std::string method;
    /// `passed` only if it passed in every round. A test that fails can still prove a site; one that times out cannot.
    worker::TestStatus status = worker::TestStatus::passed;
    std::string problem;                     ///< Unless it passed: what it threw, or how it ended.
    std::vector<SiteEvidence> sites;         ///< Each site that it came to, in order.
    std::vector<program::CodeLocation> ran;  ///< The starts of the lines that ran in watched methods, sorted.

    [[nodiscard]] bool proves(std::size_t site) const;
    /// Whether it entered a watched method.
    [[nodiscard]] bool entered(program::MethodId watched) const;
    /// How many of a path's methods it entered, counting from the entry point up to the first that it did not.
    [[nodiscard]] std::size_t progress(std::span<const program::MethodId> path) const;
};

struct ScenarioProof {
    enum class State : std::uint8_t {
        ran,
        does_not_compile,
        refused,    ///< It shadows a class, or meddles with the probes.
        abandoned,  ///< The time was up, or an interrupt came, before its last round.
    };

    State state = State::abandoned;
    std::string problem;           ///< The compiler's messages, or why it was refused.
    std::vector<TestProof> tests;  ///< In the order of the source. Empty unless it ran.
};

struct ProofPlan {
    std::vector<worker::Site> sites;
    std::vector<program::MethodId> watched;  ///< For `TestProof::ran`: the methods on the sites' paths.
    std::vector<std::string> javac_flags;
};

struct ProofOptions {
    /// Every test runs alone, with new copies of all project and dependency classes. Each round has a new JVM, which
    /// the files of one call share.
    static constexpr unsigned rounds = 3;

    /// Each file has one top-level class and names no other file's, so one run of javac can take them all.
    bool files_are_independent = false;
    /// With `project`, the tests of a round share the libraries, of which Mockito alone takes seconds to start. It is
    /// for a caller that knows by other means that they pass alone.
    worker::Fresh fresh = worker::Fresh::everything;
    worker::Deadline deadline;  ///< For each test.
};

/// Says which sites a test's source really runs, by way of an entry point. docs/verify.md has the rules.
class Prover {
public:
    Prover(const worker::Runtime& runtime, const worker::ClassPath& class_path, const program::Program& program,
           const ProofPlan& plan, const Context& context);
    ~Prover();
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;

    /// Compiles each file alone, and runs its tests. A test that proves nothing in one round is left out of the next.
    /// Many threads may call this at once; they share one warm compiler.
    [[nodiscard]] std::vector<ScenarioProof> prove(std::span<const worker::SourceFile> files,
                                                   const ProofOptions& options = {}) const;

    /// Why no run can prove this site, or nothing if one can.
    [[nodiscard]] std::string_view unprovable_because(std::size_t site) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fika::proof
