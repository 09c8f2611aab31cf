#include "xml_tree.hpp"

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "markup.hpp"

namespace fika::coverage {

void parse_xml(pugi::xml_document& document, std::string_view text) {
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_escapes, pugi::encoding_utf8);
    if (!result) throw FormatError(fmt::format("it is not well-formed XML ({})", result.description()));
}

pugi::xml_node parse_report(pugi::xml_document& document, std::string_view bytes, const char* root) {
    const std::string text = decode_markup(bytes).utf8;
    if (contains(text, "<package") && text.rfind(std::string("</") + root) == std::string::npos)
        throw FormatError("it is cut off");
    parse_xml(document, text);
    const pugi::xml_node report = document.child(root);
    if (!report.next_sibling(root).empty()) throw FormatError("it is several reports joined");
    return report;
}

classfile::Line line_number_in(const pugi::xml_attribute& attribute) {
    const std::optional<std::uint32_t> number = number_in(attribute.value());
    if (!number) throw FormatError("it has a line without a number");
    return *number;
}

}  // namespace fika::coverage
