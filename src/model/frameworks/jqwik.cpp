#include "table.hpp"

namespace fika::frameworks {

Table jqwik_table() {
    return {
        {Meaning::test_framework, {"net/jqwik/*"}},
        {Meaning::test_library, {"net/jqwik/*"}},
        {Meaning::test, {"net/jqwik/api/Property", "net/jqwik/api/Example"}},
        {Meaning::nested_test, {"net/jqwik/api/Group"}},
        {Meaning::set_up, {"net/jqwik/api/lifecycle/Before*"}},
    };
}

}  // namespace fika::frameworks
