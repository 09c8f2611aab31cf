#include "fika/support/base/strings.hpp"
#include "line_report.hpp"
#include "markup.hpp"
#include "xml_tree.hpp"

namespace fika::coverage {
namespace {

/// Its `ci` is the size of the code that follows each start of the line and each branch that was hit, whether or not
/// that code ran to its end.
void read_intellij_lines(const pugi::xml_node& source_file, FileHits& file) {
    for (const pugi::xml_node& line : source_file.children("line")) {
        const auto count = [&](const char* name) { return number_in(line.attribute(name).value()).value_or(0); };
        const classfile::Line number = line_number_in(line.attribute("nr"));
        if (count("ci") + count("mi") == 0) continue;
        file.lines[number].add({count("ci") > 0, count("cb") + count("mb"), count("cb"), count("ci") + count("mi")});
    }
}

}  // namespace

/// JaCoCo gives a method with lines its first line and its complexity, and writes no empty counter.
bool is_intellij_report(const Buffer& contents) {
    constexpr std::size_t enough = 1U << 18U;
    if (root_element(opening_text(contents)) != "report") return false;
    const std::string head = opening_text(contents, enough);
    TagScanner scanner(head);
    bool in_method = false;
    bool counts_lines = false;
    while (const std::optional<Tag> tag = scanner.next()) {
        if (tag->name == "method") {
            if (tag->kind != Tag::Kind::start) return counts_lines;
            in_method = true;
        }
        if (contains(tag->text, "COMPLEXITY") || (tag->name == "method" && contains(tag->text, "line="))) return false;
        if (contains(tag->text, R"(missed="0")") && contains(tag->text, R"(covered="0")")) return true;
        counts_lines |= in_method && contains(tag->text, "LINE");
    }
    return counts_lines;
}

std::vector<FileHits> parse_intellij_xml(std::string_view bytes) {
    pugi::xml_document document;
    std::vector<FileHits> files;
    for (const pugi::xml_node& package : parse_report(document, bytes, "report").children("package")) {
        // A class of the unnamed package stands in a package of its own name, so only classes tell where a file is.
        std::map<std::string_view, FileHits> by_name;
        for (const pugi::xml_node& type : package.children("class")) {
            FileHits& file = by_name[type.attribute("sourcefilename").value()];
            const std::string& name = file.classes.emplace_back(type.attribute("name").value());
            for (const pugi::xml_node& method : type.children("method"))
                file.methods.push_back({name, method.attribute("name").value(), method.attribute("desc").value()});
        }
        for (const pugi::xml_node& source_file : package.children("sourcefile"))
            read_intellij_lines(source_file, by_name[source_file.attribute("name").value()]);
        for (auto& [name, file] : by_name) {
            file.marking = Marking::at_start;
            files.push_back(std::move(file));
        }
    }
    return files;
}

const Format intellij_xml{
    .extensions = {".xml"},
    .has_usual_name = [](std::string_view) { return false; },
    .recognises = is_intellij_report,
    .read = read_lines_with<parse_intellij_xml>,
};

}  // namespace fika::coverage
