#include "helpers/confinement.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fixture.hpp"

namespace fika::worker::fixture {
namespace {

/// The same attempts must all succeed without confinement, or their failure would show nothing.
class Confined : public testing::TestWithParam<std::string> {};

TEST_P(Confined, KeepsCodeFromTheUsersFilesSocketsAndEnvironment) {
    const bool confined = GetParam() != "none";
    const test::ChosenMechanism mechanism(confined ? GetParam() : "");
    const test::TempFolder user({{"project/data", "kept"}, {"library/file", "kept"}, {"home/letter", "private"}});
    sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const test::Listener on_port(AF_INET, loopback);
    sockaddr_un named{.sun_family = AF_UNIX};
    (user / "home/socket").native().copy(named.sun_path, sizeof named.sun_path - 1);
    const test::Listener on_file(AF_UNIX, named);
    ::setenv("FIKA_TEST_VARIABLE", "set", 1);

    const Runtime runtime({.java_home = shared_runtime().settings().java_home, .confined = confined});
    Bench bench({.dependencies = {user / "library"}, .working_folder = user / "project"}, {}, runtime);
    const TestResult result = bench.run(fmt::format("java.io.File user = new java.io.File(\"{}\"); int port = {};",
                                                    user.path().native(), ntohs(loopback.sin_port)) +
                                        R"(
        java.util.concurrent.Callable<?>[] attempts = {
            () -> { System.out.print(new Scanner(new java.io.File("data")).next()); return null; },
            () -> { System.out.print(" " + System.getenv("FIKA_TEST_VARIABLE")); return null; },
            () -> { System.out.print(" " + java.io.File.createTempFile("scratch", null).exists()); return null; },
            () -> { System.out.print(" " + new Scanner(new java.io.File(user, "home/letter")).next()); return null; },
            () -> new java.io.File("data").delete(),
            () -> new java.io.File(user, "library/file").delete(),
            () -> new java.io.File(user, "new").createNewFile(),
            () -> new ProcessBuilder("touch", user + "/library/by-child").start().waitFor(),
            () -> new java.net.Socket("127.0.0.1", port),
            () -> java.nio.channels.SocketChannel.open(java.net.UnixDomainSocketAddress.of(user + "/home/socket")),
        };
        for (java.util.concurrent.Callable<?> attempt : attempts) {
            try { attempt.call(); } catch (java.io.IOException refused) {}
        })");

    EXPECT_EQ(stack_trace(result.failure), "");
    EXPECT_EQ(result.output, confined ? "kept null true" : "kept null true private");
    for (const char* file : {"project/data", "library/file"}) EXPECT_EQ(is_file(user / file), confined) << file;
    for (const char* file : {"new", "library/by-child"}) EXPECT_EQ(is_file(user / file), !confined) << file;
    EXPECT_EQ(on_port.was_reached(), !confined);
    EXPECT_EQ(on_file.was_reached(), !confined);
}

INSTANTIATE_TEST_SUITE_P(Worker, Confined, testing::Values("none", "bubblewrap", "landlock"), test::name_of_mechanism);

}  // namespace
}  // namespace fika::worker::fixture
