#pragma once

#include <future>

#include "fika/features/select/scope.hpp"

namespace fika::select {

/// Asks git what changed, on a thread of its own, so that the classes can load meanwhile.
class ChangeReader {
public:
    /// `modules` and `links` must outlive this.
    ChangeReader(vcs::RangeNames range, Places places, std::span<const program::ModuleInputs> modules,
                 const Links& links, DiffOptions options, const Context& context);

    /// These wait for git. They throw InputError if the range cannot be read, or does not fit the classes.
    [[nodiscard]] Scope scope_in(const program::Program& program) const;
    [[nodiscard]] const vcs::Repository& repository() const { return reading_.get()->repository; }
    [[nodiscard]] const Layout& layout() const { return *reading_.get()->layout; }

private:
    struct Reading {
        explicit Reading(const std::vector<Path>& folders) : repository(folders) {}

        vcs::Repository repository;
        std::optional<Layout> layout;
        std::optional<Diff> diff;
    };

    std::shared_future<std::unique_ptr<Reading>> reading_;
};

}  // namespace fika::select
