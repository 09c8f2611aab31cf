#pragma once

#include "machine.hpp"

namespace fika::symbolic {

/// The paths that wait, and the choice of the next.
class Frontier {
public:
    explicit Frontier(Machine& m) : m_(m) {}

    void add(State state);
    State take();

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// An estimate.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    /// The paths that forked at one question with one answer, the shallowest first.
    struct Group {
        std::uint64_t key = 0;
        unsigned distance = 0;
        bool in_library = false;
        std::vector<std::unique_ptr<State>> states;
    };

    std::vector<Group>::iterator most_promising();

    Machine& m_;
    std::vector<Group> groups_;  ///< None is empty. Without `Order::coverage` there is at most one.
    std::size_t size_ = 0;
    std::size_t bytes_ = 0;
    std::size_t taken_ = 0;
};

}  // namespace fika::symbolic
