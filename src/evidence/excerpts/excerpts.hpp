#pragma once

#include <map>
#include <vector>

#include "kotlin_marks.hpp"
#include "method_uses.hpp"
#include "parsed_file.hpp"

namespace fika::excerpts {

/// How a method on a path leads on.
struct Lead {
    program::MethodId method;
    classfile::MemberRef next;
    /// The instructions to mark. None if the method leads on merely by running, as to its class's initialiser.
    std::vector<program::CodeLocation> at;
    bool mark_repeats = false;  ///< Also the other uses of the same member.
    bool is_site = false;       ///< Also the line that reports give for it, where a reader sees it on another.
};

/// Makes the excerpts of one method, which differ only in their marks.
class ExcerptMaker {
public:
    ExcerptMaker(ParsedFile& file, const program::Method& method);

    Excerpt make(const Lead& lead);

private:
    /// The lines to mark, by declaration. The key is none for the text of an implicit member.
    using Marks = std::map<source::MemberId, std::vector<source::Line>>;

    [[nodiscard]] bool calls_fit_their_lines() const;
    bool mark_all(const Lead& lead, Marks& marks);
    bool mark_in_kotlin(program::CodeLocation at, Marks& marks);
    bool mark(const NamedUse& use, bool is_site, Marks& marks) const;
    [[nodiscard]] std::vector<source::Place> places_of(const NamedUse& use) const;
    [[nodiscard]] std::span<const source::Mention> own_mentions() const;
    [[nodiscard]] std::span<const source::Mention> initialiser_mentions() const;
    [[nodiscard]] std::optional<source::Place> place_in_hidden_code(source::Line line) const;
    void add_static_initialisers(Marks& marks) const;
    Excerpt::Part part_of(source::MemberId id, const std::vector<source::Line>& lines);
    Excerpt::Part implicit_part(std::vector<source::Line> lines);
    [[nodiscard]] std::string_view line_of_implicit_constructor() const;
    void add_gap(Excerpt& excerpt, std::string reason);

    /// A declaration's text, as it is shown.
    struct Shown {
        TextId text;
        source::Line first_line = 0;
        std::vector<std::uint32_t> commentable_lines;
    };

    ParsedFile& file_;
    const program::Method& method_;
    source::Declaration declaration_;
    std::optional<MethodUses> uses_;
    std::optional<KotlinMarks> kotlin_;
    std::map<source::MemberId, Shown> shown_;
};

/// Fills in all that comes from source files: an excerpt for each lead, the setup of each approach, and the imports.
/// Each file is read once, parsed, and let go.
void extract_sources(const program::Program& program, const IdVector<ExcerptId, Lead>& leads,
                     const source::SourceIndex& sources, const Context& context, Records& records);

}  // namespace fika::excerpts
