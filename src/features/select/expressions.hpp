#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fika::select {

/// The members that a text may use through an expression language: `vat` in `#{rates.vat()}` or `@rates.vat()`.
std::vector<std::string> members_in_expressions(std::string_view text);

/// The name by which an expression can read a getter: `vat` for `getVat`. Empty for any other method.
std::string property_of(std::string_view method);

}  // namespace fika::select
