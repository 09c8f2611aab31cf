#pragma once

#include <optional>
#include <string_view>

#include "fika/support/base/files.hpp"
#include "fika/support/platform/file.hpp"

namespace fika {

/// A file that appears whole or not at all: until `commit`, an earlier file of that name is untouched.
/// Write all files of a run before committing any, so that a failure leaves the earlier set consistent.
class OutputFile {
public:
    /// Creates the folder if it is missing. Every member throws InputError on failure.
    explicit OutputFile(Path path);

    /// Unbuffered: pass large pieces.
    void write(std::string_view bytes);
    void commit();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
    std::optional<platform::AtomicFile> file_;
};

}  // namespace fika
