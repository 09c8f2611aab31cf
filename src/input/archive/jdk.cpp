#include "fika/input/archive/jdk.hpp"

#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::archive {
namespace {

constexpr const char* name_a_jdk = "Point JAVA_HOME or --jdk at the folder of a JDK 8 or later";

/// Taken from the version of its own classes, since a runtime need not have a `release` file.
unsigned release_of(const JdkImage& image, const Limits& limits) {
    constexpr unsigned major_before_java_1 = 44;
    const auto object = image.find_class("java/lang/Object");
    if (!object) throw FormatError("it has no java.lang.Object");
    return BigEndianReader(image.read(*object, limits.class_size).view(), 6).u16() - major_before_java_1;
}

}  // namespace

std::optional<Path> find_jdk_home() {
    if (const auto home = platform::environment_variable("JAVA_HOME")) return *home;
    const std::string search_path = platform::environment_variable("PATH").value_or("");
    for (const std::string_view folder : split(search_path, platform::list_separator)) {
        std::error_code missing;
        const Path java = canonical(Path(folder) / Path(platform::java_program).filename(), missing);
        if (missing) continue;
        // A version manager's shim is a script with no JDK around it.
        Path home = java.parent_path().parent_path();
        for (const char* classes : {"lib/modules", "lib/rt.jar", "jre/lib/rt.jar"}) {
            if (is_file(home / classes)) return home;
        }
    }
    return std::nullopt;
}

Jdk open_jdk(const Path& home, Opener& opener) {
    Jdk jdk{.home = home};
    if (const Path modules = home / "lib/modules"; is_file(modules)) {
        try {
            jdk.release = release_of(jdk.image.emplace(map_file(modules)), opener.limits());
            return jdk;
        } catch (const FormatError& error) {
            throw InputError(modules, error.what(), name_a_jdk);
        }
    }
    const Path libraries = is_file(home / "lib/rt.jar") ? home / "lib" : home / "jre/lib";
    if (!is_file(libraries / "rt.jar")) throw InputError(home, "it has neither lib/modules nor rt.jar", name_a_jdk);
    jdk.release = 8;
    for (const char* name : {"rt.jar", "jce.jar", "jsse.jar", "jfr.jar"}) {
        if (is_file(libraries / name)) jdk.jars.push_back({opener.open(libraries / name), {}});
    }
    return jdk;
}

}  // namespace fika::archive
