#pragma once

#include <array>

#include "fika/synthesis/construction/actions.hpp"

namespace fika::construction {

/// Knows what yields an object of a type: constructors, factories, builders, constants and getters.
class Makers {
public:
    Makers(const sequence::Types& types, Actions& actions);

    /// Concrete, and in the project or in a dependency that has been looked into.
    std::span<const program::Class* const> subtypes(const program::Class& type);

    struct Source {
        const program::Class* owner;
        const program::Method* method;
        const classfile::FieldInfo* field;
    };

    enum Tier : std::uint8_t { exact, of_subtype, getter };

    struct Ways {
        std::array<std::vector<Source>, 3> tiers;
        std::vector<const program::Class*> subtypes;
        bool complete = false;
    };

    const Ways& ways_to(const program::Class& type);
    Action* action_of(const Source& source);

private:
    void add(const Source& source, std::string_view result, bool is_direct);
    void add_class(const program::Class& type);
    void add_jdk_makers();
    void add_library_of(const program::Class& type);

    const sequence::Types& types_;
    Actions& actions_;
    HashMap<const program::Class*, Ways> ways_;
    HashSet<const program::Class*> added_;
    /// By artifact, the classes that have not been looked into.
    std::vector<std::vector<std::string_view>> library_classes_;
};

}  // namespace fika::construction
