#include "fika/support/base/error.hpp"

#include <system_error>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/byte_reader.hpp"

namespace fika {

std::string system_message(int error_number) { return system_message({error_number, std::generic_category()}); }

std::string system_message(const std::error_code& error) {
    // Windows' own words are whole sentences, in the user's language.
    const std::error_condition common = error.default_error_condition();
    std::string message = common.category() == std::generic_category() ? common.message() : error.message();
    if (!message.empty()) message[0] = to_lower(message[0]);
    return message;
}

void throw_cut_off() { throw FormatError("it ends too early"); }

}  // namespace fika
