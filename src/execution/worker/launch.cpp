#include "launch.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <iomanip>

#include <fmt/core.h>

#include "fika/support/platform/system.hpp"

namespace fika::worker {
namespace {

Path folder_in(const Path& scratch, const Path& name) {
    std::error_code ignored;
    create_directories(scratch / name, ignored);
    return scratch / name;
}

struct Region {
    std::string_view language;
    std::string_view country;
    std::string_view zone;
    std::string_view encoding;
};

/// The first two are never on the same day, and between them change digits, letter case, separators and weeks.
constexpr std::array<Region, 5> regions{{
    {"tr", "TR", "Pacific/Kiritimati", "ISO-8859-1"},
    {"ar", "EG", "Pacific/Pago_Pago", "US-ASCII"},
    {"en", "US", "America/St_Johns", "UTF-8"},
    {"de", "DE", "Europe/Berlin", "ISO-8859-15"},
    {"en", "GB", "UTC", "UTF-8"},
}};

/// The runtime's class `Variation` does the part that no option or variable can.
void vary(process::Command& command, sandbox::Sandbox& sandbox, Variation variation) {
    using namespace std::chrono;
    if (variation == Variation::none) return;
    const unsigned number = static_cast<unsigned>(variation) - static_cast<unsigned>(Variation::plain);
    // Of two equal options, the later counts.
    const auto add = [&](std::string flag) {
        command.argv.insert(std::ranges::find(command.argv, "-cp"), std::move(flag));
    };
    add(fmt::format("-Dfika.variation={}", number));
    if (number == 0) return;

    const Region& region = regions[(number - 1) % regions.size()];
    add(fmt::format("-Duser.language={}", region.language));
    add(fmt::format("-Duser.country={}", region.country));
    add(fmt::format("-Duser.timezone={}", region.zone));
    add(fmt::format("-Dfile.encoding={}", region.encoding));
    add(fmt::format("-XX:ActiveProcessorCount={}", 1 + number % 3));

    // Each step changes every field of a date and a time, and seven of them pass through every day of the week.
    constexpr milliseconds step = days(400) + 5h + 7min + 11s;
    add(fmt::format("-Dfika.clock.shift={}", (step * (1 + (number - 1) % 16)).count()));
    add(fmt::format("-Dfika.clock.tick={}", number % 2 == 1 ? 1009 : 0));

    const std::string name = "user" + std::string(number % 16, 'x');
    const Path folder = folder_in(sandbox.scratch, name + "/tmp");
    add("-Duser.name=" + name);
    add("-Duser.home=" + folder.parent_path().native());
    add("-Djava.io.tmpdir=" + folder.native());
    command.environment["USER"] = name;
    if (number % 2 == 0) command.environment["CI"] = "true";
    command.environment["PATH"] = command.environment["PATH"].value_or("") + ':' + folder.native();
    // A name that is an address resolves without a line in /etc/hosts.
    sandbox.host_name = fmt::format("127.0.0.{}", 2 + number % 200);
}

/// One argument can be only so long. From Java 9 on, a file can hold it.
std::vector<std::string> class_path_arguments(const std::string& class_path, const Path& scratch) {
    constexpr std::size_t longest_argument = 120'000;
    if (class_path.size() <= longest_argument) return {"-cp", class_path};
    std::ofstream(scratch / "class-path") << "-cp " << std::quoted(class_path);
    return {'@' + (scratch / "class-path").native()};
}

process::Command build_command(const Environment& environment, const Path& scratch) {
    const BuildJvm& jvm = *environment.build_jvm();
    const Settings& settings = environment.runtime().settings();
    process::Command command{{settings.java_home / "bin/java"}, jvm.working_folder, jvm.variables};
    command.argv.insert(command.argv.end(), jvm.arguments.begin(), jvm.arguments.end());
    // Of two equal options the later counts, so only a heap that the user chose overrides the build's.
    const bool is_chosen = settings.heap_megabytes != Settings().heap_megabytes;
    command.argv.insert(is_chosen ? command.argv.end() : command.argv.begin() + 1,
                        fmt::format("-Xmx{}m", settings.heap_megabytes));
    std::string class_path;
    for (const Path& element : jvm.class_path) class_path += element.native() + ':';
    class_path += environment.runtime().worker_classes().native();
    for (std::string& argument : class_path_arguments(class_path, scratch)) command.argv.push_back(std::move(argument));
    command.argv.insert(command.argv.end(), {"fika.runtime.Main", environment.file()});
    return command;
}

}  // namespace

process::Command launch_command(const Environment& environment, const Path& scratch) {
    if (environment.build_jvm()) return build_command(environment, scratch);
    const Runtime& runtime = environment.runtime();
    const Settings& settings = runtime.settings();
    const Path& working_folder = environment.class_path().working_folder;
    const Path home = folder_in(scratch, "home");
    const Path temporary = folder_in(scratch, "tmp");

    process::Command command{
        .argv =
            {settings.java_home / "bin/java", "-XX:+IgnoreUnrecognizedVMOptions",
             // Classes are loaded again and again and run briefly, which never repays the optimising compiler.
             "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto", "-XX:-UsePerfData",
             "-XX:-OmitStackTraceInFastThrow", fmt::format("-Xmx{}m", settings.heap_megabytes), "-XX:MetaspaceSize=96m",
             "-XX:MaxMetaspaceSize=1g", "-XX:ReservedCodeCacheSize=128m", "-XX:-CreateCoredumpOnCrash",
             "-XX:ErrorFile=" + (scratch / "crash.log").native(),
             // As on one class path: Log4j would otherwise set itself up anew for each copy of the project's classes.
             "-DLog4jContextSelector=org.apache.logging.log4j.core.selector.BasicContextSelector",
             "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-Duser.home=" + home.native(),
             "-Djava.io.tmpdir=" + temporary.native(), "-cp", runtime.worker_classes(), "fika.runtime.Main",
             environment.file()},
        .folder = working_folder.empty() ? folder_in(scratch, "work") : working_folder,
        .environment = {{"HOME", home},
                        {"TMPDIR", temporary},
                        {"LANG", "C.UTF-8"},
                        {"JAVA_HOME", settings.java_home},
                        {"PATH", (settings.java_home / "bin").native() + ":/usr/local/bin:/usr/bin:/bin"}},
        .inherits_environment = false};
    if (!platform::on_linux) {
        command.argv.insert(command.argv.begin() + 1,
                            {"-Dfika.portable=true", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable"});
    }
    if (environment.side_effects() == SideEffects::refused) {
        command.argv.insert(command.argv.begin() + 1, "-javaagent:" + runtime.worker_classes().native());
    }
    sandbox::Sandbox sandbox{
        .scratch = scratch, .readable = environment.class_path().all(), .overlaid = working_folder};
    sandbox.expects_writes = environment.side_effects() == SideEffects::unwatched;
    vary(command, sandbox, environment.variation());
    if (runtime.confinement() == nullptr) return command;

    sandbox.readable.push_back(runtime.folder());
    sandbox.show_jdk(settings.java_home);
    return runtime.confinement()->confine(command, sandbox);
}

}  // namespace fika::worker
