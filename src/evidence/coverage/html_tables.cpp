#include "html_tables.hpp"

#include <algorithm>
#include <charconv>

#include "fika/support/base/hash_map.hpp"
#include "html_names.hpp"
#include "markup.hpp"

namespace fika::coverage {
namespace {

enum Column : std::uint8_t { element, instruction_bars, instruction_percent, missed_methods = 9, column_count = 11 };

/// A table's longest bar has this many pixels, and a bar shorter than one is left out with its number.
constexpr std::uint32_t bar_pixels = 120;

Branches branches_of_line(const pugi::xml_node& line) {
    const std::string_view style = line.attribute("class").value();
    if (style.ends_with("bpc")) return Branches::some_missed;
    return style.ends_with("bfc") ? Branches::all_taken : Branches::unknown;
}

Bounds bar_in(const pugi::xml_node& cell, std::string_view image) {
    for (const pugi::xml_node& bar : cell.children("img")) {
        if (!std::string_view(bar.attribute("src").value()).ends_with(image)) continue;
        if (const auto number = number_in(bar.attribute("title").value())) return Bounds::exactly(*number);
    }
    return {};
}

/// The bars that were left out share what the visible ones leave of the total.
void bound_hidden_bars(std::vector<MeasuredMethod>& methods, const Tally& total, Bounds Tally::*bar) {
    if (total.total().most >= Bounds::unbounded) return;
    std::uint32_t hidden = (total.*bar).most;
    for (const MeasuredMethod& method : methods) hidden -= std::min(hidden, (method.tally.*bar).least);
    for (MeasuredMethod& method : methods) {
        Bounds& bounds = method.tally.*bar;
        if (bounds.least == 0) bounds.most = std::min(hidden, total.total().most / bar_pixels);
    }
}

void bound_by_other_columns(Tally& tally, const std::vector<pugi::xml_node>& cells) {
    const std::optional<std::uint32_t> never_ran = number_in(cells[missed_methods].child_value());
    if (never_ran == 1U) tally.covered = Bounds::exactly(0);
    if (never_ran == 0U) tally.covered.least = std::max(tally.covered.least, 1U);
    // Before 0.8.0, JaCoCo rounded 99.5% up.
    if (number_in(cells[instruction_percent].child_value()) == 100U) {
        tally.missed.most = std::min(tally.missed.most, tally.covered.most / 199);
    }
}

std::optional<Tally> tally_of_line(const pugi::xml_node& span) {
    constexpr Bounds none = Bounds::exactly(0);
    constexpr Bounds some{.least = 1};
    if (has_style(span, "fc")) return Tally{.missed = none, .covered = some};
    if (has_style(span, "nc")) return Tally{.missed = some, .covered = none};
    if (!has_style(span, "pc")) return std::nullopt;
    // A missed branch is enough to make a line yellow.
    return Tally{.missed = has_style(span, "bpc") || has_style(span, "bnc") ? Bounds{} : some, .covered = some};
}

}  // namespace

Tally read_total(const HtmlPage& page) {
    const std::vector<pugi::xml_node> cells = cells_of(page.find("tfoot").child("tr"));
    const std::string_view text = cells.size() > instruction_bars ? cells[instruction_bars].child_value() : "";
    const std::size_t middle = std::min(text.find(" of "), text.size());
    const std::optional<std::uint32_t> missed = number_in(text.substr(0, middle));
    const std::optional<std::uint32_t> all = number_in(text.substr(middle));
    if (!missed || !all || *missed > *all) return {};
    return {Bounds::exactly(*missed), Bounds::exactly(*all - *missed)};
}

MeasuredClass read_class_page(const HtmlPage& page, const program::Class& type) {
    HashMap<std::string, std::vector<const program::Method*>> by_label;
    for (const program::Method& method : type.methods()) {
        if (!method.code().bytecode.empty()) by_label[method_label(method)].push_back(&method);
    }

    MeasuredClass measured{&type};
    std::vector<std::vector<pugi::xml_node>> rows;
    for (const pugi::xml_node& row : page.rows()) {
        std::vector<pugi::xml_node> cells = cells_of(row);
        cells.resize(column_count);
        const pugi::xml_node name = styled_child(cells[element], "el_method");
        if (name.empty()) continue;
        const std::string_view link = name.attribute("href").value();
        MeasuredMethod method{
            .name = name.child_value(),
            .first_line = number_in(link.substr(std::min(link.find('#'), link.size()))),
            .tally = {bar_in(cells[instruction_bars], "redbar.gif"), bar_in(cells[instruction_bars], "greenbar.gif")}};
        if (const auto* candidates = lookup(by_label, method.name)) method.candidates = *candidates;
        measured.methods.push_back(std::move(method));
        rows.push_back(std::move(cells));
    }
    const Tally total = read_total(page);
    bound_hidden_bars(measured.methods, total, &Tally::missed);
    bound_hidden_bars(measured.methods, total, &Tally::covered);
    for (std::size_t row = 0; row < rows.size(); ++row) bound_by_other_columns(measured.methods[row].tally, rows[row]);
    return measured;
}

SourcePage read_source_page(const HtmlPage& page) {
    SourcePage source;
    for (const pugi::xml_node& node : page.find("pre").children()) {
        const std::optional<std::uint32_t> number = number_in(node.attribute("id").value());
        const std::optional<Tally> tally = number ? tally_of_line(node) : std::nullopt;
        // HTML parsers drop a line break that follows `<pre>`.
        if (tally && source.lines.empty() && std::ranges::count(source.text, '\n') + 2 == *number) {
            source.text.insert(0, 1, '\n');
        }
        if (tally) source.lines.push_back({*number, *tally, branches_of_line(node)});
        source.text += node.type() == pugi::node_pcdata ? node.value() : node.child_value();
    }
    return source;
}

SessionsPage read_sessions_page(const HtmlPage& page) {
    SessionsPage listed;
    for (const pugi::xml_node& row : page.rows()) {
        const pugi::xml_node cell = row.child("td");
        if (const pugi::xml_node session = styled_child(cell, "el_session"); !session.empty()) {
            listed.sessions.push_back({session.child_value()});
        } else if (const pugi::xml_node name = styled_child(cell, "el_class"); !name.empty()) {
            const std::string_view digits = cell.next_sibling("td").child_value("code");
            std::uint64_t id = 0;
            std::from_chars(digits.begin(), digits.end(), id, 16);
            listed.loaded.emplace_back(name.child_value(), id);
            if (!name.attribute("href").empty()) listed.reported_ids.push_back(id);
        }
    }
    std::ranges::sort(listed.sessions);
    std::ranges::sort(listed.reported_ids);
    std::ranges::sort(listed.loaded);
    return listed;
}

}  // namespace fika::coverage
