#pragma once

#include <deque>
#include <map>

#include "fika/model/program/program.hpp"
#include "html_tables.hpp"

namespace fika::coverage {

/// A folder of pages. Only the lists of packages and of sessions are read at once; any other page when first needed.
class HtmlReport final : public Report {
public:
    /// Throws InputError.
    HtmlReport(const Path& index, const program::Program& program, const Context& context);

    [[nodiscard]] std::vector<Measurement> measure(const SourceUnit& unit) const override;

    /// Throws InputError for a damaged page.
    [[nodiscard]] std::optional<std::string> source_text(const program::Class& type) const;

    /// Whether the checksums that the report lists show that it measured or describes other bytes.
    [[nodiscard]] bool has_other_version_of(const program::Class& type) const;
    /// The labels and checksums of all classes that ran.
    [[nodiscard]] std::span<const std::pair<std::string, std::uint64_t>> listed_classes() const {
        return sessions_.loaded;
    }

private:
    struct SourceFile {
        std::string link;
        Lazy<SourcePage> page;
    };

    struct Package {
        Path index;
        std::string group;
        /// Links by label and page name, since either alone can fit several classes.
        Lazy<std::multimap<std::pair<std::string, std::string>, std::string>> classes;
        Lazy<std::map<std::string, SourceFile>> sources;
    };

    void add_packages(const Path& path, const HtmlPage& page, const std::string& group, std::size_t depth,
                      HashSet<std::string>& visited);
    void read_sessions(const HtmlPage& index);

    [[nodiscard]] bool lists(const program::Class& type) const override;
    [[nodiscard]] std::span<const Package* const> packages_of(const program::Class& type) const;
    [[nodiscard]] std::optional<Path> class_page(const Package& package, const program::Class& type) const;
    [[nodiscard]] const SourcePage* source_page(const Package& package, const program::Class& type) const;

    const Limits& limits_;
    ReportFolder folder_;
    SessionsPage sessions_;
    std::deque<Package> packages_;
    HashMap<std::string, std::vector<const Package*>> by_label_;
};

}  // namespace fika::coverage
