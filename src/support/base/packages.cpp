#include "fika/support/base/packages.hpp"

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika {

PackageSet::PackageSet(std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) add(prefix);
}

bool PackageSet::add(std::string_view prefix) {
    std::string name = replaced(trim(prefix), '.', '/');
    name.erase(name.find_last_not_of("/*") + 1);
    for (const std::string_view segment : split(name, '/')) {
        if (segment.empty() || !std::all_of(segment.begin(), segment.end(), is_name_byte)) return false;
    }
    prefixes_.push_back(std::move(name));
    return true;
}

bool PackageSet::holds(std::string_view class_name) const {
    return std::any_of(prefixes_.begin(), prefixes_.end(), [&](const std::string& prefix) {
        if (!class_name.starts_with(prefix)) return false;
        const std::string_view rest = class_name.substr(prefix.size());
        return rest.empty() || rest[0] == '/' || rest[0] == '$';
    });
}

}  // namespace fika
