#pragma once

#include "model.hpp"

/// Changing a model by evaluation alone, which takes microseconds where Z3 takes a millisecond.
namespace fika::symbolic {

/// Tries to make all conditions true, by inverting the operations of one that is false, a few times over. The values
/// that it finds lie at the edges of the comparisons, so they are small. If it fails, `model` is as it was.
bool repair(Terms& terms, std::span<const Term> conditions, Model& model);

/// Tries each of the values for one input. If none makes all conditions true, `model` is as it was.
bool sweep(Terms& terms, std::span<const Term> conditions, const Node& leaf, Range values, Model& model);

/// Moves the inputs of the conditions, which hold and go on to hold, towards zero and towards plain letters.
void shrink(Terms& terms, std::span<const Term> conditions, Model& model);

}  // namespace fika::symbolic
