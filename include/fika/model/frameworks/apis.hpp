#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// What generated code calls in a framework, and the jars that it needs for that.
namespace fika::frameworks {

struct TestApi {
    std::string_view test;
    std::string_view assertions;
    std::string_view temporary_folder;
};

inline constexpr TestApi junit4_api{"org/junit/Test", "org/junit/Assert", "org/junit/rules/TemporaryFolder"};
inline constexpr TestApi junit5_api{"org/junit/jupiter/api/Test", "org/junit/jupiter/api/Assertions",
                                    "org/junit/jupiter/api/io/TempDir"};
inline constexpr TestApi testng_api{"org/testng/annotations/Test", "org/testng/Assert"};
inline constexpr std::string_view junit4_rule = "org/junit/Rule";
inline constexpr std::string_view junit4_throwing_runnable = "org/junit/function/ThrowingRunnable";
inline constexpr std::array test_apis{junit5_api, junit4_api, testng_api};

inline constexpr std::string_view assertj_assertions = "org/assertj/core/api/Assertions";
inline constexpr std::string_view hamcrest_assertions = "org/hamcrest/MatcherAssert";
inline constexpr std::string_view hamcrest_matchers = "org/hamcrest/CoreMatchers";
inline constexpr std::string_view truth_assertions = "com/google/common/truth/Truth";
inline constexpr std::string_view reflection_test_utils = "org/springframework/test/util/ReflectionTestUtils";

namespace mockito {

inline constexpr std::string_view main = "org/mockito/Mockito";
inline constexpr std::string_view bdd = "org/mockito/BDDMockito";
inline constexpr std::string_view matchers = "org/mockito/ArgumentMatchers";
inline constexpr std::string_view annotations = "org/mockito/MockitoAnnotations";
inline constexpr std::string_view mock = "org/mockito/Mock";
inline constexpr std::string_view inject_mocks = "org/mockito/InjectMocks";

}  // namespace mockito

namespace jars {

/// A jar's Maven coordinates, and a class by which to tell that the class path has it.
struct TestLibrary {
    std::string_view group;
    std::string_view name;
    std::string_view type;
};

inline constexpr TestLibrary jupiter_api{"org.junit.jupiter", "junit-jupiter-api", junit5_api.test};
inline constexpr TestLibrary jupiter_engine{"org.junit.jupiter", "junit-jupiter-engine",
                                            "org/junit/jupiter/engine/JupiterTestEngine"};
inline constexpr TestLibrary jupiter_params{"org.junit.jupiter", "junit-jupiter-params",
                                            "org/junit/jupiter/params/ParameterizedTest"};
inline constexpr TestLibrary platform_commons{"org.junit.platform", "junit-platform-commons",
                                              "org/junit/platform/commons/annotation/Testable"};
inline constexpr TestLibrary platform_engine{"org.junit.platform", "junit-platform-engine",
                                             "org/junit/platform/engine/TestEngine"};
inline constexpr TestLibrary platform_launcher{"org.junit.platform", "junit-platform-launcher",
                                               "org/junit/platform/launcher/Launcher"};
inline constexpr TestLibrary opentest4j{"org.opentest4j", "opentest4j", "org/opentest4j/AssertionFailedError"};
inline constexpr TestLibrary apiguardian{"org.apiguardian", "apiguardian-api", "org/apiguardian/api/API"};
inline constexpr TestLibrary junit4{"junit", "junit", junit4_api.test};
inline constexpr TestLibrary hamcrest_core{"org.hamcrest", "hamcrest-core", "org/hamcrest/SelfDescribing"};
inline constexpr TestLibrary hamcrest{"org.hamcrest", "hamcrest", hamcrest_core.type};
inline constexpr TestLibrary junit3{"junit", "junit", "junit/framework/Test"};

}  // namespace jars

/// The worker knows these by number.
enum class LogLibrary : std::uint8_t { jdk, logback, log4j1, log4j2 };

/// The names in `((logger) factory.getLogger(name)).attach(new appender())`.
struct LogApi {
    std::string_view factory;
    std::string_view logger;
    std::string_view level;
    std::string_view appender;
    std::string_view attach = "addAppender";
    std::string_view detach = "removeAppender";
};

inline constexpr auto log_apis = std::to_array<LogApi>({
    {"java/util/logging/Logger", "java/util/logging/Logger", "java/util/logging/Level",
     "java/util/logging/StreamHandler", "addHandler", "removeHandler"},
    {"org/slf4j/LoggerFactory", "ch/qos/logback/classic/Logger", "ch/qos/logback/classic/Level",
     "ch/qos/logback/core/AppenderBase", "addAppender", "detachAppender"},
    {"org/apache/log4j/Logger", "org/apache/log4j/Logger", "org/apache/log4j/Level", "org/apache/log4j/WriterAppender"},
    {"org/apache/logging/log4j/LogManager", "org/apache/logging/log4j/core/Logger", "org/apache/logging/log4j/Level",
     "org/apache/logging/log4j/core/appender/WriterAppender"},
});
inline constexpr std::string_view logback_event = "ch/qos/logback/classic/spi/ILoggingEvent";
inline constexpr std::string_view log4j1_layout = "org/apache/log4j/PatternLayout";

constexpr const LogApi& log_api(LogLibrary library) { return log_apis.at(static_cast<std::size_t>(library)); }

}  // namespace fika::frameworks
