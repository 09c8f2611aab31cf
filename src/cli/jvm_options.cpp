#include "jvm_options.hpp"

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::cli {
namespace {

constexpr unsigned least_heap = 32;

worker::Settings jvm_settings(const Inputs& inputs, const JvmOptions& options) {
    require_linux();
    if (!inputs.program.jdk) {
        throw InputError("PATH", "no JDK was found, and this command runs the project's code",
                         "Install a JDK 8 or later, or point JAVA_HOME or --jdk at one");
    }
    if (options.heap < least_heap) throw InputError("--heap", "no JVM runs in so little", "Give 32 megabytes or more");
    return {inputs.program.jdk->home, !options.unconfined, options.heap};
}

Path build_root_of(const Inputs& inputs) { return inputs.builds.empty() ? Path() : inputs.builds.front().root; }

}  // namespace

void require_linux() {
    if (platform::on_linux) return;
    throw InputError("confinement", "this command runs the project's code, which only Linux can confine",
                     platform::on_windows ? "Run it with the executable for Linux, in WSL or a container"
                                          : "Run it with the executable for Linux, in a container");
}

std::vector<Flag> JvmOptions::flags() {
    return {
        {"--heap", "MEGABYTES", &heap, "The most heap that each JVM may use (default: 1024)"},
        {"--unconfined", "", &unconfined, "Run the code unconfined, with access to your files and the network"},
    };
}

JvmSetup::JvmSetup(Session& session, const JvmOptions& options)
    : runtime(jvm_settings(session.inputs(), options)),
      modules(runtime, session.program(), build_root_of(session.inputs()), session.context().limits) {}

void fail_as_interrupted(std::string_view command, const char* what_is_kept) {
    throw InputError(fmt::format("{} {}", program_name, command), "it was interrupted", what_is_kept);
}

}  // namespace fika::cli
