#pragma once

#include <vector>

#include "code_edits.hpp"

namespace fika::worker {

/// Changes a class by splicing new pieces into its bytes. All that it does not touch stays as the compiler wrote it.
class ClassEditor {
public:
    explicit ClassEditor(const classfile::ClassFile& file) : file_(file), constants_(file.pool) {}

    [[nodiscard]] const classfile::ClassFile& file() const { return file_; }
    NewConstants& constants() { return constants_; }
    Assembler assemble(Writer& code) { return {code, constants_}; }

    /// Once for each method. Throws FormatError, and then leaves the method as it was.
    void edit(const classfile::MethodInfo& method, const CodeEdits& edits);

    /// Adds a private static method whose code has no jumps, and returns a handle for it.
    std::uint16_t add_method(std::string_view prefix, std::string_view descriptor, const Writer& code, unsigned slots);
    /// Returns its index. The class must have bootstrap methods already.
    std::uint16_t add_bootstrap_method(const classfile::BootstrapMethod& method);

    [[nodiscard]] bool changed() const { return !splices_.empty(); }
    /// Throws FormatError if the class has too many constants.
    [[nodiscard]] std::string bytes() const;

private:
    struct Splice {
        std::string_view old;  ///< A part of the class's bytes. Empty to insert.
        std::string text;
    };

    const classfile::ClassFile& file_;
    NewConstants constants_;
    std::vector<Splice> splices_;
    Writer methods_;
    std::size_t method_count_ = file_.methods.size();
    Writer bootstrap_methods_;
    std::size_t bootstrap_count_ = file_.bootstrap_methods.size();
};

}  // namespace fika::worker
