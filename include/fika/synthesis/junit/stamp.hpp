#pragma once

#include <string>
#include <string_view>

#include "fika/support/base/context.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::junit {

/// Eight hexadecimal digits.
std::string checksum_of(std::string_view text);

/// With a first line that holds a checksum of the rest.
std::string stamped(std::string_view java_source);

bool is_stamped(std::string_view text);
/// Also if it was edited since.
bool was_generated(std::string_view text);

/// Whether something is there that is not a file as it was written. Other line ends are no change.
bool is_users_own(const Path& file, const Limits& limits, bool (*is_as_written)(std::string_view) = is_stamped);

/// Leaves a file that the user has edited, with a warning. Throws InputError.
void write_unless_edited(OutputSet& outputs, const Path& file, std::string_view text, const Context& context);

}  // namespace fika::junit
