#include "table.hpp"

namespace fika::frameworks {

/// Jupiter and the Platform, in versions 5 and 6.
Table junit5_table() {
    return {
        {Meaning::test_library, {"org/opentest4j/*"}},
        {Meaning::test,
         {"org/junit/jupiter/api/Test", "org/junit/jupiter/api/RepeatedTest", "org/junit/jupiter/api/TestFactory",
          "org/junit/jupiter/api/TestTemplate", "org/junit/jupiter/params/ParameterizedTest",
          "org/junit/platform/commons/annotation/Testable"}},
        {Meaning::suite, {"org/junit/platform/suite/api/Suite", "org/junit/platform/commons/annotation/Testable"}},
        {Meaning::nested_test, {"org/junit/jupiter/api/Nested"}},
        {Meaning::orders_tests, {"org/junit/jupiter/api/TestMethodOrder", "org/junit/jupiter/api/Order"}},
        {Meaning::chooses_runner, {"org/junit/platform/suite/api/IncludeEngines"}},
        {Meaning::selects_tests, {"org/junit/platform/suite/api/Select*"}},
        {Meaning::selects_classes, {"org/junit/platform/suite/api/SelectClasses"}},
        {Meaning::scenario_runner, {"org/junit/platform/suite/api/SelectClasspathResource*"}},
        {Meaning::set_up, {"org/junit/jupiter/api/Before*"}},
        {Meaning::method_source, {"MethodSource"}},
        {Meaning::value_source, {"ValueSource", "CsvSource"}},
        {Meaning::settings_file, {"junit-platform*"}},
    };
}

}  // namespace fika::frameworks
