#include "fika/execution/worker/junit_jars.hpp"

#include <algorithm>
#include <charconv>

#include "fika/input/workspace/local_stores.hpp"
#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::worker {
namespace {

using namespace frameworks::jars;

using VersionNumbers = std::vector<unsigned>;

/// `5.11.0-M2` gives 5, 11, 0.
VersionNumbers numbers_of(std::string_view version) {
    VersionNumbers numbers;
    for (const std::string_view part : split(version, '.'))
        std::from_chars(part.begin(), part.end(), numbers.emplace_back());
    numbers.resize(3);
    return numbers;
}

/// Jupiter 5.x goes with Platform 1.x. From 6 on, they share their version.
VersionNumbers version_for(const TestLibrary& library, VersionNumbers junit) {
    if (junit[0] == 1 || junit[0] == 5) junit[0] = library.group == jupiter_api.group ? 5 : 1;
    return junit;
}

bool supplies(const program::Program& program, const TestLibrary& library) {
    return program.provenance(library.type).origin != program::Origin::missing;
}

class JarFinder {
public:
    JarFinder(const program::Program& program, const Path& project, const Limits& limits)
        : program_(program), stores_(project, limits), limits_(limits) {}

    [[nodiscard]] bool has(const TestLibrary& library) const { return supplies(program_, library); }

    /// What the class path lacks of Jupiter and of the means to run it.
    [[nodiscard]] std::vector<Path> jupiter() const {
        if (has(platform_commons)) return with_version(version_on_class_path(), false);
        for (const Copy& copy : copies_of(jupiter_api)) {
            if (std::vector<Path> jars = with_version(copy.version, true); !jars.empty()) return jars;
        }
        return {};
    }

    [[nodiscard]] std::vector<Path> vintage() const {
        std::vector<Path> jars;
        const bool has_junit3 = !has(junit4) && has(junit3);
        if (has_junit3 || !add(jars, junit4, {4})) return {};
        // From version 2 on, hamcrest-core is an empty jar.
        if (!add(jars, hamcrest_core, {1}) && !add(jars, hamcrest, {})) return {};
        return jars;
    }

private:
    struct Copy {
        VersionNumbers version;
        Path jar;
    };

    /// If `whole`, nothing unless all parts are found.
    [[nodiscard]] std::vector<Path> with_version(const VersionNumbers& version, bool whole) const {
        std::vector<Path> jars;
        // The parts of JUnit use each other's internals, which stay the same only within a minor version.
        const auto add_part = [&](const TestLibrary& part) { return add(jars, part, version_for(part, version), 2); };
        bool found = true;
        for (const TestLibrary& part :
             {jupiter_api, jupiter_engine, platform_commons, platform_engine, platform_launcher})
            found = add_part(part) && found;
        found = add(jars, opentest4j, {}) && found;
        add_part(jupiter_params);
        add(jars, apiguardian, {});
        if (whole && !found) jars.clear();
        return jars;
    }

    [[nodiscard]] VersionNumbers version_on_class_path() const {
        const archive::Container& jar = *program_[program_.provenance(platform_commons.type).artifact].root.container;
        if (const auto stated = manifest_attribute(jar, "Implementation-Version", limits_)) return numbers_of(*stated);
        std::error_code ignored;
        return numbers_of(after_last(Path(weakly_canonical(Path(jar.location()), ignored)).stem().native(), '-'));
    }

    /// Adds the copy with this version, else the newest that shares its first numbers. False if it is nowhere.
    bool add(std::vector<Path>& jars, const TestLibrary& library, const VersionNumbers& version,
             std::size_t shared = 1) const {
        if (has(library)) return true;
        const std::vector<Copy> copies = copies_of(library);
        auto found = std::ranges::find(copies, version, &Copy::version);
        if (found == copies.end()) {
            found = std::ranges::find_if(copies, [&](const Copy& copy) {
                return version.empty() ||
                       std::ranges::equal(std::span(version).first(shared), std::span(copy.version).first(shared));
            });
        }
        if (found != copies.end()) jars.push_back(found->jar);
        return found != copies.end();
    }

    /// The newest first.
    [[nodiscard]] std::vector<Copy> copies_of(const TestLibrary& library) const {
        std::vector<Copy> copies;
        for (auto& [version, jar] : stores_.jars_of(library.group, library.name))
            copies.push_back({numbers_of(version), std::move(jar)});
        const std::string debian_name(library.type == junit4.type ? "junit4" : library.name);
        std::error_code missing;
        const Path installed = canonical(Path("/usr/share/java") / (debian_name + ".jar"), missing);
        if (!missing) copies.push_back({numbers_of(after_last(installed.stem().native(), '-')), installed});

        // JUnit 6 needs Java 17, the first to have this class.
        const bool old_jdk = program_.find("java/util/HexFormat") == nullptr;
        std::erase_if(copies, [&](const Copy& copy) { return old_jdk && copy.version[0] >= 6; });
        std::ranges::stable_sort(copies, std::greater(), &Copy::version);
        return copies;
    }

    const program::Program& program_;
    workspace::LocalStores stores_;
    const Limits& limits_;
};

}  // namespace

void add_junit_jars(ClassPath& class_path, const program::Program& program, const Runtime& runtime, const Path& project,
                    const Limits& limits) {
    const JarFinder finder(program, project, limits);
    std::vector<Path>& jars = class_path.dependencies;
    for (const std::vector<Path>& more : {finder.jupiter(), finder.vintage()})
        jars.insert(jars.end(), more.begin(), more.end());
    // It comes last, so it is only ever used where no real one was found.
    if (!finder.has(jupiter_api)) jars.push_back(runtime.minimal_junit());
}

}  // namespace fika::worker
