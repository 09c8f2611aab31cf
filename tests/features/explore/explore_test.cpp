#include "fika/features/explore/explore.hpp"

#include <gmock/gmock.h>

#include "fika/features/explore/request.hpp"
#include "fika/support/base/error.hpp"
#include "helpers/java.hpp"

namespace fika::explore {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Property;
using testing::Throws;

constexpr const char* first_source = R"(package p;
public class Till {
    public static int share(int n) { return n == 7 ? 1 / (n - 7) : 0; }
    public static int narrow(byte b, char c) { return b + c; }
    public static int round(int n) { return n; }
})";
constexpr const char* second_source = R"(package p; public class Till { public static int share(int n) { return 2; }
    public static int round(long n) { return 0; } })";

/// Two Gradle projects, each with a class `p.Till`.
class TwoTills : public testing::Test {
protected:
    program::ModuleInputs module(const char* name, const char* source) {
        return {.name = name, .classes = {{opener.open(test::compile({{"p/Till.java", source}}) / "classes"), {}}}};
    }

    std::vector<symbolic::Query> queries(const std::vector<std::string>& methods) {
        return queries_for(methods, {}, program);
    }

    Context context;
    archive::Opener opener{context.limits};
    Path java_home = archive::find_jdk_home().value();
    program::Program program{{.modules = {module(":shop:first", first_source), module(":second", second_source)},
                              .jdk = open_jdk(java_home, opener)},
                             context};
};

TEST_F(TwoTills, AModuleChoosesAmongNamesakes) {
    EXPECT_EQ(queries({":shop:first:p.Till.share"})[0].method->owner->module(), program::ModuleId(0));
    EXPECT_EQ(queries({":second:Till.share(sym:int)"})[0].method->owner->module(), program::ModuleId(1));
    EXPECT_EQ(queries({"Till.narrow"})[0].method->owner->module(), program::ModuleId(0));
    EXPECT_THAT([&] { queries({"p.Till.share"}); },
                Throws<InputError>(Property(&InputError::remedy, AllOf(HasSubstr(":shop:first:p.Till.share(sym:int)"),
                                                                       HasSubstr(":second:p.Till.share(sym:int)")))));
    EXPECT_THROW(queries({":third:p.Till.share"}), InputError);
    EXPECT_THROW(queries({":shop:first:Till.share", ":second:Till.share"}), InputError);
}

TEST_F(TwoTills, MethodsWhoseTestsWouldShareAFileAreRefused) {
    EXPECT_THROW(queries({":shop:first:Till.round", ":second:Till.round"}), InputError);
    EXPECT_NO_THROW(queries({":shop:first:Till.round", ":second:Till.share"}));
}

TEST_F(TwoTills, AModuleChoosesAmongSitesOfOneName) {
    const callgraph::CallGraph graph(program, context);
    const auto modules_at = [&](std::string_view site) {
        std::vector<std::string> names;
        for (const symbolic::Goal::Waypoint& waypoint : goal_at(graph, site).waypoints)
            names.push_back(program[program[waypoint.at.method].owner->module()].name);
        return names;
    };
    EXPECT_THAT(modules_at("p/Till.share(I)I@0"), ElementsAre(":shop:first", ":second"));
    EXPECT_THAT(modules_at(":second:p/Till.share(I)I@0"), ElementsAre(":second"));
    EXPECT_THAT(modules_at(":shop:first:Till.java:3"), ElementsAre(":shop:first"));
}

TEST_F(TwoTills, AConcreteArgumentMustFitItsType) {
    EXPECT_NO_THROW(queries({"Till.narrow(con=-128#con=65535)"}));
    for (const char* wrong : {"Till.narrow(con=128#sym)", "Till.narrow(sym#con=-1)", "Till.narrow(sym#con=65536)"})
        EXPECT_THROW(queries({wrong}), InputError) << wrong;
}

TEST_F(TwoTills, ItCountsWhatTheJvmConfirmsAndWritesTheTests) {
    const worker::Runtime runtime({java_home});
    const worker::ModuleSetups modules(runtime, program, {}, context.limits);
    const Result result =
        explore_methods(queries({":shop:first:Till.share"}), std::chrono::minutes(1), modules, context);

    const ExploredMethod& method = result.methods.at(0);
    EXPECT_EQ(method.confirmed_paths, 2);
    EXPECT_EQ(method.covered_branches, 2);
    ASSERT_EQ(method.findings.size(), 1);
    EXPECT_EQ(method.paths[method.findings[0]].exception, "java/lang/ArithmeticException");
    ASSERT_THAT(result.tests, ElementsAre(testing::Field(&worker::SourceFile::path, "p/TillSharePathsTest.java")));
    EXPECT_THAT(result.tests[0].text, HasSubstr("Till.share(7)"));
    EXPECT_THAT(result.tests[0].text, testing::StartsWith("// Module: :shop:first\n"));
}

}  // namespace
}  // namespace fika::explore
