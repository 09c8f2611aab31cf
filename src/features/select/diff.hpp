#pragma once

#include <map>

#include "java_file.hpp"

namespace fika::select {

/// A changed file. One that moved is two of these, unless it is Java and stayed in its module.
struct Diff::File {
    vcs::FileChange change;
    Role role;
    bool is_same = false;  ///< The revisions differ only in comments and layout.

    /// Of Java files only. A revision that lacks the file has it empty.
    std::unique_ptr<JavaFile> before;
    std::unique_ptr<JavaFile> after;
    std::vector<Edit> edits;
    std::string other_text;                    ///< Of a source file in another language.
    std::vector<std::string> traceless_names;  ///< What that declares, or did, whose users need not name its class.

    std::string issue;
    std::map<std::string, std::string> issues;  ///< By `Declared::key`, where that need not be `issue`.

    [[nodiscard]] bool is_java() const { return role == Role::source && change.path().ends_with(".java"); }
};

/// Sets the issues of the files and of their edits.
void find_issues(std::span<Diff::File> files, const vcs::Repository& repository, const vcs::Range& range,
                 const Context& context);

/// The classes of a program by the file in the repository that they were compiled from. Several modules can compile
/// one.
class ClassesBySource {
public:
    ClassesBySource(const program::Program& program, const Layout& layout);

    [[nodiscard]] std::vector<const program::Class*> of(std::string_view path, const JavaFile& file) const;
    /// Of a file in another language, of which only the name and the words can be read.
    [[nodiscard]] std::vector<const program::Class*> of(std::string_view path, std::string_view text) const;

private:
    const program::Program& program_;
    const Layout& layout_;
    HashMap<std::string, std::vector<const program::Class*>> by_file_name_;
};

/// The methods into which one module compiled the members of one file.
class CompiledFile {
public:
    /// One for each folder or jar that has some of `classes`, which are those of the file. One in all if there are
    /// none.
    static std::vector<CompiledFile> of(const program::Program& program, const JavaFile& file,
                                        std::span<const program::Class* const> classes);

    /// Null if it is not compiled.
    [[nodiscard]] const program::Class* type_of(const Declared& declared) const;
    /// Its method, or all that it may be; for anything else, its class's declaration.
    [[nodiscard]] std::vector<Code> code_of(const Declared& declared) const;
    /// What shows that the classes come from another text. Empty if nothing does.
    [[nodiscard]] std::string misfit() const;

    /// None if no module has compiled the file.
    [[nodiscard]] program::ModuleId module() const {
        return artifact_ ? program_[artifact_].module : program::ModuleId();
    }

private:
    CompiledFile(const program::Program& program, const JavaFile& file, program::ArtifactId artifact);

    const program::Program& program_;
    const JavaFile& file_;
    program::ArtifactId artifact_;
    std::map<source::MemberId, const program::Method*> methods_;
    std::string moved_;
};

/// The inputs of a search through the new revision's sources.
struct SourceSearch {
    const program::Program& program;
    const ClassesBySource& classes;
    const vcs::Repository& repository;
    const vcs::Range& range;
    const Context& context;
};

/// A name that leaves no trace in the classes that use it: a constant, an annotation, or a class that hid another.
struct InlinedName {
    std::size_t change;
    std::string name;
    const program::Class* owner;  ///< Null for a class.
};

/// Sets `inlined_into`, by finding the names in the new revision's sources. Constants can be made of constants.
void find_inlined_uses(std::vector<InlinedName> names, std::vector<Change>& changes, const SourceSearch& search);

/// The constants and top-level declarations of a Kotlin file that its later revision lacks, or has in another form.
std::vector<std::string> traceless_kotlin_names(std::string_view before, std::string_view after);

/// The names of the constants that a class declares.
std::vector<std::string> constants_of(const program::Class& type);

}  // namespace fika::select
