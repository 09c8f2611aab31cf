#pragma once

#include <string_view>
#include <vector>

#include "fika/model/program/class.hpp"

namespace fika::upgrade {

/// An instruction takes an object of one class as one of another, with no cast: what the verifier must accept.
struct Conversion {
    classfile::Instruction instruction;
    std::string_view actual;
    std::string_view expected;
    bool is_receiver = false;
};

/// Of checked code. Arrays, and values whose class depends on the path, are left out.
std::vector<Conversion> find_conversions(const program::Method& method);

}  // namespace fika::upgrade
