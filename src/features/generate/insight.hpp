#pragma once

#include "observers.hpp"

namespace fika::generate {

/// A value that code also gives when it has had nothing to work on: zero, null, an empty text or collection, or a text
/// with a null in it.
bool is_hollow(const sequence::Value& value);

/// Rates what a test could assert of a call, by a few runs in a warm JVM. The shortest way to a call is often by empty
/// inputs, with which it does nothing that shows.
class Insight {
public:
    static constexpr unsigned shows_content = 1;
    static constexpr unsigned shows_change = 2;
    static constexpr unsigned most = shows_content + shows_change;

    Insight(const sequence::Types& types, Runner& runner) : observers_(types), runner_(runner) {}

    /// The sum of the above that hold for a sequence that returns.
    unsigned of(const sequence::Sequence& sequence, std::string_view package, std::size_t goal);

private:
    Observers observers_;
    Runner& runner_;
};

}  // namespace fika::generate
