#include <algorithm>
#include <iterator>
#include <set>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "format.hpp"
#include "markup.hpp"

namespace fika::coverage {
namespace {

constexpr const char* name_jacoco_data =
    "Name JaCoCo's .exec file, XML report or HTML folder, or Cobertura, LCOV or Kover data";

/// From a Gradle project's folder down to `build/reports/jacoco/test/html`.
constexpr int deepest_report = 5;

[[noreturn]] void refuse_coverage_file(const Path& path, const Buffer& contents) {
    const std::string head = opening_text(contents);
    const std::string_view root = root_element(head);
    if (trim(head).empty())
        throw InputError(path, "it is empty", "Run the tests again, to their end, under JaCoCo or your coverage tool");
    const char* cause = "it is not coverage data of a known kind";
    if (head.starts_with("GROUP,PACKAGE,CLASS")) cause = "it is JaCoCo's CSV report, which has no lines or methods";
    if (contents.view().starts_with("PK")) cause = "it is a jar or zip archive, not coverage data";
    if (contents.view().starts_with("\x1F\x8B")) cause = "it is compressed with gzip";
    if (root == "coverage") cause = "it is a report like Clover's or Sonar's, not Cobertura's";
    if (root == "html") cause = "it is cut off, or not a page of a JaCoCo report";
    if (root.empty() && head.starts_with("<?xml")) cause = "it is cut off";
    throw InputError(path, cause, name_jacoco_data);
}

FoundFile open_coverage_file(const Path& path) {
    Buffer contents = map_file(path);
    for (const Format* format : formats) {
        if (format->recognises(contents)) return {path, format, std::move(contents)};
    }
    refuse_coverage_file(path, contents);
}

bool holds(const Path& file, bool (*recognises)(const Buffer&)) {
    try {
        return is_file(file) && recognises(map_file(file));
    } catch (const InputError&) {
        return false;
    }
}

bool is_coverage_file(const Path& file) {
    const std::string name = file.filename();
    return std::ranges::any_of(formats, [&](const Format* format) {
        const auto ends_name = [&](std::string_view extension) {
            return !extension.empty() && name.ends_with(extension);
        };
        if (std::ranges::none_of(format->extensions, ends_name)) return false;
        return format->has_usual_name(name) ? is_file(file) : holds(file, format->recognises);
    });
}

bool is_html_report(const Path& folder) {
    return holds(folder / "index.html", is_html_index) ||
           (is_file(folder / "index.html") && is_folder(folder / "jacoco-resources"));
}

void search_for_coverage(const Path& folder, int depth, std::vector<FoundFile>& found) {
    const bool is_report = is_html_report(folder);
    if (is_report) found.push_back(open_coverage_file(folder / "index.html"));
    for (const Path& path : list_folder(folder)) {
        std::error_code ignored;
        if (is_coverage_file(path)) {
            found.push_back(open_coverage_file(path));
        } else if (!is_report && depth < deepest_report && !path.filename().native().starts_with('.') &&
                   is_directory(symlink_status(path, ignored))) {
            search_for_coverage(path, depth + 1, found);
        }
    }
}

/// Gradle writes its XML report next to the folder of the HTML one: `html/` and `jacocoTestReport.xml`.
void add_xml_beside(const Path& folder, std::vector<FoundFile>& found) {
    if ((folder / "").lexically_normal().parent_path().filename() != "html") return;
    for (const Path& path : list_folder((folder / "..").lexically_normal())) {
        if (path.native().ends_with("Report.xml") && holds(path, is_xml_report)) {
            found.push_back({path.lexically_normal(), &jacoco_report, map_file(path), true});
        }
    }
}

}  // namespace

bool is_xml_report(const Buffer& contents) {
    const std::string head = opening_text(contents);
    return (root_element(head) == "report" || contains(head, "-//JACOCO//DTD")) && !is_intellij_report(contents);
}

bool is_html_index(const Buffer& contents) {
    const std::string head = opening_text(contents);
    return root_element(head) == "html" && contains(head, "el_report") && !is_xml_report(contents);
}

std::vector<FoundFile> find_coverage_files(const std::vector<Path>& paths) {
    std::vector<FoundFile> found;
    for (const Path& path : paths) {
        if (!is_folder(path)) {
            found.push_back(open_coverage_file(path));
            continue;
        }
        std::vector<FoundFile> below;
        search_for_coverage(path, 0, below);
        if (below.empty()) throw InputError(path, "it holds no JaCoCo report or other coverage data", name_jacoco_data);
        const auto may_be_converted = [](const FoundFile& file) { return file.format->may_be_converted; };
        if (!std::ranges::all_of(below, may_be_converted)) std::erase_if(below, may_be_converted);
        if (below.size() == 1 && is_html_report(path)) add_xml_beside(path, below);
        std::ranges::move(below, std::back_inserter(found));
    }
    std::ranges::stable_sort(found, {}, [](const FoundFile& file) {
        return std::pair(std::ranges::find(formats, file.format), file.beside);
    });

    std::set<Path> seen;
    std::vector<FoundFile> distinct;
    for (FoundFile& file : found) {
        std::error_code error;
        const Path real = canonical(file.path, error);
        if (seen.insert(error ? file.path : real).second) distinct.push_back(std::move(file));
    }
    return distinct;
}

}  // namespace fika::coverage
