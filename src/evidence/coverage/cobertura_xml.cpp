#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "line_report.hpp"
#include "markup.hpp"
#include "xml_tree.hpp"

namespace fika::coverage {
namespace {

LineHits read_cobertura_line(const pugi::xml_node& line) {
    const std::optional<bool> is_hit = is_above_zero(line.attribute("hits").value());
    if (!is_hit)
        throw FormatError(fmt::format("it has no count of hits for a line {}", line.attribute("number").value()));
    // `50% (1/2)`
    const std::string_view fraction = after_last(line.attribute("condition-coverage").value(), '(');
    if (!contains(fraction, "/")) return {*is_hit};
    return {*is_hit, number_in(after_last(fraction, '/')).value_or(0),
            number_in(before_last(fraction, '/')).value_or(0)};
}

/// Converters give a class all lines of its file, and share them out among its methods by guessing.
FileHits read_cobertura_class(const pugi::xml_node& node) {
    FileHits file{.path = replaced(node.attribute("filename").value(), '\\', '/'),
                  .classes = {replaced(node.attribute("name").value(), '.', '/')}};
    for (const pugi::xml_node& line : node.child("lines").children("line"))
        file.lines[line_number_in(line.attribute("number"))].add(read_cobertura_line(line));
    for (const pugi::xml_node& method : node.child("methods").children("method")) {
        const std::string_view signature = method.attribute("signature").value();
        if (!signature.starts_with('(') || signature.ends_with(')')) continue;
        file.methods.push_back({file.classes.front(), method.attribute("name").value(), std::string(signature)});
        if (!file.lines.empty()) file.methods.back().is_hit = is_above_zero(method.attribute("line-rate").value());
    }
    return file;
}

/// Cobertura itself counts hits, and writes its version. A converter that has JaCoCo's data can only say 0 or 1, and
/// passes on its complexity, which is at least 1 for each method and which Kover's data lacks.
Marking cobertura_marking(const pugi::xml_node& root, const std::vector<FileHits>& files, bool counts_hits) {
    std::size_t methods = 0;
    for (const FileHits& file : files) methods += file.methods.size();
    if (methods == 0) return Marking::unknown;
    const std::string_view version = root.attribute("version").value();
    if (version.starts_with("1.9") || version.starts_with("2."))
        return counts_hits ? Marking::at_start : Marking::unknown;
    const bool has_complexity = root.attribute("complexity").as_double() >= static_cast<double>(methods);
    return version.empty() && has_complexity && !counts_hits ? Marking::jacoco : Marking::unknown;
}

bool is_cobertura_report(const Buffer& contents) {
    const std::string head = opening_text(contents);
    return root_element(head) == "coverage" &&
           (contains(head, "line-rate") || contains(head, "<sources") || contains(head, "<packages"));
}

}  // namespace

std::vector<FileHits> parse_cobertura(std::string_view bytes) {
    pugi::xml_document document;
    const pugi::xml_node root = parse_report(document, bytes, "coverage");
    if (root.child("packages").empty()) throw FormatError("it is a Cobertura report without <packages>");
    std::vector<FileHits> files;
    bool counts_hits = false;
    for (const pugi::xml_node& package : root.child("packages").children("package")) {
        for (const pugi::xml_node& type : package.child("classes").children("class")) {
            files.push_back(read_cobertura_class(type));
            for (const pugi::xml_node& line : type.child("lines").children("line"))
                counts_hits |= line.attribute("hits").as_ullong() > 1;
        }
    }
    const Marking marking = cobertura_marking(root, files, counts_hits);
    for (FileHits& file : files) file.marking = marking;
    return files;
}

const Format cobertura_xml{
    .extensions = {".xml"},
    .has_usual_name = [](std::string_view) { return false; },
    .recognises = is_cobertura_report,
    .read = read_lines_with<parse_cobertura>,
    .may_be_converted = true,
};

}  // namespace fika::coverage
