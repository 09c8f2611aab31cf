#pragma once

#include "format.hpp"

namespace fika::coverage {

/// The coverage data that the paths lead to, told by content, each file once and in the order of `formats`.
/// Throws InputError for a path that leads to none.
std::vector<FoundFile> find_coverage_files(const std::vector<Path>& paths);

/// Whether it is the first page of JaCoCo's HTML report, or its XML report.
bool is_html_index(const Buffer& contents);
bool is_xml_report(const Buffer& contents);

}  // namespace fika::coverage
