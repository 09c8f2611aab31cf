#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fika/features/select/layout.hpp"
#include "fika/features/select/links.hpp"
#include "fika/support/vcs/changes.hpp"

namespace fika::select {

/// A method, or the declaration of a class: its header, its fields and their values.
struct Code {
    const program::Class* type = nullptr;
    const program::Method* method = nullptr;

    static Code of(const program::Method& method) { return {method.owner, &method}; }
    bool operator==(const Code&) const = default;
};

/// One thing that differs between the two revisions.
struct Change {
    enum class Kind : std::uint8_t { type, method, field, initialiser, file };
    enum class How : std::uint8_t { added, modified, removed };

    Kind kind = Kind::file;
    How how = How::modified;
    std::string path;
    program::ModuleId module;  ///< None for a file outside all modules.
    Role role = Role::source;
    std::optional<classfile::Line> line;  ///< In the new revision.
    std::string type;                     ///< `com/foo/Bar$Inner`.
    std::string member;                   ///< As the source has it: `total`, `add(int, String)`.
    bool is_static = false;               ///< Of a field or a block.
    std::string issue;                    ///< The key in the message of the last commit that changed it.

    const program::Class* owner = nullptr;    ///< Null if it was removed.
    const program::Method* method = nullptr;  ///< The same, and if several fit.
    std::vector<Code> touches;
    /// Code that was compiled against it and keeps no trace of that, as happens with a constant.
    std::vector<Code> inlined_into;

    /// What frameworks look for may have come or gone: an annotation, a supertype, or a class.
    bool changes_metadata = false;
    bool in_cucumber_glue = false;
    std::vector<std::string> former_header;  ///< Its old annotations, modifiers and supertypes, if those differ.
    bool is_reimported = false;              ///< Its header reads the same, but a name in it has another import.
};

struct ChangedFile {
    vcs::FileChange change;
    Role role;
};

/// What a range does to a project.
struct Scope {
    vcs::Range range;
    std::vector<ChangedFile> files;
    std::vector<Change> changes;
};

struct DiffOptions {
    bool finds_issues = true;
    bool has_tests = true;  ///< Whether the program holds the tests. If not, a source without classes may be a test.
};

/// The textual differences of a range. Finding them needs no classes, so it can go on while those load.
class Diff {
public:
    /// Throws InputError.
    Diff(const vcs::Repository& repository, vcs::Range range, const Layout& layout, const Links& links,
         DiffOptions options, const Context& context);
    ~Diff();
    Diff(const Diff&) = delete;
    Diff& operator=(const Diff&) = delete;

    /// Throws InputError if the classes were not compiled from the new revision.
    [[nodiscard]] Scope map_to(const program::Program& program) const;

    struct File;

private:
    void add_ignored_files(const Links& links);
    void add_links_to_documents();
    void read_files();

    const vcs::Repository& repository_;
    const Layout& layout_;
    DiffOptions options_;
    const Context& context_;
    Scope scope_;
    std::vector<File> files_;
};

}  // namespace fika::select
