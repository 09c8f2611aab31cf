#include <map>
#include <set>
#include <utility>

#include "entries.hpp"
#include "failure.hpp"
#include "fika/support/platform/file.hpp"

namespace fika::platform {
namespace {

class Lister {
public:
    explicit Lister(const Path& root) : root_(root) {
        list("");
        // In the order of their names, since the number of visits is bounded.
        while (!links_.empty()) follow(links_.extract(links_.begin()).value());
    }

    Listing take() { return std::move(listing_); }

private:
    void list(const std::string& prefix) {
        for_each_entry(root_ / prefix, [&](std::string_view name, EntryKind kind) {
            std::string relative = prefix;
            relative += name;
            if (kind == EntryKind::folder) {
                list(relative + '/');
            } else if (kind == EntryKind::file) {
                listing_.files.push_back(std::move(relative));
            } else {
                examine(std::move(relative));
            }
        });
    }

    void examine(std::string relative) {
        const Path path = root_ / relative;
        std::error_code ignored;
        const std::filesystem::file_status target = status(path, ignored);
        const bool is_link = on_windows || is_symlink(path, ignored);  // Windows also has junctions.
        if (is_regular_file(target)) {
            listing_.files.push_back(std::move(relative));
        } else if (is_directory(target) && is_link) {
            links_.insert(std::move(relative));
        } else if (is_directory(target)) {
            list(relative + '/');
        } else if (is_link && !exists(target)) {
            listing_.broken_links.push_back(std::move(relative));
        }
    }

    void follow(const std::string& link) try {
        const Path target = canonical(root_ / link);
        for (Path around = link; !around.empty();) {
            around = around.parent_path();
            const Path real = canonical(root_ / around);
            if ((real / "").native().starts_with((target / "").native())) return;
        }
        // Links that fork and join again, as pnpm's do, multiply the paths at each level.
        constexpr unsigned most_visits = 4;
        if (++visits_[target] > most_visits) fail(target, ELOOP);
        list(link + '/');
    } catch (const std::filesystem::filesystem_error&) {
        listing_.broken_links.push_back(link);
    }

    const Path& root_;
    std::set<std::string> links_;
    std::map<Path, unsigned> visits_;
    Listing listing_;
};

}  // namespace

Listing files_below(const Path& folder) { return Lister(folder).take(); }

}  // namespace fika::platform
