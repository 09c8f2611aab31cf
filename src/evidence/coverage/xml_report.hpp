#pragma once

#include <memory>

#include "fika/model/program/program.hpp"
#include "report.hpp"

namespace fika::coverage {

/// Reads all of it that is about the project. The DOCTYPE is never opened. Throws InputError.
std::unique_ptr<Report> read_xml_report(const Path& path, const Buffer& contents, const program::Program& program,
                                        const Context& context);

}  // namespace fika::coverage
