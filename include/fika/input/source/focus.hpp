#pragma once

#include <cstdint>
#include <string_view>

#include "fika/support/base/hash_map.hpp"

namespace fika::source {

/// How much of a method is parsed.
enum class Detail : std::uint8_t { none, header, body };

/// The parts of a file that are worth parsing. Parsing is the slowest thing that the product does, and paths run
/// through a small share of the code in their files. Classes and the headers of fields are always parsed.
class Focus {
public:
    /// Every member of every member class, without the bodies of methods.
    static Focus on_declarations();

    /// Takes in all methods that the source calls `name`, which must outlive this.
    void add(std::string_view name, Detail detail);
    void add_initialisers() { initialisers_ = true; }
    void add_everything() { everything_ = true; }

    /// Of the methods that the source calls `name`. A constructor has the name of its class.
    [[nodiscard]] Detail detail_of(std::string_view name) const;

    /// The values of fields, enum constants, and initialiser blocks.
    [[nodiscard]] bool has_initialisers() const { return everything_ || initialisers_; }

private:
    HashMap<std::string_view, Detail> methods_;
    Detail least_ = Detail::none;
    bool initialisers_ = false;
    bool everything_ = false;
};

}  // namespace fika::source
