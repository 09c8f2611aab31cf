#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/buffer.hpp"
#include "fika/support/base/limits.hpp"

namespace fika::archive {

/// `lib/modules`, which holds the classes of a JDK 9 or later. The file has its own perfect hash table, so
/// opening it reads only the header. Every member throws FormatError on a damaged image.
class JdkImage {
public:
    explicit JdkImage(Buffer bytes);

    /// Resources are numbered from 0 to `size() - 1`.
    [[nodiscard]] std::uint32_t size() const { return table_length_; }

    /// `name` is like `java/lang/String`, in whichever module.
    [[nodiscard]] std::optional<std::uint32_t> find_class(std::string_view name) const;

    /// `package` is like `java/lang`.
    [[nodiscard]] bool has_package(std::string_view package) const { return !modules_of(package).empty(); }

    /// Like `/java.base/java/lang/String.class`.
    [[nodiscard]] std::string name_of(std::uint32_t resource) const;
    [[nodiscard]] Buffer read(std::uint32_t resource, const Limit& limit) const;

private:
    struct Location;
    using NameParts = std::array<std::string_view, 8>;

    [[nodiscard]] NameParts name_parts(std::uint32_t resource) const;
    [[nodiscard]] Location location_of(std::uint32_t resource) const;
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
    [[nodiscard]] std::vector<std::string_view> modules_of(std::string_view package) const;
    [[nodiscard]] std::string_view string_at(std::uint64_t offset) const;

    Buffer bytes_;
    std::uint32_t table_length_ = 0;
    std::string_view redirects_;
    std::string_view offsets_;
    std::string_view locations_;
    std::string_view strings_;
    std::string_view contents_;
};

}  // namespace fika::archive
