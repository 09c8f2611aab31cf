#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace fika::symbolic {

/// How far an exploration goes, beside its time. None depends on the clock, so they cut at the same place in each run.
struct Bounds {
    unsigned depth = 256;        ///< Frames on the stack.
    unsigned loop = 32;          ///< Forks at one instruction in one call.
    unsigned steps = 1'000'000;  ///< Instructions on one path.
    unsigned length = 4096;      ///< Of an array or string that a test has to make.
    unsigned objects = 6;        ///< How deep input objects nest.
    unsigned calls = 2;          ///< Calls that change one field of an input object before the test's own call.
    unsigned memory = 1024;      ///< Megabytes of terms and waiting paths.
    unsigned query = 1'000'000;  ///< Z3's units of work for one query.
    unsigned idle = 2000;        ///< Effort, in short paths, that covers nothing new.
    unsigned paths = 50;         ///< Paths that are reported although they cover nothing new.

    /// Takes `NAME=VALUE`. Throws InputError.
    void set(std::string_view assignment);
};

/// A reason why some behaviour of the method may not have been seen.
struct Gap {
    enum class Kind : std::uint8_t {
        time,
        depth,
        loop,
        steps,
        length,
        objects,
        memory,
        query,
        idle,
        stopped,         ///< It had found what it was asked for.
        unsupported,     ///< Code that can be neither executed nor handed to the JVM.
        approximation,   ///< One value stood for all, or a model is not exact.
        open_hierarchy,  ///< A subclass that was not tried could behave otherwise.
        object_state,    ///< An object could be in a state that the calls tried do not give it.
        static_state,    ///< Other code could have changed what a static field holds.
    };

    Kind kind = Kind::unsupported;
    std::string detail;

    auto operator<=>(const Gap&) const = default;
};

}  // namespace fika::symbolic
