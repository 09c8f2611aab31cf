#include "table.hpp"

namespace fika::frameworks {

/// Mockito, its rivals, and the libraries of assertions.
Table mocking_table() {
    return {
        {Meaning::test_library,
         {"org/mockito/*", "org/easymock/*", "org/jmock/*", "org/powermock/*", "org/hamcrest/*", "org/assertj/*",
          "com/google/common/truth/*", "org/awaitility/*"}},
        {Meaning::plain_runner, {"MockitoJUnitRunner"}},
        {Meaning::mocks_constructor, {"mockConstruction*", "whenNew", "expectNew"}},
        {Meaning::inert_annotation, {"org/mockito/*"}},
        {Meaning::settings_folder, {"*/mockito-extensions/*"}},
    };
}

}  // namespace fika::frameworks
