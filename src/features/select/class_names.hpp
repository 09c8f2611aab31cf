#pragma once

#include <array>
#include <span>

#include "fika/features/select/scope.hpp"
#include "fika/model/callgraph/call_graph.hpp"
#include "words.hpp"

namespace fika::select {

/// Finds the classes that a text names, among those of the project and those that the change removed from it.
class ClassNames {
public:
    struct Named {
        std::string_view name;
        const program::Class* type;
        const Change* removal;  ///< If there is no `type`.
    };

    ClassNames(const callgraph::CallGraph& calls, const Scope& scope);

    /// Calls `visit` with each run of names, dots and slashes that starts as one of the project's classes does.
    /// All bytes of all constant pools pass through here.
    template <typename Visit>
    void for_each_word(std::string_view text, const Visit& visit) const {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!starts_root_[static_cast<unsigned char>(text[at])]) continue;
            if (at > 0 && is_name_byte(text[at - 1]) && text[at - 1] != 'L') continue;
            std::size_t end = at;
            // A first name is that of a file or folder. Test data can be one word of a megabyte.
            while (end < std::min(text.size(), at + 256) && is_name_byte(text[end])) ++end;
            if (!roots_.contains(text.substr(at, end - at))) continue;
            while (end < text.size() && (is_name_byte(text[end]) || text[end] == '/' || text[end] == '.')) ++end;
            visit(text.substr(at, end - at));
            at = end;
        }
    }

    /// The classes that a word like `a/B$C`, `a.B.C` or `a.B.method` names. Of namesakes in several modules, those
    /// that the code in `user` can get on some class path, or all without a `user`.
    [[nodiscard]] std::vector<const Named*> find(std::string_view word, program::ArtifactId user = {}) const;
    /// `prefix` has slashes.
    [[nodiscard]] std::span<const Named> starting_with(std::string_view prefix) const;

private:
    [[nodiscard]] std::span<const Named> namesakes(std::string_view word) const;

    const program::Subtypes& subtypes_;
    std::vector<Named> sorted_;
    HashMap<std::string_view, std::span<const Named>> by_name_;
    HashSet<std::string_view> roots_;  ///< First names: `com`, or a class in no package.
    std::array<bool, 256> starts_root_{};
};

}  // namespace fika::select
