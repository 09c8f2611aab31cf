#pragma once

#include "comparison.hpp"

namespace fika::upgrade {

inline constexpr std::string_view serializable = "java/io/Serializable";

/// A class whose objects the project puts into a stream, or takes from one.
struct SerialisedClass {
    enum class Evidence : std::uint8_t {
        written,    ///< The project hands an object of it to a stream, or casts what it reads to it.
        declared,   ///< The project declares it `Serializable`, or passes it on as one.
        contained,  ///< The project passes it on as an `Object`, and writes objects whose contents are not known.
    };

    std::string_view name;
    Evidence evidence;
    Use use;
};

struct Serialised {
    std::vector<SerialisedClass> classes;  ///< The best evidence first.
    bool reads_streams = false;            ///< The project reads streams that it has not just written.
};

Serialised find_serialised(const CodeInUse& code);

}  // namespace fika::upgrade
