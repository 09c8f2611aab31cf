#pragma once

#include "fika/synthesis/construction/hints.hpp"
#include "fika/synthesis/construction/setters.hpp"
#include "fika/synthesis/search/archive.hpp"
#include "fika/synthesis/search/distances.hpp"

namespace fika::search {

/// The probes of the instrumented project.
struct ProbeMap {
    ProbeMap(const program::Program& program, IdVector<worker::ProbeId, worker::Probe> all);

    IdVector<worker::ProbeId, worker::Probe> probes;
    Adjacency<program::MethodId, worker::ProbeId> by_method;  ///< Without those of sites.
};

/// A probe from which the site can be reached.
struct Waypoint {
    worker::ProbeId probe;
    float level = 0;  ///< The approach level: its `Distance`, and 0 for the site's own probe.
    Obstacle obstacle = Obstacle::none;

    /// The lower the better. A branch that just missed the probe counts as less than one more branch.
    [[nodiscard]] double fitness(float branch_distance) const;
};

/// A call that leads towards the site.
struct Entry {
    const construction::Action* action;
    const program::Method* method;  ///< What it should run, which may override the action's.
    double weight;
};

/// All that the code says about how to get to one site.
class Guide {
public:
    static constexpr double nowhere = Distance::unreachable;

    Guide(const reach::Site& site, worker::ProbeId site_probe, const findings::Findings& findings,
          const program::Program& view, const ProbeMap& probes, construction::Actions& actions,
          construction::Setters& setters);

    [[nodiscard]] const construction::Hints& hints() const { return hints_; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    /// Null if the probe is on no way to the site.
    [[nodiscard]] const Waypoint* waypoint(worker::ProbeId probe) const;
    [[nodiscard]] double fitness(const worker::Trace& trace) const;

    struct Approach {
        double fitness = nowhere;
        const Waypoint* waypoint = nullptr;
    };
    /// The waypoints that any run so far has come to, best first.
    [[nodiscard]] std::vector<Approach> approaches(const Archive& archive, std::size_t most) const;

private:
    void add_waypoints(const MethodDistances& method, const ProbeMap& probes);
    void add_entry(const MethodDistances& method, construction::Actions& actions);
    void add_hints(const MethodDistances& method, const program::Program& program, construction::Setters& setters);

    std::vector<Waypoint> waypoints_;  ///< Sorted by probe.
    std::vector<Entry> entries_;
    construction::Hints hints_;
};

}  // namespace fika::search
