#include "jvm_options.hpp"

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

Path build_root_of(const Inputs& inputs) { return inputs.builds.empty() ? Path() : inputs.builds.front().root; }

}  // namespace

std::vector<Flag> JvmOptions::flags() {
    return {
        {"--heap", "MEGABYTES", &heap, "The most heap that each JVM may use (default: 1024)"},
        {"--unconfined", "", &unconfined, "Run the code without bubblewrap, with access to your files and the network"},
    };
}

JvmSetup::JvmSetup(Session& session, const JvmOptions& options, const TestInputs& tests)
    : runtime(jvm_settings(session.inputs(), options)),
      modules(runtime, session.program(), build_root_of(session.inputs()), session.context().limits) {
    if (session.program().module_count() == 1) {
        class_path = modules.of(program::ModuleId(0)).class_path;
        class_path.tests = tests.classes;
        return;
    }
    const Path root = build_root_of(session.inputs());
    const Limits& limits = session.context().limits;
    const program::Program& program = session.program();
    const auto paths_of = [&](program::Origin origin) {
        std::vector<archive::ClassRoot> roots;
        for (const program::ArtifactId id : program.class_path()) {
            if (program[id].origin == origin) roots.push_back(program[id].root);
        }
        return runtime.paths_of(roots, limits);
    };
    class_path = {tests.classes, paths_of(program::Origin::project), paths_of(program::Origin::dependency), root};
    add_junit_jars(class_path, session.program(), runtime, root, limits);
}

junit::Version junit_version_of(const program::Program& program) {
    const worker::Frameworks frameworks = worker::frameworks_of(program);
    return frameworks.junit4 && !frameworks.jupiter ? junit::Version::junit4 : junit::Version::junit5;
}

void fail_as_interrupted(std::string_view command, const char* what_is_kept) {
    throw InputError(fmt::format("{} {}", program_name, command), "it was interrupted", what_is_kept);
}

}  // namespace fika::cli
