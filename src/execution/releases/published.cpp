#include "fika/execution/releases/published.hpp"

#include <chrono>

#include <fmt/format.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/file_time.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"

namespace fika::releases {

Published::Published(Jars& jars) : jars_(jars) {
    const std::optional<Path> cache = platform::cache_folder();
    if (!cache) return;
    // Each project has repositories of its own.
    folder_ = *cache / "fika-api-finder/releases" / fmt::format("{:016x}", stable_hash(jars.project().native()));
}

Path Published::file_for(const std::string& question) const {
    return folder_.empty() ? Path() : folder_ / fmt::format("{:016x}", stable_hash(question));
}

bool Published::is_answered(const std::string& question) const {
    return modified_at(file_for(question)) > FileTime::clock::now() - std::chrono::hours(24);
}

void Published::keep(const std::string& question, std::string_view answer) const try {
    if (folder_.empty()) return;
    OutputFile file(file_for(question));
    file.write(answer);
    file.commit();
} catch (const InputError&) {
    return;  // The next run asks again.
}

void Published::list(const std::set<std::string>& packages) {
    std::set<std::string> open = packages;
    std::erase_if(open, [&](const std::string& package) { return is_answered(package); });
    for (auto& [package, versions] : jars_.list_versions(open)) {
        keep(package, fmt::format("{}", fmt::join(versions, " ")));
        versions_[package] = std::move(versions);
    }
}

const std::vector<std::string>& Published::versions_of(const std::string& package) {
    const auto [known, is_new] = versions_.try_emplace(package);
    if (is_new && is_file(file_for(package))) {
        const Buffer text = map_file(file_for(package));
        for (const std::string_view version : split(text.view(), ' ')) known->second.emplace_back(version);
    }
    return known->second;
}

void Published::fetch(std::set<Release> wanted) {
    std::erase_if(wanted, [&](const Release& release) { return is_answered(release.text()); });
    jars_.fetch(wanted);
    for (const Release& release : wanted) {
        // Without the list of versions, the repository may just have been out of reach.
        if (!jars_.is_offline() && is_answered(release.package) && !jars_.find(release)) keep(release.text(), "");
    }
}

}  // namespace fika::releases
