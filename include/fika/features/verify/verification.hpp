#pragma once

#include <functional>
#include <optional>

#include "fika/evidence/findings/findings.hpp"
#include "fika/execution/proof/proof.hpp"
#include "fika/features/verify/scenario_files.hpp"

namespace fika::verify {

/// The strongest first, so a file's result is the least of its tests'.
enum class Result : std::uint8_t { proven, timed_out, not_reached, does_not_compile, not_run };

/// A way from an entry point to the untested sites of one target in one caller.
struct Aim {
    program::MethodId entry_point;
    program::MethodId caller;
    std::span<const reach::SiteId> sites;
};

/// What the scenarios may be meant for.
struct Aims {
    std::vector<Aim> all;
    /// The simple name that marks a test class as written for `all[index]`. Many threads call it.
    std::function<std::string(std::size_t index)> class_name;
};

/// How far a test came towards a site that it did not prove.
struct Progress {
    reach::SiteId site;
    std::vector<program::MethodId> path;
    std::size_t entered = 0;  ///< How many methods of the path, from its start.
    /// In the last of those: the last line that ran on the way to the call that leads on.
    std::optional<classfile::Line> line;
};

struct SiteReached {
    reach::SiteId site;
    proof::Evidence evidence;
    std::string detail;
};

struct TestVerdict {
    std::string type;
    std::string method;
    Result result = Result::not_reached;
    worker::TestStatus status = worker::TestStatus::passed;
    std::string problem;
    std::vector<SiteReached> sites;  ///< The untested sites that it came to, proven or not.
    std::optional<Progress> progress;

    [[nodiscard]] bool was_cut_short() const {
        return status == worker::TestStatus::timed_out || status == worker::TestStatus::crashed;
    }
};

struct ScenarioVerdict {
    Path file;
    Result result = Result::not_run;
    std::string message;                  ///< Why no test of it ran, or why none can prove its sites.
    std::vector<reach::SiteId> aimed_at;  ///< Empty if its name says nothing, and then any untested site will do.
    std::vector<TestVerdict> tests;
};

struct Verification {
    std::vector<ScenarioVerdict> scenarios;
    std::vector<reach::SiteId> proven;  ///< Sorted.
    std::size_t untested = 0;           ///< How many sites were not covered before.

    [[nodiscard]] std::size_t count(Result result) const;
};

struct Options {
    worker::Deadline deadline;
    std::function<void(std::size_t done)> on_progress;  ///< Many threads call it.
};

Verification verify(std::span<const ScenarioFile> files, const findings::Findings& findings, const Aims& aims,
                    const worker::Runtime& runtime, const worker::ClassPath& class_path, const Options& options,
                    const Context& context);

}  // namespace fika::verify
