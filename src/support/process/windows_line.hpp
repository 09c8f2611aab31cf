#pragma once

#include <optional>
#include <span>
#include <string>

/// Windows hands a program one line, which the program splits again. These are plain text, and tested on any system.
namespace fika::process {

/// For a program that splits its line as the C runtime does.
std::string program_line(std::span<const std::string> words);

/// For `cmd.exe` to run the batch file that is the first word. Nothing if a word has a line break, which it cannot
/// pass.
std::optional<std::string> batch_line(std::span<const std::string> words);

}  // namespace fika::process
