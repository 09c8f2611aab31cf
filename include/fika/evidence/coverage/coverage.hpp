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

/// From the most exact to the least.
enum class Format : std::uint8_t { exec, xml, html };

/// What JaCoCo recorded about a program. Every const member is safe to call from many threads, and reads only what
/// it needs: one class's probes, or one source file's lines.
class Coverage {
public:
    struct Input {
        Path path;
        Format format;
    };

    /// A path is an `.exec` file, an XML report, an HTML report's `index.html`, or a folder that holds reports.
    /// With no paths every judgement is unknown. Throws InputError.
    Coverage(const std::vector<Path>& paths, const program::Program& program, const Context& context);
    Coverage(Coverage&&) noexcept;
    Coverage& operator=(Coverage&&) noexcept;
    ~Coverage();

    /// Did any of these copies of one instruction run? They must be in one source file.
    /// A damaged page of an HTML report is a diagnostic; one past a limit throws LimitError.
    [[nodiscard]] Judgement judge(std::span<const program::CodeLocation> copies) const;

    /// The text of the class's source file, in UTF-8, if an HTML report has a page for it.
    [[nodiscard]] std::optional<std::string> source_text(const program::Class& type) const;

    /// The data that the paths led to.
    [[nodiscard]] std::span<const Input> inputs() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace fika::coverage
