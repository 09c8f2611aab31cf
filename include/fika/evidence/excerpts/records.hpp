#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fika/evidence/reach/routes.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/model/sourcemap/source_index.hpp"

namespace fika::excerpts {

using TextId = Id<struct TextTag>;
using ImportId = Id<struct ImportTag>;
using FileId = Id<struct FileTag>;
using ExcerptId = Id<struct ExcerptTag>;
using SetupId = Id<struct SetupTag>;
using ApproachId = Id<struct ApproachTag>;
using GoalId = Id<struct GoalTag>;

/// How many paths to a call get a record, unless the user wants all.
inline constexpr std::size_t usual_paths = 10;
inline constexpr std::size_t all_paths = SIZE_MAX;

/// The source of a method on a path, marked where it leads on.
struct Excerpt {
    /// One declaration. A constructor can bring field initialisers with it.
    struct Part {
        TextId text;
        std::vector<std::uint32_t> marked_lines;  ///< Ascending, from 0. Each is to end in `comment`.
    };

    program::MethodId method;
    FileId file;
    std::vector<Part> parts;  ///< To be joined by line ends.
    std::string comment;      ///< ` // PATH: ...`
    std::uint32_t conditions = 0;
    std::string gap;  ///< Why the method's source is lacking, if it is. The first part then says so, as a comment.
};

/// What a test needs to know to build an entry point's object and put it into a state.
struct Setup {
    std::vector<TextId> constructors;
    std::vector<TextId> fields;
    std::vector<TextId> setters;
};

/// The way from an entry point to a caller, which all goals in that caller share.
struct Approach {
    program::MethodId entry_point;
    std::vector<ExcerptId> steps;  ///< Without the caller.
    SetupId setup;
};

/// The sites of one target in one caller, of which some are not covered.
struct Goal {
    program::MethodId caller;
    std::vector<reach::SiteId> sites;  ///< Those that are not covered.
    std::uint32_t call_count = 0;      ///< Covered or not.
    ExcerptId excerpt;
    std::string test_name;  ///< Its share of a test's name: `caller_Target_method`.
    std::size_t paths = 0;  ///< With a record or not.
};

struct Record {
    ApproachId approach;
    GoalId goal;
    std::uint32_t conditions = 0;
    std::uint32_t rank = 0;       ///< How many paths to its goal are simpler.
    std::uint32_t namesakes = 0;  ///< How many earlier records would give their test the same name.
};

/// The imports whose names stand in some text, sorted.
struct NamedImports {
    IdVector<ExcerptId, std::vector<ImportId>> of_excerpts;
    IdVector<SetupId, std::vector<ImportId>> of_setups;
};

/// One record for each path and target that has a site not covered. Written out, records repeat the same texts
/// thousands of times; here each is held once.
struct Records {
    std::vector<Record> items;  ///< By path length, conditions, entry point, caller and target.

    IdVector<ApproachId, Approach> approaches;
    IdVector<GoalId, Goal> goals;
    IdVector<ExcerptId, Excerpt> excerpts;
    IdVector<SetupId, Setup> setups;
    IdVector<TextId, std::string> texts;
    IdVector<ImportId, std::string> imports;  ///< Sorted.
    IdVector<FileId, std::vector<ImportId>> imports_by_file;

    std::size_t most_paths = all_paths;         ///< To one goal.
    std::optional<NamedImports> named_imports;  ///< If there are these, a record has no others.

    [[nodiscard]] std::size_t size() const { return items.size(); }
    /// How many paths have no record.
    [[nodiscard]] std::size_t left_out(const Goal& goal) const {
        return goal.paths > most_paths ? goal.paths - most_paths : 0;
    }
    [[nodiscard]] std::size_t left_out() const;

    /// One for each project method, from the entry point to the caller.
    [[nodiscard]] std::vector<ExcerptId> path_of(const Record& record) const;
    /// The first method on the path whose source is lacking, or null.
    [[nodiscard]] const Excerpt* first_gap(const Record& record) const;
    /// Sorted, and each once.
    [[nodiscard]] std::vector<ImportId> imports_of(const Record& record) const;
};

/// Those of the `most_paths` simplest paths to each goal. `routes` must have been built for the caller of every copy of
/// every site.
Records build_records(const program::Program& program, const reach::Sites& sites, const reach::Routes& routes,
                      const source::SourceIndex& sources, const Context& context, std::size_t most_paths = all_paths);

}  // namespace fika::excerpts
