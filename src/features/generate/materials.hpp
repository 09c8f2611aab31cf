#pragma once

#include "constants.hpp"
#include "examples.hpp"
#include "makers.hpp"
#include "pool.hpp"

namespace fika::generate {

/// All that sequences are made from. The strategies share it, on one thread.
struct Materials {
    Materials(const program::Program& program, std::span<const archive::ClassRoot> test_roots, std::uint64_t seed,
              const Context& context)
        : types(program), tests(program, test_roots, context), random(seed) {}

    sequence::Types types;
    TestCode tests;
    Random random;
    Actions actions{types};
    Makers makers{types, actions};
    ConstantIndex constants{tests};
    Examples examples{types, tests};
    Pool pool{types};
};

}  // namespace fika::generate
