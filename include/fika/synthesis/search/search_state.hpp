#pragma once

#include "fika/synthesis/search/component_manager.hpp"
#include "fika/synthesis/search/guide.hpp"
#include "fika/synthesis/search/subject.hpp"

namespace fika::search {

/// A site with a path, and how the search for it stands. Its index among the goals is that of its probe.
struct Goal {
    enum class State : std::uint8_t {
        open,
        found,      ///< A sequence has run it.
        witnessed,  ///< A scenario for it awaits its proof.
        proven,
        given_up,
    };

    reach::SiteId site;
    State state = State::open;
    std::unique_ptr<Guide> guide;  ///< Made when it is first needed.

    /// What went wrong with a run that came nearer than any in the archive.
    struct Failure {
        Miss miss = Miss::not_tried;
        std::string detail;
        double fitness = Guide::nowhere;
    } failure;
    unsigned rejections = 0;  ///< Of sequences that ran the site.
    bool needs_public_calls = false;
    bool needs_return = false;  ///< An exception has turned out to wrap an accident.
    unsigned idle_visits = 0;   ///< Of the guided strategy, since it last came nearer.

    [[nodiscard]] bool is_open() const { return state == State::open; }
    [[nodiscard]] bool needs_witness() const { return state <= State::found; }
    /// Opens it again, unless this has happened too often.
    void reject(Miss miss, std::string detail);
    void give_up(Miss miss, std::string detail);
};

/// What the strategies share: the goals, and all that the runs so far have taught.
class SearchState {
public:
    SearchState(const Subject& subject, std::vector<Goal> wanted, IdVector<worker::ProbeId, worker::Probe> all_probes,
                std::uint64_t seed);

    const Guide& guide_to(Goal& goal);
    [[nodiscard]] bool has_open_goal() const;

    /// Whether a test can say it, and it is worth the risk, given the time that its calls have cost before.
    bool admits(const sequence::Sequence& sequence);
    /// Feeds the pool, the archive and the merits of the actions. True if the run hit a probe that none had.
    bool learn(const sequence::Sequence& sequence, std::string_view package, const sequence::SequenceRun& run);
    [[nodiscard]] Individual individual_of(const sequence::Sequence& sequence, std::string_view package,
                                           const sequence::SequenceRun& run) const;

    const findings::Findings& findings;
    const program::Program& program;  ///< As in the subject.
    ComponentManager manager;
    ProbeMap probes;
    Archive archive;
    std::vector<Goal> goals;
    /// The methods to call where there are no goals. One may be there more than once, to be called more often.
    std::vector<const program::Method*> focus;

private:
    void update_merits(const sequence::Sequence& sequence, const sequence::SequenceRun& run);

    construction::Setters setters_;
    std::vector<std::string> local_paths_;
};

/// A test may use only the Java that the project is built for.
std::vector<std::string> javac_flags(const Subject& subject);

/// Whether a test could do the same: it returned or threw, did no harm, and left the JVM well.
bool is_clean(const sequence::SequenceRun& run);

/// Whether it ended in an exception that no code throws on purpose, such as a null pointer, or in one that wraps such.
bool is_accident(const sequence::SequenceRun& run);

/// Whether it ran the site with this index.
bool hits(const sequence::SequenceRun& run, std::size_t goal);

/// An estimate that does not change with the load of the machine. 0 for an ordinary run.
double seconds_lost_by(const sequence::SequenceRun& run);

}  // namespace fika::search
