#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace fika {

/// A problem with the user's input or surroundings that ends the run with status 2.
class InputError : public std::runtime_error {
public:
    InputError(std::string location, std::string cause, std::string remedy)
        : std::runtime_error(location + ": " + cause),
          location_(std::move(location)),
          cause_(std::move(cause)),
          remedy_(std::move(remedy)) {}

    [[nodiscard]] const std::string& location() const { return location_; }
    [[nodiscard]] const std::string& cause() const { return cause_; }
    [[nodiscard]] const std::string& remedy() const { return remedy_; }

private:
    std::string location_;
    std::string cause_;
    std::string remedy_;
};

/// An input past a limit. It ends the run even where another problem with that input would only be a diagnostic.
class LimitError : public InputError {
public:
    using InputError::InputError;
};

/// Bytes that do not follow their format. The caller knows which file they came from, and whether that is fatal.
class FormatError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The system's words for an `errno` value.
std::string system_message(int error_number);
std::string system_message(const std::error_code& error);

}  // namespace fika
