#include "options.hpp"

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
        {"--jacoco", "PATH", &jacoco, "JaCoCo's .exec file, XML report or report folder. Repeatable"},
        {"--sources", "PATH", &sources, "A source root, project root or sources jar. Repeatable"},
        {"--package-map", "FILE", &package_map, "JSON that maps packages to Maven coordinates"},
        {"--package", "NAME", &packages, "Only this package and those under it are the project. Repeatable"},
        {"--output-dir", "DIR", &output_dir, "Where files go (default: the working folder)"},
    });
}

std::vector<Flag> InputOptions::run_flags() {
    return common({
        {"--classpath", "CP", &classpath, "Dependency jars and folders, separated by ':'. dir/* and @file work"},
        {"--shaded", "PREFIX", &shaded, "A package in the project's jar that is third-party. Repeatable"},
        {"--ignore", "PREFIX", &ignore, "A package that is not third-party. Repeatable"},
        {"--ignore-file", "FILE", &ignore_files, "A list of such packages; ./ignored_packages.txt is always read"},
        {"--jdk", "DIR", &jdk, "The JDK to read (default: JAVA_HOME, else the java on PATH)"},
        {"--encoding", "NAME", &encoding, "Encoding of sources and lists (default: the build's, else UTF-8)"},
        {"--limit", "NAME=VALUE", &limits, "Raise a limit on the size of inputs. Repeatable"},
        {"--format", "text|json", &format, "Of the summary on standard output"},
        {"--jobs", "N", &jobs, "Threads, or JVMs (default: one for each processor)"},
        {"--quiet", "", &quiet, "Print no text summary, warnings or progress"},
        {"--verbose", "", &verbose, "Print every warning, and each input that is used"},
        {"--timings", "", &timings, "Print the time and counts of each stage"},
    });
}

std::vector<Flag> InputOptions::flags_with(std::vector<Flag> own, std::vector<std::vector<Flag>> groups) {
    groups.insert(groups.end(), {project_flags(), run_flags()});
    for (const std::vector<Flag>& group : groups) own.insert(own.end(), group.begin(), group.end());
    return own;
}

}  // namespace fika::cli
