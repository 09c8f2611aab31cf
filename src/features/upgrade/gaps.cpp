#include <algorithm>

#include "fika/features/upgrade/upgrade.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::upgrade {
namespace {

/// `lib` of `/repository/lib-1.2.jar`.
std::string_view file_without_version(std::string_view location) {
    const std::string_view file = after_last(location, '/');
    for (std::size_t at = 1; at < file.size(); ++at) {
        if (file[at - 1] == '-' && is_digit(file[at])) return file.substr(0, at - 1);
    }
    return file;
}

/// Whether a module that seems not to have the library may have it after all.
bool may_hide_a_user(const Gap& gap, const Versions& versions) {
    if (gap.kind == Gap::Kind::missing_library)
        return file_without_version(gap.library) == file_without_version(versions.before.location());
    return gap.kind == Gap::Kind::unbuilt_module || gap.kind == Gap::Kind::partial_class_path ||
           gap.kind == Gap::Kind::stale_class_path;
}

}  // namespace

void Upgrade::consult(const gaps::Gaps& all) {
    std::vector<Gap> found = all.could_change(gaps::Claim::reach, modules);
    std::ranges::copy_if(all.could_change(gaps::Claim::reach), std::back_inserter(found),
                         [&](const Gap& gap) { return may_hide_a_user(gap, versions); });
    std::vector<program::ModuleId> tested_modules = modules;
    std::erase_if(tested_modules, [&](program::ModuleId id) {
        return std::ranges::count(versions.before.placement.only_in_tests, versions.before.program[id].name) == 0;
    });
    std::ranges::copy(all.could_change(gaps::Claim::selection, tested_modules), std::back_inserter(found));
    std::vector<Gap> of_tests;
    if (untested() < changes.size()) of_tests = all.could_change(gaps::Claim::sites, modules);
    if (untested() > 0)
        std::ranges::copy(all.could_change(gaps::Claim::untested, modules), std::back_inserter(of_tests));
    for (const Gap& gap : all.all()) {
        if (std::ranges::count(found, gap) > 0) {
            gaps_in_code.push_back(gap);
        } else if (std::ranges::count(of_tests, gap) > 0) {
            gaps_in_tests.push_back(gap);
        }
    }
}

}  // namespace fika::upgrade
