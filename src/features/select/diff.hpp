#pragma once

#include <map>

#include "java_file.hpp"

namespace fika::select {

/// A changed file. One that moved is two of these, unless it is Java and stayed in its module.
struct Diff::File {
    vcs::FileChange change;
    Role role;
    bool is_same = false;  ///< But for comments and layout.

    /// Of Java files only. A revision that lacks the file has it empty.
    std::unique_ptr<JavaFile> before;
    std::unique_ptr<JavaFile> after;
    std::vector<Edit> edits;
    std::string other_text;  ///< Of a source file in another language.

    std::string issue;
    std::map<std::string, std::string> issues;  ///< By `Declared::key`, where that need not be `issue`.

    [[nodiscard]] bool is_java() const { return role == Role::source && change.path().ends_with(".java"); }
};

/// Sets the issues of the files and of their edits.
void find_issues(std::span<Diff::File> files, const vcs::Repository& repository, const vcs::Range& range,
                 const Context& context);

/// The classes of a program by the file that they were compiled from, which is like `com/foo/Bar.java`.
class ClassesBySource {
public:
    explicit ClassesBySource(const program::Program& program);

    [[nodiscard]] std::vector<const program::Class*> of(std::string_view path, const JavaFile& file) const;
    /// Of a file in another language, of which only the name and the words can be read.
    [[nodiscard]] std::vector<const program::Class*> of(std::string_view path, std::string_view text) const;

private:
    const program::Program& program_;
    HashMap<std::string, std::vector<const program::Class*>> by_file_name_;
};

/// The compiled methods of each member of one file.
class CompiledFile {
public:
    CompiledFile(const program::Program& program, const JavaFile& file);

    /// Null if it is not compiled.
    [[nodiscard]] const program::Class* type_of(const Declared& declared) const;
    /// Its method, or all that it may be; for anything else, its class's declaration.
    [[nodiscard]] std::vector<Code> code_of(const Declared& declared) const;
    /// What shows that the classes come from another text. Empty if nothing does.
    [[nodiscard]] std::string misfit() const;

private:
    const program::Program& program_;
    const JavaFile& file_;
    std::map<source::MemberId, const program::Method*> methods_;
    std::string moved_;
};

/// What finding the users of constants needs.
struct SourceSearch {
    const program::Program& program;
    const ClassesBySource& classes;
    const vcs::Repository& repository;
    const vcs::Range& range;
    const Context& context;
};

/// A name whose meaning compilers bake into its users: a constant, an annotation, or a class that hid another.
struct BakedName {
    std::size_t change;
    std::string name;
    const program::Class* owner;  ///< Null for a class.
};

/// Sets `baked_into`, by finding the names in the new revision's sources. Constants can be made of constants.
void find_baked_uses(std::vector<BakedName> names, std::vector<Change>& changes, const SourceSearch& search);

/// The names of the constants that a class declares.
std::vector<std::string> constants_of(const program::Class& type);

bool imports_cucumber(const JavaFile& file);

}  // namespace fika::select
