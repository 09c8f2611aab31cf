#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/gap.hpp"

namespace fika::gaps {

/// What an answer says of some modules.
enum class Claim : std::uint8_t {
    sites,       ///< These are all their calls, and those that are covered ran: a gate passes.
    untested,    ///< What is not covered did not run: a gate fails, or a baseline accepts no more than it must.
    class_path,  ///< Their own code sees no other libraries than these.
    contents,    ///< They ship no other libraries than these: `component_not_present`.
    reach,       ///< Their own code calls nothing else: `no-path`, `not_affected`, or an upgrade without a break.
    selection,   ///< Neither do their tests: a test is left out.
};

/// The one rule for which gaps could change which claim. It is a view of the list as it was when made, so make it
/// after the analysis, which may meet a damaged class in a library.
class Gaps {
public:
    /// `builds` tell which modules use a jar or a module that `program` lacks. Without them, any may.
    Gaps(const program::Program& program, std::vector<Gap> gaps, std::span<const workspace::Build> builds = {});

    [[nodiscard]] std::span<const Gap> all() const { return gaps_; }

    /// For a claim about the whole build, whose unbuilt modules are part of it.
    [[nodiscard]] std::vector<Gap> could_change(Claim claim) const;
    /// For a claim about some modules. The gaps of the modules that they use count too.
    [[nodiscard]] std::vector<Gap> could_change(Claim claim, std::span<const program::ModuleId> modules) const;

    /// Whether the gap names this class of the project, or names none and may be of its module.
    [[nodiscard]] bool concerns(const Gap& gap, const program::Class& type) const;

private:
    [[nodiscard]] bool is_for(Claim claim, const Gap& gap) const;
    [[nodiscard]] bool bears_on(const Gap& gap, Claim claim, program::ModuleId module) const;
    [[nodiscard]] bool uses_module(program::ModuleId user, const Gap& gap, Claim claim) const;
    [[nodiscard]] std::optional<workspace::Scope> scope_of(const Path& library, program::ModuleId module) const;

    const program::Program& program_;
    std::vector<Gap> gaps_;
    IdVector<program::ModuleId, const workspace::Module*> described_;  ///< Null without a build.
};

/// `stale-class`.
std::string_view name_of(Gap::Kind kind);

/// `Cart.java in the module core: it was edited since it was compiled`. It has no path of this machine.
std::string portable_text(const Gap& gap);

}  // namespace fika::gaps
