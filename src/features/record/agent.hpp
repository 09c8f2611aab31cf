#pragma once

#include "invocation.hpp"

namespace fika::record {

/// The agent's files, and its settings in the folder to which each JVM writes its journal.
class Agent {
public:
    /// `folder` is absolute. Throws InputError.
    Agent(Path folder, const Invocation& invocation);

    /// What gives a JVM the agent.
    [[nodiscard]] std::string option() const;
    /// The same command, with the agent in its test JVMs.
    [[nodiscard]] process::Command attach(const Invocation& invocation) const;
    /// The commands of Maven and Gradle that have run with the agent, in order.
    [[nodiscard]] std::vector<Words> builds() const;

private:
    Path folder_;
    Path files_;
};

/// Those in the folder of an agent. Throws InputError if it is none.
std::vector<Path> journals_in(const Path& folder);

}  // namespace fika::record
