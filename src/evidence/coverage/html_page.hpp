#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include "fika/support/base/files.hpp"

namespace fika::coverage {

/// A link in a table of a report.
struct Link {
    std::string label;
    std::string target;  ///< As written: relative to its page.
};

/// One parsed page of an HTML report.
class HtmlPage {
public:
    /// Throws InputError if the page is missing, cut off or past a limit.
    HtmlPage(const Path& path, const Limits& limits);

    /// The first element of that name, in document order. Null if there is none.
    [[nodiscard]] pugi::xml_node find(std::string_view name) const;

    /// The rows of the bodies of its tables.
    [[nodiscard]] std::vector<pugi::xml_node> rows() const;

    /// The links of one style, such as `el_package`, that head those rows.
    [[nodiscard]] std::vector<Link> links(std::string_view style) const;

private:
    pugi::xml_document document_;
};

std::vector<pugi::xml_node> cells_of(const pugi::xml_node& row);

/// Whether `style` is among the words of the element's `class`.
bool has_style(const pugi::xml_node& element, std::string_view style);

/// The first element in `cell` with that style. Null if there is none.
pugi::xml_node styled_child(const pugi::xml_node& cell, std::string_view style);

/// Keeps links inside the folder of a report.
class ReportFolder {
public:
    explicit ReportFolder(const Path& index);

    /// The file that a link on `page` names. Throws InputError if it is not there, or outside the report.
    [[nodiscard]] Path follow(const Path& page, std::string_view link) const;

private:
    std::string real_root_;
};

}  // namespace fika::coverage
