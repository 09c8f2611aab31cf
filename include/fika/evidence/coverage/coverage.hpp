#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/evidence/coverage/verdict.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/files.hpp"

namespace fika::coverage {

class Reader;

/// What JaCoCo recorded about a program. Every const member is safe to call from many threads, and reads only what
/// it needs: one class's probes, or one source file's lines.
class Coverage {
public:
    /// A path is an `.exec` file, an XML report, an HTML report's `index.html`, or a folder that holds reports.
    /// With no paths every judgement is unknown. Throws InputError.
    Coverage(const std::vector<Path>& paths, const program::Program& program, const Context& context);
    ~Coverage();

    /// Did any of these copies of one instruction run? They must be in one source file.
    /// A damaged page of an HTML report is a diagnostic; one past a limit throws LimitError.
    [[nodiscard]] Judgement judge(std::span<const program::CodeLocation> copies) const;

    /// The text of the class's source file, in UTF-8, if an HTML report has a page for it.
    [[nodiscard]] std::optional<std::string> source_text(const program::Class& type) const;
    [[nodiscard]] bool has_source_text() const;

    /// The files with data that the paths led to.
    [[nodiscard]] std::span<const Path> inputs() const { return inputs_; }

private:
    std::vector<std::unique_ptr<Reader>> readers_;
    std::vector<Path> inputs_;
};

}  // namespace fika::coverage
