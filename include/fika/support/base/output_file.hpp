#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fika/support/base/files.hpp"

namespace fika {

/// A file that appears whole or not at all: until `commit`, an earlier file of that name is untouched.
/// Write all files of a run before committing any, so that a failure leaves the earlier set consistent.
class OutputFile {
public:
    /// Creates the folder if it is missing. Every member throws InputError on failure.
    explicit OutputFile(Path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Unbuffered: pass large pieces.
    void write(std::string_view bytes);
    void commit();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    void reserve_space();
    [[noreturn]] void fail(int error_number) const;

    Path path_;
    std::string temporary_;
    int descriptor_ = -1;
    bool named_ = false;
    std::int64_t size_ = 0;
    std::int64_t reserved_ = 0;
};

}  // namespace fika
