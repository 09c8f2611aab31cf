#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/platform/path.hpp"
#include "fika/support/platform/system.hpp"

/// What std::filesystem lacks or does too slowly. Every failure is a std::filesystem::filesystem_error.
namespace fika::platform {

/// A file or pipe that is open for reading.
class InputFile {
public:
    explicit InputFile(const Path& path);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    /// Zero for a pipe, whose size is not known ahead.
    [[nodiscard]] std::size_t size() const;
    /// The mapping lasts as long as the pointer, even after the file is closed.
    [[nodiscard]] std::shared_ptr<const char> map(std::size_t size) const;
    /// Returns how many bytes it read, which is zero only at the end.
    std::size_t read_some(char* out, std::size_t size) const;

private:
    const Path& path_;
    Handle descriptor_;
};

/// Paths below a folder, relative to it and in no order.
struct Listing {
    std::vector<std::string> files;
    std::vector<std::string> broken_links;
};

/// A link is followed, unless it leads back to a folder around it.
Listing files_below(const Path& folder);

/// In seconds since 1970. Zero for a file that cannot be examined.
std::int64_t modification_time(const Path& path);

/// Another name of a file that exists, all in ASCII if the system has one. Windows hands a JVM no other reliably.
Path ascii_alias(const Path& path);

}  // namespace fika::platform
