#include <algorithm>
#include <map>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "markup.hpp"
#include "report.hpp"
#include "xml_tree.hpp"

namespace fika::coverage {
namespace {

/// A document cut at its packages, which are then parsed in parallel and never all held as trees.
struct XmlPieces {
    std::vector<std::string_view> packages;
    std::string frame;  ///< All the rest: the report, its sessions, groups and totals, with `<cut/>` for a package.
};

XmlPieces cut_at_packages(std::string_view text, const Path& path, const Limit& depth_limit) {
    XmlPieces pieces;
    const char* cut = text.data();
    std::size_t depth = 0;
    std::size_t package_depth = 0;
    TagScanner scanner(text);
    while (const std::optional<Tag> tag = scanner.next()) {
        if (tag->kind != Tag::Kind::end) depth_limit.check(depth + 1, path.native());
        if (tag->kind == Tag::Kind::start) {
            if (++depth == 1 || package_depth != 0 || tag->name != "package") continue;
            pieces.frame.append(cut, tag->text.data()).append("<cut/>");
            cut = tag->text.data();
            package_depth = depth;
        } else if (tag->kind == Tag::Kind::end && depth > 0 && depth-- == package_depth) {
            pieces.packages.emplace_back(cut, tag->text.end());
            cut = tag->text.end();
            package_depth = 0;
        }
    }
    if (depth > 0) throw FormatError("it is cut off");
    pieces.frame.append(cut, text.end());
    return pieces;
}

Bounds bounds_of(const pugi::xml_attribute& attribute) {
    const std::optional<std::uint32_t> number = number_in(attribute.value());
    return number ? Bounds::exactly(*number) : Bounds{};
}

Tally instruction_counter(const pugi::xml_node& node) {
    const pugi::xml_node counter = node.find_child_by_attribute("counter", "type", "INSTRUCTION");
    return {bounds_of(counter.attribute("missed")), bounds_of(counter.attribute("covered"))};
}

MeasuredClass read_xml_class(const pugi::xml_node& node, const program::Class& type) {
    MeasuredClass measured{&type};
    for (const pugi::xml_node& element : node.children("method")) {
        const program::Selector selector{element.attribute("name").value(), element.attribute("desc").value()};
        MeasuredMethod method{.name = std::string(selector.name),
                              .first_line = number_in(element.attribute("line").value()),
                              .tally = instruction_counter(element)};
        if (const program::Method* found = type.find_method(selector)) method.candidates.push_back(found);
        measured.methods.push_back(std::move(method));
    }
    return measured;
}

std::vector<MeasuredLine> read_xml_lines(const pugi::xml_node& source_file) {
    std::vector<MeasuredLine> lines;
    for (const pugi::xml_node& line : source_file.children("line")) {
        lines.push_back(
            {line_number_in(line.attribute("nr")), {bounds_of(line.attribute("mi")), bounds_of(line.attribute("ci"))}});
        if (line.attribute("cb").as_uint() > 0)
            lines.back().branches = line.attribute("mb").as_uint(1) > 0 ? Branches::some_missed : Branches::all_taken;
    }
    return lines;
}

std::vector<Measurement> read_xml_package(std::string_view text, const program::Program& program) {
    pugi::xml_document document;
    parse_xml(document, text);
    const pugi::xml_node package = document.child("package");

    std::map<std::string, std::map<program::ModuleId, Measurement>> by_source;
    for (const pugi::xml_node& node : package.children("class")) {
        for (const program::Class* type : program.namesakes(node.attribute("name").value()))
            by_source[type->source_path()][type->module()].classes.push_back(read_xml_class(node, *type));
    }
    const std::string_view folder = package.attribute("name").value();
    for (const pugi::xml_node& node : package.children("sourcefile")) {
        const auto found = by_source.find(source_path_in(folder, node.attribute("name").value()));
        if (found == by_source.end()) continue;
        for (auto& [module, measurement] : found->second) measurement.lines = read_xml_lines(node);
    }
    std::vector<Measurement> measurements;
    for (auto& [source, by_module] : by_source) {
        for (auto& [module, measurement] : by_module) measurements.push_back(std::move(measurement));
    }
    return measurements;
}

/// The group of each package, in their order.
void list_groups(const pugi::xml_node& parent, std::vector<std::string>& groups) {
    for (const pugi::xml_node& node : parent.children()) {
        if (std::string_view(node.name()) == "cut")
            groups.emplace_back(std::string_view(parent.name()) == "group" ? parent.attribute("name").value() : "");
        list_groups(node, groups);
    }
}

ReportSummary read_xml_summary(const pugi::xml_document& document) {
    const pugi::xml_node report = document.child("report");
    if (report.empty()) throw FormatError("it has no <report> element");
    if (!report.next_sibling("report").empty()) throw FormatError("it is several reports joined");
    ReportSummary summary{.instructions = instruction_counter(report)};
    for (const pugi::xml_node& session : report.children("sessioninfo")) {
        summary.sessions.push_back({session.attribute("id").value(), session.attribute("start").as_ullong(),
                                    session.attribute("dump").as_ullong()});
    }
    std::ranges::sort(summary.sessions);
    return summary;
}

class XmlReport final : public Report {
public:
    XmlReport(const Path& path, std::string_view text, const program::Program& program, const Context& context)
        : Report(path, program), by_source_(program.module_count()) {
        const XmlPieces pieces = cut_at_packages(text, path, context.limits.xml_depth);
        pugi::xml_document frame;
        parse_xml(frame, pieces.frame);
        summary_ = read_xml_summary(frame);
        std::vector<std::string> groups;
        list_groups(frame, groups);
        if (groups.size() != pieces.packages.size()) throw FormatError("it has elements that JaCoCo does not write");
        const auto read = [&](std::size_t index) { return read_xml_package(pieces.packages[index], program); };
        auto packages = context.workers.map(pieces.packages.size(), read);
        for (std::size_t at = 0; at < packages.size(); ++at) {
            for (Measurement& one : packages[at]) {
                const program::Class& type = *one.classes[0].type;
                one.group = groups[at];
                by_source_[type.module()][type.source_path()].push_back(std::move(one));
                summary_.holds_project = true;
            }
        }
    }

    [[nodiscard]] std::vector<Measurement> measure(const SourceUnit& unit) const override {
        const std::vector<Measurement>* found = lookup(by_source_[unit.front()->module()], unit.front()->source_path());
        return found != nullptr ? *found : std::vector<Measurement>();
    }

private:
    [[nodiscard]] bool lists(const program::Class& type) const override {
        return by_source_[type.module()].contains(type.source_path());
    }

    IdVector<program::ModuleId, HashMap<std::string, std::vector<Measurement>>> by_source_;
};

}  // namespace

std::unique_ptr<Report> read_xml_report(const Path& path, const Buffer& contents, const program::Program& program,
                                        const Context& context) {
    context.limits.xml_size.check(contents.size(), path.native());
    try {
        return std::make_unique<XmlReport>(path, markup_as_utf8(contents).view(), program, context);
    } catch (const FormatError& error) {
        throw InputError(path, error.what(), "Generate the JaCoCo report again");
    }
}

}  // namespace fika::coverage
