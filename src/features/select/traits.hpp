#pragma once

#include "class_names.hpp"

namespace fika::select {

/// What the names in a class's constant pool show it to do. It decides which finders read the class's code.
enum class Trait : std::uint8_t {
    names_classes,  ///< In a string.
    loads_by_name,
    makes_loader,  ///< It may load classes that are not on its class path, such as plugins.
    looks_up,      ///< It asks a container or a service loader for objects.
    scans,         ///< It may look at any class.
    starts_container,
    handles_http,
    calls_http,
    drives_browser,
    cucumber,
    leaves_jvm,  ///< It starts a process, or reads the folders of classes.
    annotated,
    lacks_class,    ///< It names a class of the project that could not be read.
    shares_set_up,  ///< It uses a framework in which one class can set up the tests of all.
};

struct Traits {
    std::vector<const ClassNames::Named*> uses;     ///< Every class of the project that it names in any way.
    std::vector<const ClassNames::Named*> inlines;  ///< Those among them whose code Kotlin copied into it.
    unsigned bits = 0;

    [[nodiscard]] bool has(Trait trait) const { return (bits >> static_cast<unsigned>(trait) & 1U) != 0; }
    void add(Trait trait) { bits |= 1U << static_cast<unsigned>(trait); }
};

/// The JDK's methods that give the class of a name.
inline constexpr std::string_view loading_names[] = {"forName", "loadClass", "findClass"};

Traits traits_of(const program::Program& program, const program::Class& type, const ClassNames& names);

/// By class. A class also handles HTTP if an annotation does that the project composes for it.
std::vector<Traits> survey_classes(const program::Program& program, const ClassNames& names, const Workers& workers);

}  // namespace fika::select
