#pragma once

#include <map>
#include <set>

#include "class_run.hpp"
#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/model/program/program.hpp"
#include "finding.hpp"

namespace fika::coverage {

/// The probes of the project's classes, merged over all `.exec` files and their sessions.
class ExecData {
public:
    ExecData(const program::Program& program, const Context& context);

    /// Throws InputError.
    void add(const Path& path, const Buffer& contents);

    [[nodiscard]] const std::set<Session>& sessions() const { return sessions_; }
    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const;

private:
    /// A file that is appended to over several builds holds several versions of a class.
    struct Version {
        std::uint64_t id;
        std::uint32_t probe_count;

        auto operator<=>(const Version&) const = default;
    };

    struct Recorded {
        std::map<Version, std::vector<std::uint8_t>> fired;
        const Path* first_file = nullptr;
        Lazy<std::optional<ClassRun>> run;
    };

    [[nodiscard]] Finding judge_one(const program::CodeLocation& location) const;
    [[nodiscard]] std::optional<ClassRun> replay(const program::Class& type) const;

    const program::Program& program_;
    const Context& context_;
    std::set<Path> files_;
    std::set<Session> sessions_;
    IdVector<program::ClassId, Recorded> classes_;
    bool holds_project_ = false;
};

}  // namespace fika::coverage
