#pragma once

#include <string_view>

#include <pugixml.hpp>

#include "fika/input/classfile/line_table.hpp"

namespace fika::coverage {

/// `text` is UTF-8. The DOCTYPE is never opened. Throws FormatError.
void parse_xml(pugi::xml_document& document, std::string_view text);

/// The root of a whole report, in whatever encoding. Throws FormatError.
pugi::xml_node parse_report(pugi::xml_document& document, std::string_view bytes, const char* root);

/// Throws FormatError.
classfile::Line line_number_in(const pugi::xml_attribute& attribute);

}  // namespace fika::coverage
