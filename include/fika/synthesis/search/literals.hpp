#pragma once

#include "fika/synthesis/construction/hints.hpp"
#include "fika/synthesis/search/component_manager.hpp"

namespace fika::search {

/// Which parameter a value is for.
struct Purpose {
    const construction::Action* action = nullptr;
    std::string_view role;

    [[nodiscard]] bool mentions(std::initializer_list<std::string_view> words) const;
};

/// Draws numbers, strings and the contents of files: from the code nearby, or else from a few that often work.
class Literals {
public:
    Literals(ComponentManager& manager, const construction::Hints& hints)
        : manager_(manager), random_(manager.random), hints_(hints) {}

    /// `type` is a primitive, or `String`.
    sequence::Statement draw(std::string_view type, const Purpose& purpose);
    std::string text(const Purpose& purpose);
    std::string bytes(const Purpose& purpose);
    /// Of the project or its tests. Empty if they have none.
    std::string_view resource(const Purpose& purpose);
    /// The descriptor of a class that the code nearby deals with, or of a common one.
    std::string type_name(const Purpose& purpose);

    /// Makes a small change to a literal, or to `bytes`.
    void nudge(sequence::Statement& literal);

private:
    const construction::Constants& nearby(const Purpose& purpose);
    std::int64_t integer(const Purpose& purpose);
    std::string text_for_role(const Purpose& purpose);
    void nudge_text(std::string& text, bool is_binary);

    ComponentManager& manager_;
    Random& random_;
    const construction::Hints& hints_;
};

}  // namespace fika::search
