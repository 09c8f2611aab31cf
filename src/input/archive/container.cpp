#include "fika/input/archive/container.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"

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

}  // namespace

const Entry* Container::find(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    return found == entries_.end() ? nullptr : &*found;
}

SharedContainer Opener::open(const Path& path) {
    if (is_folder(path)) return std::make_shared<Folder>(path, list_files_below(path));
    return open_zip(map_file(path), path);
}

}  // namespace fika::archive
