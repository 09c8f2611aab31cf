#pragma once

#include "fika/features/generate/generate.hpp"

namespace fika::generate {

/// The classes that differential tests are for.
class TargetClasses {
public:
    TargetClasses(const program::Program& program, std::span<const program::Class* const> top_level);

    /// The chosen class that it is, or is declared in. Null if there is none.
    [[nodiscard]] const program::Class* home_of(const program::Class& type) const {
        return type.in_project() ? homes_[type.id()] : nullptr;
    }
    /// Whether its coverage counts. A class initialiser runs in whichever test comes first, and nobody wrote an enum's
    /// `values`.
    [[nodiscard]] bool includes(const program::Method& method) const;

private:
    IdVector<program::ClassId, const program::Class*> homes_;
};

/// The top-level classes of one shard that the patterns match, in order. Throws InputError if a pattern matches none.
std::vector<const program::Class*> chosen_classes(const program::Program& program, std::vector<std::string> patterns,
                                                  Shard shard);

}  // namespace fika::generate
