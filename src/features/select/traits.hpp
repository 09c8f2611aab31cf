#pragma once

#include "class_names.hpp"

namespace fika::select {

/// What the names in a class's constant pool show it to do. It decides which finders read the class's code.
enum class Trait : std::uint16_t {
    names_classes = 1U << 0U,  ///< In a string.
    loads_by_name = 1U << 1U,
    looks_up = 1U << 2U,  ///< It asks a container or a service loader for objects.
    scans = 1U << 3U,     ///< It may look at any class.
    starts_container = 1U << 4U,
    handles_http = 1U << 5U,
    calls_http = 1U << 6U,
    drives_browser = 1U << 7U,
    cucumber = 1U << 8U,
    leaves_jvm = 1U << 9U,  ///< It starts a process, or reads the folders of classes.
    annotated = 1U << 10U,
    lacks_class = 1U << 11U,    ///< It names a class of the project that could not be read.
    shares_set_up = 1U << 12U,  ///< It uses a framework in which one class can set up the tests of all.
};

struct Traits {
    std::vector<const ClassNames::Named*> uses;  ///< Every class of the project that it names in any way.
    unsigned bits = 0;

    [[nodiscard]] bool has(Trait trait) const { return (bits & static_cast<unsigned>(trait)) != 0; }
    void add(Trait trait) { bits |= static_cast<unsigned>(trait); }
};

Traits traits_of(const program::Program& program, const program::Class& type, const ClassNames& names);

/// By class. A class also has the traits of the annotations that the project composes for it.
std::vector<Traits> survey_classes(const program::Program& program, const ClassNames& names, const Workers& workers);

}  // namespace fika::select
