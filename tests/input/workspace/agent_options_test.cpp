#include "fika/input/workspace/agent_options.hpp"

#include <gtest/gtest.h>

namespace fika::workspace {
namespace {

std::vector<std::string> excluded_by_script(std::string_view script) {
    AgentOptions options;
    options.add_script(script);
    return options.excludes;
}

TEST(AgentOptions, AreReadFromGradleScripts) {
    const std::vector<std::string> both{"a/B*", "c/*"};
    EXPECT_EQ(excluded_by_script("test { jacoco { excludes = ['a.B*',\n 'c.*'] } }"), both);
    EXPECT_EQ(excluded_by_script("jacoco.excludes += 'a.B*'\njacoco.excludes << \"c.*\"\nname = 'x'"), both);
    EXPECT_EQ(excluded_by_script(R"(configure<JacocoTaskExtension> { excludes = listOf("a.B*", "c.*") })"), both);
    EXPECT_EQ(excluded_by_script(R"(configure(JacocoTaskExtension::class) { setExcludes(listOf("a.B*", "c.*")) })"),
              both);
}

TEST(AgentOptions, AreNotThoseOfReportsOrTests) {
    EXPECT_TRUE(excluded_by_script("jacoco { toolVersion = '0.8.14' }\ntest { excludes = ['a/*'] }\n"
                                   "jacocoTestCoverageVerification { rule { excludes = ['b.*'] } }")
                    .empty());
}

}  // namespace
}  // namespace fika::workspace
