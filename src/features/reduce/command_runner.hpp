#pragma once

#include <memory>

#include "codebase.hpp"
#include "scratch_copy.hpp"

namespace fika::reduce {

/// Trials by the user's own commands, each lane in its own copy of the project.
class CommandRunner final : public TrialRunner {
public:
    /// Throws InputError if a file lies outside the project's root.
    CommandRunner(const Request& request, const FailingTest& test, const Project& project, const Codebase& codebase,
                  std::span<const UnitId> units, std::span<const Listing> files);

    /// A run of the original files has all the time that it needs, and sets the deadline of the others.
    Trial run(const Variant& variant, unsigned lane) override;
    Trial run_clean(const Variant& variant) override;

private:
    [[nodiscard]] Trial run_in(const ScratchCopy& copy, const Variant& variant,
                               process::Clock::time_point deadline) const;
    [[nodiscard]] process::Captured shell(const std::string& line, const ScratchCopy& copy,
                                          process::Clock::time_point deadline) const;
    [[nodiscard]] std::vector<worker::CompileError> errors_in(std::string_view output) const;

    const Request& request_;
    TestName test_;
    std::span<const Listing> files_;
    const worker::Runtime& runtime_;
    Path root_;
    std::vector<Path> readable_;
    std::vector<Path> file_paths_;     ///< Below the root.
    std::vector<Path> stale_classes_;  ///< Likewise, without `.class`.
    std::vector<std::unique_ptr<ScratchCopy>> copies_;
    process::Clock::duration usual_time_{};
};

}  // namespace fika::reduce
