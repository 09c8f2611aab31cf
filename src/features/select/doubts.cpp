#include "fika/model/sourcemap/class_names.hpp"
#include "impact.hpp"

namespace fika::select {
namespace {

class DoubtFinder {
public:
    DoubtFinder(const Wiring& wiring, std::span<const Unit> units, const Impact& impact)
        : wiring_(wiring), graph_(wiring.graph), units_(units), impact_(impact), doubts_(units.size()) {}

    std::vector<std::optional<Suspect>> run() && {
        doubt_by_files();
        const bool changes_code = std::ranges::any_of(wiring_.scope.changes, [&](const Change& change) {
            const bool is_in_test = change.owner != nullptr && wiring_.test_class(source::outermost_class(
                                                                   wiring_.program, *change.owner)) != nullptr;
            return change.kind == Change::Kind::file
                       ? change.role == Role::resource && !change.path.ends_with(".feature")
                       : !is_in_test;
        });
        if (!has_open_units()) return std::move(doubts_);
        if (changes_code) {
            doubt_by_steps();
            doubt_by_requests();
            doubt_by_reflection(wiring_.blind);
            doubt_unconnected();
        } else if (std::ranges::any_of(wiring_.scope.changes, [](const Change& one) { return !one.type.empty(); })) {
            doubt_by_reflection(scanners());
        }
        return std::move(doubts_);
    }

private:
    [[nodiscard]] bool is_open(std::size_t at) const { return !doubts_[at] && !impact_.affects(units_[at].node); }

    [[nodiscard]] bool has_open_units() const {
        for (std::size_t at = 0; at < units_.size(); ++at) {
            if (is_open(at)) return true;
        }
        return false;
    }

    /// The node of the unit, and those of its methods.
    [[nodiscard]] std::vector<Node> parts_of(const Unit& unit) const {
        std::vector<Node> parts{unit.node};
        if (unit.test.type == nullptr) return parts;
        for (const program::Method* method : unit.test.type->methods) {
            if (method->owner->in_project()) parts.push_back(graph_.method(method->id));
        }
        return parts;
    }

    [[nodiscard]] const Layout::Module* module_of(const Test& test) const {
        if (test.type != nullptr) return wiring_.layout.module_of(wiring_.program[test.type->type->artifact()]);
        return test.scenario->path.empty() ? nullptr : wiring_.layout.module_of(test.scenario->path);
    }

    /// A class that two modules have is a test of both.
    [[nodiscard]] bool has_twin(const Test& test) const {
        return test.type != nullptr && std::ranges::any_of(wiring_.blind, [&](const Suspect& suspect) {
                   return suspect.doubt == Doubt::unknown_class && suspect.subject.code.type == test.type->type;
               });
    }

    void doubt_by_files() {
        for (const Suspect& file : wiring_.ambient) {
            if (!impact_.affects(file.node)) continue;
            std::map<const Layout::Module*, bool> sees_it;
            for (std::size_t at = 0; at < units_.size(); ++at) {
                if (!is_open(at)) continue;
                const auto [module, is_new] =
                    sees_it.try_emplace(has_twin(units_[at].test) ? nullptr : module_of(units_[at].test));
                if (is_new) module->second = wiring_.layout.can_affect(file.path, module->first);
                if (module->second) doubts_[at] = file;
            }
        }
    }

    void doubt_by_steps() {
        for (std::size_t at = 0; at < units_.size(); ++at) {
            const auto step = std::ranges::find(wiring_.undefined, units_[at].node, &Suspect::node);
            if (step != wiring_.undefined.end() && is_open(at)) doubts_[at] = *step;
        }
    }

    void doubt_by_requests() {
        const auto is_affected = [&](Node node) { return impact_.affects(node); };
        const bool server_changes = wiring_.handlers.empty() || std::ranges::any_of(wiring_.handlers, is_affected);
        if (!server_changes || (wiring_.senders.empty() && wiring_.browsers.empty())) return;
        const Spread senders(graph_, Level::methods, wiring_.senders);
        const Spread requests(graph_, Level::methods, wiring_.requests);
        const Spread browsers(graph_, Level::methods, wiring_.browsers);
        const Spread visitors(graph_, Level::methods, wiring_.visitors);
        for (std::size_t at = 0; at < units_.size(); ++at) {
            const std::vector<Node> parts = parts_of(units_[at]);
            const bool all_are_listed = parts.size() > 1 && std::all_of(parts.begin() + 1, parts.end(), [&](Node part) {
                                            return visitors.reaches(part);
                                        });
            for (const Node part : parts) {
                if (!is_open(at) || all_are_listed || visitors.reaches(part)) continue;
                const Spread* cause = browsers.reaches(part)                             ? &browsers
                                      : senders.reaches(part) && !requests.reaches(part) ? &senders
                                                                                         : nullptr;
                if (cause != nullptr) doubts_[at] = {part, Doubt::unknown_request, graph_.thing(cause->seed_of(part))};
            }
        }
    }

    /// Code that scans the class path also finds the tests, as rules of architecture do.
    [[nodiscard]] std::vector<Suspect> scanners() const {
        std::vector<Suspect> found = wiring_.blind;
        std::erase_if(found,
                      [&](const Suspect& one) { return !wiring_.traits(*one.subject.code.type).has(Trait::scans); });
        return found;
    }

    /// Class level alone would doubt every test that uses a class in which one method reflects.
    void doubt_by_reflection(const std::vector<Suspect>& blind) {
        if (blind.empty()) return;
        std::vector<Node> seeds;
        seeds.reserve(blind.size());
        for (const Suspect& suspect : blind) seeds.push_back(suspect.node);
        const Spread classes(graph_, Level::classes, seeds);
        const Spread methods(graph_, Level::methods, seeds);
        for (std::size_t at = 0; at < units_.size(); ++at) {
            if (!is_open(at) || !classes.reaches(units_[at].node)) continue;
            for (const Node part : parts_of(units_[at])) {
                if (!doubts_[at] && methods.reaches(part))
                    doubts_[at] = *std::ranges::find(blind, methods.seed_of(part), &Suspect::node);
            }
        }
    }

    void doubt_unconnected() {
        const auto is_in_main = [&](const Change& change) {
            return change.kind != Change::Kind::file &&
                   (change.owner == nullptr || !wiring_.is_test_side(*change.owner));
        };
        if (std::ranges::none_of(wiring_.scope.changes, is_in_main)) return;
        std::vector<Node> main{wiring_.container};
        for (const program::Class* type : wiring_.program.classes()) {
            if (!wiring_.is_test_side(*type)) main.push_back(Graph::type(*type));
        }
        const Spread users(graph_, Level::classes, main);
        for (std::size_t at = 0; at < units_.size(); ++at) {
            if (is_open(at) && !users.reaches(units_[at].node)) doubts_[at] = {units_[at].node, Doubt::unconnected};
        }
    }

    const Wiring& wiring_;
    const Graph& graph_;
    std::span<const Unit> units_;
    const Impact& impact_;
    std::vector<std::optional<Suspect>> doubts_;
};

}  // namespace

std::vector<std::optional<Suspect>> find_doubts(const Wiring& wiring, std::span<const Unit> units,
                                                const Impact& impact) {
    return DoubtFinder(wiring, units, impact).run();
}

}  // namespace fika::select
