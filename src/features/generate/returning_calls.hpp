#pragma once

#include <map>

#include "search_types.hpp"

namespace fika::generate {

/// A few short sequences for each method, in which its call returned. Their arguments may mend a call that throws.
class ReturningCalls {
public:
    void note(const sequence::Sequence& sequence);

    /// `sequence` with some inputs of its last call taken from those: each one alone, and all but each one.
    [[nodiscard]] std::vector<sequence::Sequence> crossed_with(const sequence::Sequence& sequence) const;

private:
    std::map<std::string, std::vector<sequence::Sequence>> by_method_;
};

}  // namespace fika::generate
