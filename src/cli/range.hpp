#pragma once

#include <future>

#include "fika/features/select/scope.hpp"
#include "session.hpp"
#include "test_inputs.hpp"

namespace fika::cli {

/// The revisions between which a command looks at the change.
struct RangeOptions {
    std::string from;
    std::string to;
    bool merge_base = false;

    std::vector<Flag> flags(bool required);
    /// Throws InputError if it is only half given.
    [[nodiscard]] bool is_given() const;
};

/// Asks git what changed, on a thread of its own, so that the classes can load meanwhile.
class ChangeReader {
public:
    /// `own_files` are those that the command reads or writes, and that are no part of the change.
    ChangeReader(Session& session, const RangeOptions& range, const TestInputs& tests, select::Links links,
                 std::vector<Path> own_files, select::DiffOptions options);

    /// Of the session's program. It must come before the other two.
    const select::Scope& scope();
    [[nodiscard]] const vcs::Repository& repository() const { return *repository_; }
    [[nodiscard]] const select::Layout& layout() const { return *layout_; }
    [[nodiscard]] const select::Links& links() const { return links_; }

private:
    Session& session_;
    select::Links links_;
    std::optional<vcs::Repository> repository_;
    std::optional<select::Layout> layout_;
    std::optional<select::Diff> diff_;
    std::optional<select::Scope> scope_;
    std::future<void> reading_;  ///< Last, so that it is waited for before the rest is destroyed.
};

/// For `Needs::change`. Empty if no range is given.
std::function<AffectedSites(Session&)> change_of(const RangeOptions& range);

}  // namespace fika::cli
