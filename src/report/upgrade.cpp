#include "fika/report/upgrade.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/report/summary.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using library::Break;
using library::BrokenUse;
using library::Change;
using library::Upgrade;

std::string_view word_for_break(library::BreakKind kind) {
    constexpr std::array<std::string_view, 15> words{"class-removed",
                                                     "method-removed",
                                                     "field-removed",
                                                     "descriptor-changed",
                                                     "less-visible",
                                                     "now-static",
                                                     "no-longer-static",
                                                     "now-interface",
                                                     "now-class",
                                                     "now-final",
                                                     "now-sealed",
                                                     "now-abstract",
                                                     "unimplemented-method",
                                                     "conflicting-defaults",
                                                     "supertype-removed"};
    return words.at(static_cast<std::size_t>(kind));
}

std::string_view word_for_change(library::ChangeKind kind) {
    return kind == library::ChangeKind::removed ? "removed" : "changed";
}

/// A class, field or method, by the version that has it.
std::string name_in(const library::Versions& versions, const classfile::MemberRef& subject) {
    const bool is_old = versions.before.program.find(subject.owner) != nullptr;
    const program::Program& program = is_old ? versions.before.program : versions.after.program;
    if (subject.descriptor.starts_with('(')) return signature(program, subject, program.find(subject.owner));
    const std::string type = dotted_name(program, subject.owner);
    return subject.name.empty() ? type : fmt::format("{}.{}", type, subject.name);
}

std::optional<classfile::Line> line_of(const BrokenUse& use) {
    return use.offset ? use.method->line_table().line_at(*use.offset) : std::nullopt;
}

const program::Program& program_of(const library::Versions& versions, const BrokenUse& use) {
    const bool is_old = versions.before.program.find(use.type->name()) == use.type;
    return is_old ? versions.before.program : versions.after.program;
}

/// The jar of a dependency, or nothing for the project.
std::optional<std::string> jar_of(const program::Program& program, const BrokenUse& use) {
    if (use.type->in_project()) return std::nullopt;
    return std::string(after_last(program[use.type->artifact()].root.location(), '/'));
}

class UpgradeJson {
public:
    UpgradeJson(const Upgrade& upgrade, const callgraph::CallGraph& graph, const reach::Sites& sites, JsonWriter& json)
        : versions_(upgrade.versions),
          program_(versions_.before.program),
          graph_(graph),
          sites_(sites),
          callers_(program_),
          json_(json) {}

    void write(const Break& one) {
        json_.begin_object();
        json_.key("kind").string(word_for_break(one.kind));
        json_.key("subject").string(name_in(versions_, one.subject));
        if (!one.supertype.empty()) json_.key("supertype").string(name_in(versions_, {one.supertype}));
        json_.key("certain").boolean(one.certain);
        json_.key("uses").begin_array();
        for (const BrokenUse& use : one.uses) write(use);
        json_.end_array().end_object();
    }

    void write(const Change& change) {
        json_.begin_object();
        json_.key("method").string(name_in(versions_, change.method));
        json_.key("change").string(word_for_change(change.kind));
        json_.key("break");
        change.breaks ? json_.string(word_for_break(*change.breaks)) : json_.null();
        json_.key("tested").boolean(change.tested);
        json_.key("callSiteCount").number(change.all_sites);
        json_.key("callSites").begin_array();
        for (std::size_t at = 0; at < change.sites.size(); ++at)
            write(sites_[change.sites[at]], at < change.direct_sites);
        json_.end_array().end_object();
    }

private:
    [[nodiscard]] const program::Method& holder_of(const program::Method& method) const {
        if (!method.owner->in_project() || graph_.holders(method.id).empty()) return method;
        return program_[graph_.holders(method.id).front()];
    }

    void write(const BrokenUse& use) {
        const program::Program& program = program_of(versions_, use);
        json_.begin_object();
        json_.key("class").string(dotted_name(program, use.type->name()));
        json_.key("method");
        use.method != nullptr ? json_.string(signature(program, holder_of(*use.method))) : json_.null();
        json_.key("file").string(use.type->source_path());
        json_.key("line").optional(line_of(use));
        json_.key("jar").optional(jar_of(program, use));
        json_.end_object();
    }

    void write(const reach::Site& site, bool direct) {
        json_.begin_object();
        json_.key("id").string(site_id(program_, site));
        json_.key("caller").raw(callers_[site.caller()]);
        json_.key("file").string(program_[site.caller()].owner->source_path());
        json_.key("line").optional(site.line);
        json_.key("coverage").string(word_for(site.coverage.verdict));
        json_.key("direct").boolean(direct);
        json_.end_object();
    }

    const library::Versions& versions_;
    const program::Program& program_;
    const callgraph::CallGraph& graph_;
    const reach::Sites& sites_;
    JsonSignatures callers_;
    JsonWriter& json_;
};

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
        const std::string title = printable(upgrade_.versions.before.name + " -> " + upgrade_.versions.after.name);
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
            static_cast<std::size_t>(std::ranges::count(upgrade_.changes, library::ChangeKind::removed, &Change::kind));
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

    /// Without packages, and without parameters where they would crowd out the rest.
    [[nodiscard]] std::string brief(const classfile::MemberRef& subject) const {
        constexpr std::size_t widest = 48;
        const std::string name = short_signature(name_in(upgrade_.versions, subject));
        const bool crowds = name.size() > widest && contains(name, "(") && !name.ends_with("()");
        return printable(crowds ? name.substr(0, name.find('(')) + "(...)" : name);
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

std::string upgrade_json(const Upgrade& upgrade, const callgraph::CallGraph& graph, const reach::Sites& sites,
                         std::span<const Diagnostic> diagnostics) {
    std::string text;
    JsonWriter json(text);
    UpgradeJson items(upgrade, graph, sites, json);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("old").string(upgrade.versions.before.name);
    json.key("new").string(upgrade.versions.after.name);
    json.key("summary").begin_object();
    json.key("reachedMethods").number(upgrade.reached_methods);
    json.key("breaks").number(upgrade.breaks.size());
    json.key("changes").number(upgrade.changes.size());
    json.key("untested").number(upgrade.untested());
    json.end_object();
    json.key("breaks").begin_array();
    for (const Break& one : upgrade.breaks) items.write(one);
    json.end_array();
    json.key("changes").begin_array();
    for (const Change& change : upgrade.changes) items.write(change);
    json.end_array();
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

}  // namespace fika::report
