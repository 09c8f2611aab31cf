#include "fika/jvm/runtime.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/base/error.hpp"
#include "fika/base/hash.hpp"
#include "fika/base/strings.hpp"

// embed.cmake defines these.
extern "C" const char fika_worker_jar[], fika_worker_jar_end[], fika_junit_jar[], fika_junit_jar_end[];

namespace fika::jvm {
namespace {

/// An entry's name is untrusted, and must not lead out of the folder that it is unpacked in.
bool stays_inside(std::string_view name) {
    const auto is_odd = [](std::string_view part) { return part.empty() || part == ".." || part == "."; };
    return name.find('\0') == std::string_view::npos && std::ranges::none_of(split(name, '/'), is_odd);
}

void unpack(const archive::ClassRoot& root, const process::TemporaryFolder& folder, const Path& place,
            const Limits& limits) {
    for (const archive::Entry& entry : root.container->entries()) {
        if (!entry.name.starts_with(root.prefix)) continue;
        const std::string_view name = entry.name.substr(root.prefix.size());
        if (!stays_inside(name)) continue;
        try {
            folder.write(place / name, root.container->read(entry, limits.nested_jar_size).view());
        } catch (const FormatError& error) {
            throw InputError(root.container->location_of(entry), error.what(), "Build or download it again");
        }
    }
}

}  // namespace

Runtime::Runtime(Settings settings) : settings_(std::move(settings)) {
    if (!is_file(settings_.java_home / "bin/java")) {
        throw InputError(settings_.java_home, "it has no bin/java to run the project's code with",
                         "Point JAVA_HOME or --jdk at the folder of a JDK 8 or later");
    }
    settings_.java_home = canonical(settings_.java_home);
    if (settings_.confined) confinement_.emplace();
    folder_.write(worker_classes(), {+fika_worker_jar, +fika_worker_jar_end});
    folder_.write(minimal_junit(), {+fika_junit_jar, +fika_junit_jar_end});
}

std::vector<Path> Runtime::paths_of(std::span<const archive::ClassRoot> roots, const Limits& limits) const {
    std::vector<Path> paths;
    for (const archive::ClassRoot& root : roots) {
        const Path file = root.container->location();
        if (root.container->depth() == 0 || (root.prefix.empty() && is_file(file))) {
            paths.push_back(weakly_canonical(absolute(root.prefix.empty() ? file : file / root.prefix)));
            continue;
        }
        const Path place = folder() / fmt::format("unpacked-{:016x}", hash_text(root.location()));
        const std::lock_guard lock(unpacking_);
        if (!is_folder(place)) unpack(root, folder_, place, limits);
        paths.push_back(place);
    }
    return paths;
}

}  // namespace fika::jvm
