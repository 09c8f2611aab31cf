#include "fika/execution/worker/runtime.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/hash.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"

// runtime/embed.cmake defines these.
extern "C" const char fika_worker_jar[], fika_worker_jar_end[], fika_junit_jar[], fika_junit_jar_end[];

namespace fika::worker {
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

std::string without_long_numbers(std::string_view path) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t longest_kept = 5;
    std::string result;
    while (!path.empty()) {
        const std::size_t length = std::min(path.find_first_not_of(digits), path.size());
        const std::string_view part = path.substr(0, std::max<std::size_t>(length, 1));
        result += length > longest_kept ? "*" : part;
        path.remove_prefix(part.size());
    }
    return result;
}

}  // namespace

Runtime::Runtime(Settings settings) : settings_(std::move(settings)) {
    if (!is_file(settings_.java_home / platform::java_program)) {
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

std::string Runtime::without_scratch_names(std::string_view message) const {
    const std::string& own = folder().native();
    constexpr std::string_view of_worker = "/fika-XXXXXX";
    std::string result;
    for (std::size_t at = message.find(own); at != std::string_view::npos; at = message.find(own)) {
        result.append(message.substr(0, at)).append("<scratch>");
        message.remove_prefix(at + own.size());
        if (message.starts_with("/fika-")) message.remove_prefix(std::min(of_worker.size(), message.size()));
        const std::string_view below = message.substr(0, std::min(message.find_first_of(" \n"), message.find(own)));
        result += without_long_numbers(below);
        message.remove_prefix(below.size());
    }
    return result.append(message);
}

}  // namespace fika::worker
