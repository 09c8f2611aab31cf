#pragma once

#include <memory>

#include "fika/synthesis/symbolic/exploration.hpp"
#include "model.hpp"

namespace fika::symbolic {

enum class Satisfiable : std::uint8_t { no, yes, unknown };

/// The only code that talks to Z3.
class Z3 {
public:
    Z3();
    ~Z3();
    Z3(const Z3&) = delete;
    Z3& operator=(const Z3&) = delete;

    /// If they can all hold, `values` gets a value for each of their inputs. Conditions that begin as those of the
    /// last query did are not sent again. `work` is in Z3's own units, which do not depend on the machine.
    Satisfiable check(std::span<const Term> conditions, unsigned work, Clock::time_point end,
                      std::vector<Assignment>& values);

private:
    class Session;
    std::unique_ptr<Session> session_;
};

}  // namespace fika::symbolic
