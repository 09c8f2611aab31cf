#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/buffer.hpp"
#include "fika/support/base/files.hpp"
#include "fika/support/base/limits.hpp"

namespace fika::archive {

/// A file in a container. The name only ever selects an entry; it is never a path to open.
struct Entry {
    std::string_view name;
    std::uint64_t record = 0;  ///< Where the container keeps the details.
};

/// A set of named files: a zip archive or a folder. Safe to read from many threads.
class Container {
public:
    virtual ~Container() = default;

    /// For messages: `app.war`, or `app.war!/WEB-INF/lib/gson.jar` when nested.
    [[nodiscard]] const std::string& location() const { return location_; }
    [[nodiscard]] virtual std::string location_of(const Entry& entry) const = 0;

    /// Files only, in the container's own order.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    /// In a folder, the links that lead nowhere. They are no entries.
    [[nodiscard]] virtual std::span<const std::string> broken_links() const { return {}; }

    /// A linear search, for a few well-known names.
    [[nodiscard]] const Entry* find(std::string_view name) const;

    /// Throws LimitError past `limit`, and FormatError if this one entry cannot be read.
    [[nodiscard]] virtual Buffer read(const Entry& entry, const Limit& limit) const = 0;

    /// How many archives lie around the entries: 0 for a folder, 1 for a jar, 2 for a jar in a WAR.
    [[nodiscard]] unsigned depth() const { return depth_; }

protected:
    Container(std::string location, unsigned depth) : location_(std::move(location)), depth_(depth) {}

    std::vector<Entry> entries_;

private:
    std::string location_;
    unsigned depth_;
};

using SharedContainer = std::shared_ptr<const Container>;

/// Opens containers, and holds their total size to the limits. Safe to use from many threads.
/// Every member throws InputError for what is missing, empty, cut off or no archive.
class Opener {
public:
    explicit Opener(const Limits& limits) : limits_(limits) {}

    /// A folder, or a zip archive by any name.
    SharedContainer open(const Path& path);
    SharedContainer open_nested(const Container& outer, const Entry& entry);
    SharedContainer open_zip(Buffer bytes, std::string location, unsigned depth = 1);

    [[nodiscard]] const Limits& limits() const { return limits_; }

private:
    const Limits& limits_;
    std::atomic<std::uint64_t> claimed_size_ = 0;
};

}  // namespace fika::archive
