#include "html_page.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>
#include <gumbo.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "markup.hpp"

namespace fika::coverage {
namespace {

constexpr const char* regenerate_html = "Generate the JaCoCo report again, and keep its folder whole";

/// HTML parsers accept anything, so this is where a page that is cut off, or nested without end, is refused.
void check_page(std::string_view text, const Path& path, const Limit& depth_limit) {
    constexpr std::array<std::string_view, 10> may_stay_open{"td", "img", "tr", "link", "meta",
                                                             "br", "hr",  "p",  "li",   "th"};
    std::size_t depth = 0;
    bool ends = false;
    TagScanner scanner(text);
    while (const std::optional<Tag> tag = scanner.next()) {
        if (std::ranges::find(may_stay_open, tag->name) != may_stay_open.end()) continue;
        if (tag->kind == Tag::Kind::start) depth_limit.check(++depth, path.native());
        if (tag->kind == Tag::Kind::end && depth > 0) --depth;
        ends |= tag->kind == Tag::Kind::end && tag->name == "html";
    }
    if (!ends) throw InputError(path, text.empty() ? "it is empty" : "it is cut off", regenerate_html);
}

void copy_gumbo_tree(const GumboNode& root, pugi::xml_node document) {
    for (std::vector<std::pair<const GumboNode*, pugi::xml_node>> pending{{&root, document}}; !pending.empty();) {
        auto [node, parent] = pending.back();
        pending.pop_back();
        if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE) {
            parent.append_child(pugi::node_pcdata).set_value(node->v.text.text);
        } else if (node->type == GUMBO_NODE_ELEMENT) {
            const GumboElement& element = node->v.element;
            pugi::xml_node copy = parent.append_child(gumbo_normalized_tagname(element.tag));
            for (const void* item : std::span(element.attributes.data, element.attributes.length)) {
                const auto* attribute = static_cast<const GumboAttribute*>(item);
                copy.append_attribute(attribute->name).set_value(attribute->value);
            }
            for (unsigned left = element.children.length; left > 0; --left) {
                pending.emplace_back(static_cast<const GumboNode*>(element.children.data[left - 1]), copy);
            }
        }
    }
}

void parse_as_html(pugi::xml_document& document, std::string_view text) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> output(
        gumbo_parse_with_options(&options, text.data(), text.size()), destroy);
    document.reset();
    copy_gumbo_tree(*output->root, document.root());
}

}  // namespace

HtmlPage::HtmlPage(const Path& path, const Limits& limits) {
    const Buffer bytes = markup_as_utf8(read_file(path, limits.html_size));
    const std::string_view text = bytes.view();
    check_page(text, path, limits.xml_depth);
    // JaCoCo writes XHTML, which pugixml reads many times faster. gumbo is for pages that a browser or minifier saved.
    constexpr unsigned options = pugi::parse_escapes | pugi::parse_eol | pugi::parse_ws_pcdata;
    if (!document_.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8)) parse_as_html(document_, text);
}

pugi::xml_node HtmlPage::find(std::string_view name) const {
    return document_.find_node([&](const pugi::xml_node& node) { return node.name() == name; });
}

std::vector<pugi::xml_node> HtmlPage::rows() const {
    std::vector<pugi::xml_node> rows;
    for (pugi::xml_node table = find("table"); !table.empty(); table = table.next_sibling("table")) {
        for (const pugi::xml_node& row : table.child("tbody").children("tr")) rows.push_back(row);
    }
    return rows;
}

std::vector<Link> HtmlPage::links(std::string_view style) const {
    std::vector<Link> links;
    for (const pugi::xml_node& row : rows()) {
        const pugi::xml_node link = styled_child(row.child("td"), style);
        if (!link.attribute("href").empty()) links.push_back({link.child_value(), link.attribute("href").value()});
    }
    return links;
}

std::vector<pugi::xml_node> cells_of(const pugi::xml_node& row) {
    const auto cells = row.children("td");
    return {cells.begin(), cells.end()};
}

bool has_style(const pugi::xml_node& element, std::string_view style) {
    const std::string_view styles = element.attribute("class").value();
    for (std::size_t start = 0; start < styles.size();) {
        const std::size_t end = std::min(styles.find(' ', start), styles.size());
        if (styles.substr(start, end - start) == style) return true;
        start = end + 1;
    }
    return false;
}

pugi::xml_node styled_child(const pugi::xml_node& cell, std::string_view style) {
    return cell.find_child([&](const pugi::xml_node& child) { return has_style(child, style); });
}

ReportFolder::ReportFolder(const Path& index) {
    std::error_code ignored;
    real_root_ = Path(canonical(index.has_parent_path() ? index.parent_path() : ".", ignored)) / "";
}

Path ReportFolder::follow(const Path& page, std::string_view link) const {
    Path file = page.parent_path() / link.substr(0, link.find('#'));
    std::error_code error;
    const Path real = canonical(file, error);
    if (error || !is_file(real)) {
        throw InputError(page, fmt::format("it links to {}, which is missing", link), regenerate_html);
    }
    if (!real.native().starts_with(real_root_)) {
        throw InputError(page, fmt::format("it links to {}, which is outside the report", link), regenerate_html);
    }
    return file;
}

}  // namespace fika::coverage
