#pragma once

#include "fika/synthesis/symbolic/exploration.hpp"
#include "helpers/java.hpp"

namespace fika::symbolic::fixture {

/// Compiled classes, and a JVM that runs them. With a `java_home`, that JDK is both the library and the JVM.
class Subject {
public:
    explicit Subject(const test::Files& sources, const std::vector<std::string>& options = {"-g"},
                     const Path& java_home = {});

    [[nodiscard]] const program::Program& program() const { return *program_; }
    /// `method` is as `--method` takes it.
    [[nodiscard]] Query query(std::string_view method);
    /// Explores and replays.
    Exploration run(const Query& asked);
    Exploration run(std::string_view method) { return run(query(method)); }
    /// Asks about the method's first call of a method named `site`.
    bool is_site_infeasible(std::string_view name);
    worker::Worker& worker() { return worker_; }

private:
    Path classes_;
    Context context_;
    archive::Opener opener_{context_.limits};
    std::unique_ptr<program::Program> program_;
    worker::Runtime runtime_;
    worker::Environment space_;
    worker::Worker worker_{space_};
};

/// Each distinct way to end, sorted: `returns 3`, `throws java/lang/Error`, or what is wrong with an unconfirmed path.
std::vector<std::string> endings_of(const Exploration& exploration);
/// Each distinct kind.
std::vector<Gap::Kind> gaps_of(const Exploration& exploration);
/// For the message of a failure.
std::string describe(const Exploration& exploration);

}  // namespace fika::symbolic::fixture
