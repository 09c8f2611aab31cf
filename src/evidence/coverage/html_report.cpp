#include "html_report.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "html_names.hpp"

namespace fika::coverage {

HtmlReport::HtmlReport(const Path& index, const program::Program& program, const Context& context)
    : Report(index, program), limits_(context.limits), folder_(index) {
    const HtmlPage page(path(), limits_);
    const pugi::xml_node breadcrumb = page.find("div");
    const auto is_a = [&](std::string_view style) { return !styled_child(breadcrumb, style).empty(); };
    if (!is_a("el_report") || is_a("el_package")) {
        throw InputError(path(), "it is not the first page of a JaCoCo report",
                         "Name the folder that holds index.html and jacoco-resources");
    }
    HashSet<std::string> visited;
    add_packages(path(), page, "", 1, visited);
    read_sessions(page);
    summary_.sessions = sessions_.sessions;
    summary_.instructions = read_total(page);
    summary_.holds_project =
        std::ranges::any_of(program.classes(), [&](const program::Class* type) { return !packages_of(*type).empty(); });
}

void HtmlReport::add_packages(const Path& path, const HtmlPage& page, const std::string& group, std::size_t depth,
                              HashSet<std::string>& visited) {
    limits_.xml_depth.check(depth, path.native());
    for (const Link& link : page.links("el_package")) {
        packages_.emplace_back().index = folder_.follow(path, link.target);
        packages_.back().group = group;
        by_label_[link.label].push_back(&packages_.back());
    }
    for (const std::string_view style : {"el_group", "el_bundle"}) {
        for (const Link& link : page.links(style)) {
            const Path inner = folder_.follow(path, link.target);
            std::error_code ignored;
            if (!visited.insert(Path(canonical(inner, ignored))).second) continue;
            add_packages(inner, HtmlPage(inner, limits_), link.label, depth + 1, visited);
        }
    }
}

void HtmlReport::read_sessions(const HtmlPage& index) {
    // One module's folder, taken from a larger report, has no such page of its own.
    const std::string_view link = styled_child(index.find("div").child("span"), "el_session").attribute("href").value();
    if (link.starts_with("..") || !is_file(path().parent_path() / link)) return;
    sessions_ = read_sessions_page(HtmlPage(folder_.follow(path(), link), limits_));
}

bool HtmlReport::has_other_version_of(const program::Class& type) const {
    return std::ranges::binary_search(sessions_.loaded, qualified_label(type), {},
                                      &std::pair<std::string, std::uint64_t>::first) &&
           !std::ranges::binary_search(sessions_.reported_ids, class_id(type.file().bytes.view()));
}

std::span<const HtmlReport::Package* const> HtmlReport::packages_of(const program::Class& type) const {
    const auto* found = lookup(by_label_, package_label(type.package()));
    return found != nullptr ? *found : std::span<const Package* const>();
}

bool HtmlReport::lists(const program::Class& type) const {
    return std::ranges::any_of(packages_of(type),
                               [&](const Package* package) { return class_page(*package, type).has_value(); });
}

std::optional<Path> HtmlReport::class_page(const Package& package, const program::Class& type) const {
    const auto& classes = package.classes.get([&] {
        std::multimap<std::pair<std::string, std::string>, std::string> links;
        for (const Link& link : HtmlPage(package.index, limits_).links("el_class")) {
            links.emplace(std::pair(link.label, after_last(link.target, '~')), link.target);
        }
        return links;
    });
    const std::pair key(class_label(type), class_page_name(type));
    if (classes.count(key) != 1) return std::nullopt;
    return folder_.follow(package.index, classes.find(key)->second);
}

const SourcePage* HtmlReport::source_page(const Package& package, const program::Class& type) const {
    const auto& sources = package.sources.get([&] {
        constexpr std::string_view list = "index.source.html";
        std::map<std::string, SourceFile> files;
        if (!is_file(package.index.parent_path() / list)) return files;
        for (const Link& link : HtmlPage(folder_.follow(package.index, list), limits_).links("el_source")) {
            files[source_path_in(type.package(), link.label)].link = link.target;
        }
        return files;
    });
    const auto found = sources.find(type.source_path());
    if (found == sources.end()) return nullptr;
    const SourceFile& file = found->second;
    return &file.page.get(
        [&] { return read_source_page(HtmlPage(folder_.follow(package.index, file.link), limits_)); });
}

std::vector<Measurement> HtmlReport::measure(const SourceUnit& unit) const {
    std::vector<Measurement> measurements;
    for (const Package* package : packages_of(*unit.front())) {
        Measurement measurement{.group = package->group};
        for (const program::Class* type : unit) {
            const std::optional<Path> page = class_page(*package, *type);
            if (page) measurement.classes.push_back(read_class_page(HtmlPage(*page, limits_), *type));
        }
        if (measurement.classes.empty()) continue;
        if (const SourcePage* source = source_page(*package, *unit.front())) measurement.lines = source->lines;
        measurements.push_back(std::move(measurement));
    }
    return measurements;
}

std::optional<std::string> HtmlReport::source_text(const program::Class& type) const {
    const std::span<const Package* const> packages = packages_of(type);
    const SourcePage* best = nullptr;
    for (const Package* package : packages) {
        const Ownership whose = ownership(type, package->group);
        if (whose == Ownership::other || whose == Ownership::unknown) continue;
        const SourcePage* source = source_page(*package, type);
        // Two modules can have files of one name.
        if (source != nullptr && (packages.size() == 1 || class_page(*package, type))) {
            if (best != nullptr && best->text != source->text) return std::nullopt;
            best = source;
        }
    }
    return best != nullptr ? std::optional(best->text) : std::nullopt;
}

}  // namespace fika::coverage
