#pragma once

#include "fika/input/archive/container.hpp"

namespace fika::archive {

/// A zip archive, read from its central directory: local headers may lack sizes, and a script may precede them.
class Zip final : public Container {
public:
    /// Throws FormatError if the directory cannot be read.
    Zip(Buffer bytes, std::string location, unsigned depth, const Limits& limits);

    [[nodiscard]] std::string location_of(const Entry& entry) const override;
    [[nodiscard]] Buffer read(const Entry& entry, const Limit& limit) const override;

    /// The inflated size that the classes, sources and nested archives claim in all.
    [[nodiscard]] std::uint64_t claimed_size() const { return claimed_size_; }

private:
    Buffer bytes_;
    const Limits& limits_;
    std::string_view directory_;
    std::uint64_t offset_shift_ = 0;
    std::uint64_t claimed_size_ = 0;
};

}  // namespace fika::archive
