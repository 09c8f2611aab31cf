#pragma once

#include <map>

#include "stable_names.hpp"
#include "switch_map.hpp"

namespace fika::upgrade {

/// Whether the compiler made the method up to hold part of others: a lambda's body, an accessor, an enum's `$values`.
/// Its name means nothing, and its code counts as that of the methods that use it.
bool is_part_of_others(const program::Method& method);

/// Hashes of what methods do, equal for code that differs only in how it was laid out and numbered. For one thread.
class Fingerprints {
public:
    explicit Fingerprints(const program::Program& program) : program_(program), names_(program) {}

    /// Throws FormatError if the method, or a part of it, is malformed.
    std::size_t of(const program::Method& method);

    StableNames& names() { return names_; }

private:
    class Writer;

    const program::Program& program_;
    StableNames names_;
    HashMap<const program::Method*, std::size_t> known_;
    std::map<const program::Method*, SwitchMap> switch_maps_;
    unsigned depth_ = 0;
};

}  // namespace fika::upgrade
