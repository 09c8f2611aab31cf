#include "options.hpp"

#include <algorithm>

#include "fika/support/platform/system.hpp"

namespace fika::cli {
namespace {

std::vector<Flag> common(std::vector<Flag> flags) {
    for (Flag& flag : flags) flag.is_common = true;
    return flags;
}

}  // namespace

std::vector<Flag> InputOptions::project_flags() {
    return common({
        {"INPUT", "INPUT", &inputs, "Jars, WARs, class folders, or the folder of a built Maven or Gradle project", true,
         true},
        {"--recording", "PATH", &recordings, "A file that `record` wrote, or a folder of them. Repeatable"},
        {"--jacoco", "PATH", &jacoco, "JaCoCo's .exec, XML or HTML, or Cobertura, LCOV or Kover data. Repeatable"},
        {"--sources", "PATH", &sources, "A source root, project root or sources jar. Repeatable"},
        {"--package-map", "FILE", &package_map, "JSON that maps packages to Maven coordinates"},
        {"--package", "NAME", &packages, "Only this package and those under it are the project. Repeatable"},
        {"--output-dir", "DIR", &output_dir, "The folder to write files to (default: the working folder)"},
    });
}

std::vector<Flag> InputOptions::run_flags() {
    return common({
        {"--classpath", "CP", &classpath,
         platform::on_windows ? "Dependency jars and folders, separated by ';'. dir/* and @file work"
                              : "Dependency jars and folders, separated by ':'. dir/* and @file work"},
        {"--shaded", "PREFIX", &shaded, "Treat this package of the project's jar as a dependency. Repeatable"},
        {"--ignore", "PREFIX", &ignore, "Do not count calls into this package. Repeatable"},
        {"--ignore-file", "FILE", &ignore_files,
         "A file that lists packages to ignore; ./ignored_packages.txt is always read"},
        {"--jdk", "DIR", &jdk, "The JDK to read (default: JAVA_HOME, else the java on PATH)"},
        {"--encoding", "NAME", &encoding, "Encoding of sources and lists (default: the build's, else UTF-8)"},
        {"--limit", "NAME=VALUE", &limits, "Raise a limit on sizes. paths=1000 writes every path. Repeatable"},
        {"--options", "FILE", &options_file, "The file of options, or none (default: the project's fika.options)"},
        {"--format", "text|json", &format, "Print the summary for people or as JSON (default: text)"},
        {"--jobs", "N", &jobs, "How many threads or JVMs run at once (default: one for each processor)"},
        {"--quiet", "", &quiet, "Print no text summary, warnings or progress"},
        {"--verbose", "", &verbose, "Print every warning, each input that is used, and each dependency's scope"},
        {"--timings", "", &timings, "Print the time and counts of each stage"},
    });
}

std::vector<Flag> InputOptions::exclusion_flags() {
    return {
        {"--exclude", "PATTERN", &exclude,
         "Do not count the calls in this package or class of the project; * works. Repeatable"},
        {"--no-jacoco-excludes", "", &no_jacoco_excludes, "Count the classes that the build's JaCoCo set-up excludes"},
    };
}

bool InputOptions::names_path_limit() const {
    return std::ranges::any_of(limits, [](const std::string& limit) { return limit.starts_with("paths="); });
}

std::vector<Flag> InputOptions::flags_with(std::vector<Flag> own, std::vector<std::vector<Flag>> groups) {
    groups.insert(groups.end(), {project_flags(), run_flags()});
    for (const std::vector<Flag>& group : groups) own.insert(own.end(), group.begin(), group.end());
    return own;
}

}  // namespace fika::cli
