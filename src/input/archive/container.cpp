#include "fika/input/archive/container.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "zip.hpp"

namespace fika::archive {
namespace {

class Folder final : public Container {
public:
    Folder(const Path& path, std::vector<std::string> names) : Container(path, 0), names_(std::move(names)) {
        entries_.reserve(names_.size());
        for (const std::string& name : names_) entries_.push_back({name});
    }

    [[nodiscard]] std::string location_of(const Entry& entry) const override {
        return (location() + (location().ends_with('/') ? "" : "/")).append(entry.name);
    }

    [[nodiscard]] Buffer read(const Entry& entry, const Limit& limit) const override {
        try {
            return read_file(location_of(entry), limit);
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            throw FormatError(error.cause());
        }
    }

private:
    std::vector<std::string> names_;
};

constexpr const char* fetch_again = "Build or download it again; expected is a jar, WAR, EAR or folder of classes";

}  // namespace

const Entry* Container::find(std::string_view name) const {
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == name; });
    return found == entries_.end() ? nullptr : &*found;
}

SharedContainer Opener::open(const Path& path) {
    if (is_folder(path)) return std::make_shared<Folder>(path, list_files_below(path));
    return open_zip(map_file(path), path);
}

SharedContainer Opener::open_nested(const Container& outer, const Entry& entry) {
    const std::string location = outer.location_of(entry);
    if (outer.depth() == 0) return open(location);
    limits_.archive_nesting.check(outer.depth() + 1, location);
    try {
        return open_zip(outer.read(entry, limits_.nested_jar_size), location, outer.depth() + 1);
    } catch (const FormatError& error) {
        throw InputError(location, error.what(), fetch_again);
    }
}

SharedContainer Opener::open_zip(Buffer bytes, std::string location, unsigned depth) {
    if (bytes.size() == 0) throw InputError(std::move(location), "the file is empty", fetch_again);
    try {
        auto zip = std::make_shared<Zip>(std::move(bytes), location, depth, limits_);
        // Counted now, from the directory, so that a bomb is refused before any of it is inflated.
        limits_.inflated_size.check(claimed_size_ += zip->claimed_size(), location);
        return zip;
    } catch (const FormatError& error) {
        throw InputError(std::move(location), error.what(), fetch_again);
    }
}

}  // namespace fika::archive
