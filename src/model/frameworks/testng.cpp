#include "table.hpp"

namespace fika::frameworks {

Table testng_table() {
    return {
        {Meaning::test_framework, {"org/testng/*"}},
        {Meaning::test_library, {"org/testng/*"}},
        {Meaning::test, {"org/testng/annotations/Test"}},
        {Meaning::all_methods_test, {"org/testng/annotations/Test"}},
        {Meaning::suite, {"org/testng/annotations/Factory"}},
        {Meaning::test_factory, {"org/testng/annotations/Factory"}},
        {Meaning::orders_tests, {"dependsOnMethods", "dependsOnGroups"}},
        {Meaning::set_up, {"org/testng/annotations/Before*"}},
        {Meaning::shares_set_up, {"org/testng/annotations/*"}},
        {Meaning::shared_set_up,
         {"org/testng/annotations/BeforeSuite", "org/testng/annotations/AfterSuite",
          "org/testng/annotations/BeforeTest", "org/testng/annotations/AfterTest",
          "org/testng/annotations/BeforeGroups", "org/testng/annotations/AfterGroups",
          "org/testng/annotations/Listeners"}},
        {Meaning::value_source, {"org/testng/annotations/Parameters"}},
        {Meaning::suite_file, {"testng.xml"}},
    };
}

}  // namespace fika::frameworks
