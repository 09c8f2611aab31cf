#include <algorithm>

#include <fmt/core.h>

#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using upgrade::Break;
using upgrade::BrokenUse;
using upgrade::Change;
using upgrade::Upgrade;

class UpgradeText {
public:
    UpgradeText(const Upgrade& upgrade, const reach::Sites& sites, const Style& style)
        : upgrade_(upgrade), program_(upgrade.versions.before.program), sites_(sites), style_(style) {}

    [[nodiscard]] std::string write() const {
        std::vector<const Break*> breaks;
        for (const Break& one : upgrade_.breaks) breaks.push_back(&one);
        std::stable_partition(breaks.begin(), breaks.end(),
                              [](const Break* one) { return one->uses[0].type->in_project(); });
        std::vector<const Change*> untested;
        std::vector<const Change*> tested;
        for (const Change& change : upgrade_.changes) {
            if (!change.breaks) (change.tested ? tested : untested).push_back(&change);
        }
        const std::string modules = in_modules(program_, upgrade_.modules);
        const std::string title = printable(upgrade_.versions.before.name + " -> " + upgrade_.versions.after.name +
                                            (modules.empty() ? "" : ", in " + modules));
        const std::string_view other = breaks.empty() ? "change" : "other change";
        return style_.bold(title) + '\n' + totals() +
               section(style_.red(counted(breaks.size(), "break") + " at link time"), breaks, 10) +
               section(style_.yellow(counted(untested.size(), other) + " that no covered call leads to"), untested, 8) +
               section(style_.green(counted(tested.size(), other) + " that a covered call leads to"), tested, 4) +
               (tested.empty() ? ""
                               : style_.faint("  Inside the library, these are reached statically from a call that "
                                              "ran, not seen running.") +
                                     '\n');
    }

private:
    using Row = std::vector<std::string>;

    [[nodiscard]] std::string totals() const {
        const auto removed =
            static_cast<std::size_t>(std::ranges::count(upgrade_.changes, upgrade::ChangeKind::removed, &Change::kind));
        const std::string_view verdict = upgrade_.breaks.empty() ? " Nothing fails to link." : "";
        if (upgrade_.reached_methods == 0) return fmt::format("The project reaches no method of it.{}\n", verdict);
        return fmt::format("The project reaches {} of it: {} removed, {} changed.{}\n",
                           counted(upgrade_.reached_methods, "method"), with_commas(removed),
                           with_commas(upgrade_.changes.size() - removed), verdict);
    }

    template <typename Item>
    [[nodiscard]] std::string section(const std::string& heading, const std::vector<const Item*>& items,
                                      std::size_t most) const {
        if (items.empty()) return {};
        const std::size_t shown = items.size() > most + 1 ? most : items.size();
        std::vector<Row> rows;
        for (const Item* item : std::span(items).first(shown)) rows.push_back(row(*item));
        std::string text = '\n' + heading + '\n' + format_table(rows, "<<<", "  ");
        if (shown == items.size()) return text;
        return text + style_.faint("  and " + with_commas(items.size() - shown) + " more; --format json lists all") +
               '\n';
    }

    [[nodiscard]] std::string brief(const classfile::MemberRef& subject) const {
        constexpr std::size_t widest = 48;
        return abridged(name_in(upgrade_.versions, subject), widest);
    }

    [[nodiscard]] std::string first_of(const std::string& place, std::size_t count) const {
        return printable(place) + (count > 1 ? style_.faint(" and " + with_commas(count - 1) + " more") : "");
    }

    [[nodiscard]] Row row(const Break& one) const {
        const BrokenUse& use = one.uses.front();
        std::string place(after_last(use.type->source_path(), '/'));
        if (const auto line = line_of(use)) place += fmt::format(":{}", *line);
        if (const auto jar = jar_of(program_of(upgrade_.versions, use), use)) place += " in " + *jar;
        return {replaced(word_for_break(one.kind), '-', ' ') + (one.certain ? "" : "?"),
                brief(one.subject) + (one.supertype.empty() ? "" : " as " + brief({one.supertype})),
                first_of(place, one.uses.size())};
    }

    [[nodiscard]] Row row(const Change& change) const {
        std::string place;
        if (!change.sites.empty()) {
            place = change.direct_sites > 0 ? "at " : "via ";
            place += after_last(file_and_line(program_, sites_[change.sites[0]]), '/');
        }
        return {std::string(word_for_change(change.kind)), brief(change.method), first_of(place, change.all_sites)};
    }

    const Upgrade& upgrade_;
    const program::Program& program_;
    const reach::Sites& sites_;
    const Style& style_;
};

}  // namespace

std::string upgrade_text(const Upgrade& upgrade, const reach::Sites& sites, const Style& style) {
    return UpgradeText(upgrade, sites, style).write();
}

}  // namespace fika::report
