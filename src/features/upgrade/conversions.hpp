#pragma once

#include <string_view>
#include <vector>

#include "fika/model/program/class.hpp"

namespace fika::upgrade {

/// An instruction takes an object of one class as one of another.
struct Conversion {
    /// Who checks it. Only the verifier does so before the code runs, and it takes any object for an interface.
    enum class Check : std::uint8_t { verifier, store, cast };

    classfile::Instruction instruction;
    std::string_view actual;
    std::string_view expected;
    Check check = Check::verifier;
    bool is_receiver = false;
    bool of_arrays = false;  ///< The classes are those of the elements.
};

/// Of checked code. A value whose class depends on the path gives one for each class. Throws FormatError.
std::vector<Conversion> find_conversions(const program::Method& method);

}  // namespace fika::upgrade
