#include "jvm_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/execution/worker/junit_jars.hpp"
#include "fika/support/base/error.hpp"

namespace fika::cli {
namespace {

constexpr unsigned least_heap = 32;

worker::Settings jvm_settings(const Inputs& inputs, const JvmOptions& options) {
    if (!inputs.program.jdk) {
        throw InputError("PATH", "no JDK was found, and this command runs the project's code",
                         "Install a JDK 8 or later, or point JAVA_HOME or --jdk at one");
    }
    if (options.heap < least_heap) throw InputError("--heap", "no JVM runs in so little", "Give 32 megabytes or more");
    return {inputs.program.jdk->home, !options.unconfined, options.heap};
}

/// A project may hold a few classes for a later Java, which it loads only there.
void require_jdk_that_runs(const program::Program& program, const archive::Jdk& jdk) {
    constexpr int format_of_release_0 = 44;
    std::vector<int> releases;
    for (const program::Class* type : program.classes())
        releases.push_back(type->file().major_version - format_of_release_0);
    std::ranges::sort(releases);
    const int needed = releases.empty() ? 0 : releases[(releases.size() - 1) / 2];
    if (needed <= static_cast<int>(jdk.release)) return;
    throw InputError(jdk.home,
                     fmt::format("it is Java {}, and the project is compiled for Java {}", jdk.release, needed),
                     fmt::format("Point JAVA_HOME or --jdk at a JDK {} or later", needed));
}

/// Build tools run tests in the folder of their module. Of several modules, none is the obvious one.
Path working_folder_of(const Inputs& inputs) {
    if (inputs.builds.size() != 1) return {};
    const workspace::Build& build = inputs.builds.front();
    return build.modules.size() == 1 ? build.modules.front().folder : build.root;
}

}  // namespace

std::vector<Flag> JvmOptions::flags() {
    return {
        {"--heap", "MEGABYTES", &heap, "The most heap that each JVM may use (default: 1024)"},
        {"--unconfined", "", &unconfined, "Run the code without bubblewrap, with access to your files and the network"},
    };
}

JvmSetup::JvmSetup(Session& session, const JvmOptions& options, const TestInputs& tests)
    : runtime(jvm_settings(session.inputs(), options)) {
    const Inputs& inputs = session.inputs();
    if (inputs.program.jdk) require_jdk_that_runs(session.program(), *inputs.program.jdk);
    const Limits& limits = session.context().limits;
    const program::Program& program = session.program();
    const auto paths_of = [&](program::Origin origin) {
        std::vector<archive::ClassRoot> roots;
        for (const program::ArtifactId id : program.class_path()) {
            if (program[id].origin == origin) roots.push_back(program[id].root);
        }
        return runtime.paths_of(roots, limits);
    };
    class_path = {tests.classes, paths_of(program::Origin::project), paths_of(program::Origin::dependency),
                  working_folder_of(inputs)};
    const Path project = inputs.builds.empty() ? Path(".") : inputs.builds.front().root;
    add_junit_jars(class_path, session.program(), runtime, project, limits);
}

junit::Version junit_version_of(const program::Program& program) {
    const worker::Frameworks frameworks = worker::frameworks_of(program);
    return frameworks.junit4 && !frameworks.jupiter ? junit::Version::junit4 : junit::Version::junit5;
}

void fail_as_interrupted(std::string_view command, const char* what_is_kept) {
    throw InputError(fmt::format("{} {}", program_name, command), "it was interrupted", what_is_kept);
}

}  // namespace fika::cli
