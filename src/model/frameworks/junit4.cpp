#include "table.hpp"

namespace fika::frameworks {

/// With JUnit 3, whose classes it carries.
Table junit4_table() {
    return {
        {Meaning::test_framework, {"org/junit/*", "junit/*"}},
        {Meaning::test_library, {"org/junit*", "junit/*"}},
        {Meaning::test, {"org/junit/Test", "org/junit/experimental/theories/Theory"}},
        {Meaning::test_case, {"junit/framework/TestCase"}},
        {Meaning::test_factory, {"junit/framework/Test"}},
        {Meaning::orders_tests, {"org/junit/FixMethodOrder", "org/junit/runner/OrderWith"}},
        {Meaning::chooses_runner, {"org/junit/runner/RunWith"}},
        {Meaning::plain_runner, {"JUnit4", "BlockJUnit4ClassRunner"}},
        {Meaning::set_up, {"org/junit/Before*", "setUp"}},
        {Meaning::scans_classes, {"org/junit/extensions/cpsuite/*"}},
    };
}

}  // namespace fika::frameworks
