#include "fika/input/archive/container.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"

namespace fika::archive {
namespace {

class Folder final : public Container {
public:
    explicit Folder(const Path& path) : Container(path, 0), names_(list_files_below(path, &broken_links_)) {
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

    [[nodiscard]] std::span<const std::string> broken_links() const override { return broken_links_; }

private:
    std::vector<std::string> broken_links_;
    std::vector<std::string> names_;
};

}  // namespace

const Entry* Container::find(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    return found == entries_.end() ? nullptr : &*found;
}

SharedContainer Opener::open(const Path& path) {
    if (is_folder(path)) return std::make_shared<Folder>(path);
    return open_zip(map_file(path), path);
}

}  // namespace fika::archive
