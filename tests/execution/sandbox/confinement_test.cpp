#include "fika/execution/sandbox/confinement.hpp"

#include <unistd.h>

#include <thread>

#include <gmock/gmock.h>

#include "fika/support/process/child.hpp"
#include "fika/support/process/temporary_folder.hpp"

namespace fika::sandbox {
namespace {

using process::Child;
using process::TemporaryFolder;

TEST(Confinement, AChildOutlivesTheThreadThatMadeIt) {
    const TemporaryFolder scratch;
    std::optional<Child> child;
    const auto echoes = [&](const std::string& line) {
        child->send(line);
        while (child->received(STDOUT_FILENO).size() < line.size() && child->pump()) {
        }
        return std::exchange(child->received(STDOUT_FILENO), "") == line;
    };
    std::thread([&] {
        child.emplace(Confinement().confine({{"/bin/cat"}}, {scratch.path()}), STDIN_FILENO,
                      std::vector{STDOUT_FILENO});
        EXPECT_TRUE(echoes("first\n"));
    }).join();
    EXPECT_TRUE(echoes("second\n"));
    EXPECT_FALSE(child->has_ended());
}

}  // namespace
}  // namespace fika::sandbox
