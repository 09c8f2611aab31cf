#pragma once

#include "fika/model/program/program.hpp"

namespace fika::reach {

/// Says which methods a test can call: the public methods and constructors of classes that it can name.
class EntryPoints {
public:
    EntryPoints(const program::Program& program, const Workers& workers);

    [[nodiscard]] bool contains(program::MethodId method) const { return flags_[method] != 0; }

private:
    IdVector<program::MethodId, std::uint8_t> flags_;
};

}  // namespace fika::reach
