#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fika/input/archive/container.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/lazy.hpp"

namespace fika::source {

struct SourceInputs {
    std::vector<Path> paths;  ///< Source roots, project roots or sources jars.
    /// The text of a class's file from elsewhere, where `paths` lack it. Called from many threads. May be empty.
    std::function<std::optional<std::string>(const program::Class&)> from_report;
};

struct SourceFile {
    /// `src/main/java/a/B.java`, or `sources.jar!/a/B.java`. Empty for text that came from a report.
    std::string location;
    std::string text;  ///< UTF-8, with `\n` line ends.
};

/// Finds the file that a class was compiled from. Safe to use from many threads.
class SourceIndex {
public:
    /// Lists files and reads none. Throws InputError for a bad path.
    SourceIndex(SourceInputs inputs, archive::Opener& opener, const Context& context);

    /// Whether there is no place at all to look.
    [[nodiscard]] bool empty() const { return containers_.empty() && !inputs_.from_report; }
    /// Whether any source path was given, as opposed to a report alone or nothing.
    [[nodiscard]] bool has_paths() const { return !containers_.empty(); }

    /// The file that has the class's SourceFile as its name and declares its package, in whatever folder. It is read
    /// on each call, and parsed only if several such files differ: then the one whose members and lines fit is taken.
    /// Where another module has a class of the same name, the files in that module's folder are never taken.
    [[nodiscard]] std::optional<SourceFile> find(const program::Program& program, const program::Class& type) const;

private:
    struct Listed {
        const archive::Container* container;
        const archive::Entry* entry;
    };
    using Listing = HashMap<std::string, std::vector<Listed>>;

    [[nodiscard]] std::optional<SourceFile> read(const Listed& file, std::string_view package) const;
    [[nodiscard]] std::vector<SourceFile> read_candidates(const program::Class& type) const;
    [[nodiscard]] Listing list_by_declared_type() const;

    SourceInputs inputs_;
    const Context& context_;
    std::vector<archive::SharedContainer> containers_;
    Listing by_file_name_;
    Lazy<Listing> by_declared_type_;
};

}  // namespace fika::source
