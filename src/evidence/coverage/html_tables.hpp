#pragma once

#include "html_page.hpp"
#include "report.hpp"

// What each kind of page of an HTML report holds.
namespace fika::coverage {

/// The instructions that the foot of any table sums up.
Tally read_total(const HtmlPage& page);

MeasuredClass read_class_page(const HtmlPage& page, const program::Class& type);

struct SourcePage {
    std::string text;
    std::vector<MeasuredLine> lines;
};

SourcePage read_source_page(const HtmlPage& page);

/// The execution data that a report was made from.
struct SessionsPage {
    std::vector<Session> sessions;
    /// Sorted. The ids of the classes that ran and that the report describes.
    std::vector<std::uint64_t> reported_ids;
    /// Sorted. The qualified labels of all classes that ran, in whatever version, and their ids.
    std::vector<std::pair<std::string, std::uint64_t>> loaded;
};

SessionsPage read_sessions_page(const HtmlPage& page);

}  // namespace fika::coverage
