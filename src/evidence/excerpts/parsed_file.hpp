#pragma once

#include <optional>
#include <string>

#include "fika/evidence/excerpts/records.hpp"
#include "fika/model/sourcemap/declarations.hpp"

namespace fika::excerpts {

/// One source file while excerpts are taken from it. It may be missing, or in neither Java nor Kotlin: then it declares
/// nothing.
class ParsedFile {
public:
    /// `type` is any class of the file. Texts are numbered from 0 for each file.
    ParsedFile(const program::Program& program, const program::Class& type, const source::Focus& focus,
               const source::SourceIndex& sources, const Context& context);
    ParsedFile(const ParsedFile&) = delete;
    ParsedFile& operator=(const ParsedFile&) = delete;

    [[nodiscard]] const program::Program& program() const { return program_; }
    [[nodiscard]] std::string_view text() const { return file_.text; }
    [[nodiscard]] bool is_kotlin() const { return path_.ends_with(".kt"); }
    [[nodiscard]] const source::Type& operator[](source::TypeId id) const { return outline_.types[id]; }
    [[nodiscard]] const source::Member& operator[](source::MemberId id) const { return outline_.members[id]; }

    source::TypeId find(const program::Class& type) { return declarations_.find(type); }
    source::Declaration find(const program::Method& method) { return declarations_.find(method); }

    /// Says why `find` gave no member, and records that as a diagnostic, once for the file.
    std::string explain_absence(const program::Method& method);
    /// The same, for a file that shows the method otherwise than its bytecode does.
    std::string report_stale();

    /// `part` lies in `text()`, and is stored once however often it is asked for.
    TextId share(std::string_view part);
    TextId add(std::string text) { return texts_.add(std::move(text)); }
    [[nodiscard]] const std::string& operator[](TextId id) const { return texts_[id]; }
    IdVector<TextId, std::string> take_texts() { return std::move(texts_); }

private:
    enum class State : std::uint8_t { parsed, no_sources, not_found, not_java };

    std::string report_generated();
    std::string report(const char* code, std::string cause, std::string_view remedy);

    const program::Program& program_;
    const Context& context_;
    std::string path_;
    State state_ = State::parsed;
    source::SourceFile file_;
    source::Outline outline_;
    source::Declarations declarations_{program_, outline_};
    std::string_view last_reported_;
    std::optional<bool> uses_lombok_;
    IdVector<TextId, std::string> texts_;
    HashMap<std::uint64_t, TextId> shared_;
};

}  // namespace fika::excerpts
