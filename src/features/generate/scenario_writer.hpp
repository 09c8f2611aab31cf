#pragma once

#include "witnesses.hpp"

namespace fika::generate {

/// Puts first the goals that say most about the witness: those in the method that it calls last, then those beside it.
void order_goals(Witness& witness, const SearchState& state);

/// Named for what it checks, with a comment that says which calls it is for.
junit::Test test_of(const Witness& witness, const SearchState& state);

/// What could be added to its name where another test has the same, the best first: `ViaTrim`, `WithBirthDate`.
std::vector<std::string> qualifiers_of(const Witness& witness, const SearchState& state);

/// `Reaches Lib.use at Guards.java:30`.
std::string reach_comment(const reach::Site& site, const program::Program& program);

/// Whether the text of a test class names every call that that of an earlier one does.
bool reaches_all_of(std::string_view text, std::string_view earlier);

/// An empty test class for the subject's module. `number`, from 1, tells apart those with the same stem. The name gets
/// a version too, where the user has edited a file of that name.
junit::TestClass new_test_class(std::string_view package, std::string stem, std::size_t number, std::string_view suffix,
                                const Subject& subject, const Options& options);

}  // namespace fika::generate
