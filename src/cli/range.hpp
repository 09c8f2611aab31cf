#pragma once

#include "fika/features/select/change_reader.hpp"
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

/// Starts to read the change. `own_files` are those that the command reads or writes, which are no part of it.
select::ChangeReader start_reading(Session& session, const RangeOptions& range, const TestInputs& tests,
                                   const select::Links& links, std::vector<Path> own_files,
                                   select::DiffOptions options);

/// The change to the session's program.
select::Scope finish_reading(Session& session, const select::ChangeReader& reader);

/// For `Needs::change`. Empty if no range is given.
std::function<AffectedSites(Session&)> change_of(const RangeOptions& range);

}  // namespace fika::cli
