#include "launch.hpp"

#include <fmt/core.h>

#include "variation.hpp"

namespace fika::worker {
namespace {

Path folder_in(const Path& scratch, const char* name) {
    std::error_code ignored;
    create_directory(scratch / name, ignored);
    return scratch / name;
}

}  // namespace

process::Command launch_command(const Environment& environment, const Path& scratch) {
    const Runtime& runtime = environment.runtime();
    const Settings& settings = runtime.settings();
    const Path& working_folder = environment.class_path().working_folder;
    const Path home = folder_in(scratch, "home");
    const Path temporary = folder_in(scratch, "tmp");

    process::Command command{
        .argv = {settings.java_home / "bin/java", "-XX:+IgnoreUnrecognizedVMOptions",
                 // Classes are loaded again and again and run briefly, which never repays the optimising compiler.
                 "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto", "-XX:-UsePerfData",
                 "-XX:-OmitStackTraceInFastThrow", fmt::format("-Xmx{}m", settings.heap_megabytes),
                 "-XX:MetaspaceSize=96m", "-XX:MaxMetaspaceSize=1g", "-XX:ReservedCodeCacheSize=128m",
                 "-XX:-CreateCoredumpOnCrash", "-XX:ErrorFile=" + (scratch / "crash.log").native(),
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
    if (environment.side_effects() == SideEffects::refused) {
        command.argv.insert(command.argv.begin() + 1, "-javaagent:" + runtime.worker_classes().native());
    }
    sandbox::Sandbox sandbox{
        .scratch = scratch, .readable = environment.class_path().all(), .overlaid = working_folder};
    vary(command, sandbox, environment.variation());
    if (runtime.confinement() == nullptr) return command;

    sandbox.readable.push_back(runtime.folder());
    sandbox.show_jdk(settings.java_home);
    return runtime.confinement()->confine(command, sandbox);
}

}  // namespace fika::worker
