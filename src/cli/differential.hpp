#pragma once

#include "fika/features/generate/differential.hpp"
#include "jvm_options.hpp"
#include "range.hpp"

namespace fika::cli {

/// The mode of `generate` that writes tests with assertions.
class DifferentialMode {
public:
    std::vector<Flag> flags();

    /// Whether the user chose it. Throws InputError if the flags do not fit together.
    [[nodiscard]] bool is_chosen(const RangeOptions& range) const;

    /// What the mode has in common with the rest of the command.
    struct Job {
        Session& session;
        const InputOptions& inputs;
        const JvmSetup& jvm;
        search::Subject subject;
        generate::Options options;
        unsigned shard_index;
        unsigned shard_count;
    };

    [[nodiscard]] ExitStatus run(Job job) const;

private:
    [[nodiscard]] std::vector<const program::Class*> chosen_classes(const program::Program& program) const;

    bool is_on_ = false;
    Flag::List classes_;
    unsigned runs_ = generate::DifferentialOptions().runs;
    Flag::List against_;
};

}  // namespace fika::cli
