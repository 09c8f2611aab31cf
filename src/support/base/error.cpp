#include "fika/support/base/error.hpp"

#include <system_error>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/byte_reader.hpp"

namespace fika {

std::string system_message(int error_number) {
    std::string message = std::generic_category().message(error_number);
    if (!message.empty()) message[0] = to_lower(message[0]);
    return message;
}

void throw_cut_off() { throw FormatError("it ends too early"); }

}  // namespace fika
