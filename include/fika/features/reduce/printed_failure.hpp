#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/execution/worker/thrown.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/files.hpp"

namespace fika::reduce {

struct TestName {
    std::string type;  ///< `com.foo.BarTest$Nested`.
    std::string method;

    [[nodiscard]] std::string text() const { return type + "::" + method; }
};

/// The stack traces in a program's output. If it has the `--- Class::method` headings of Defects4J's `failing_tests`,
/// only those under the heading of `test`.
std::vector<worker::Failure> find_printed_failures(std::string_view output, const TestName& test);

/// The same for a message file, whose exception may lack frames. Throws InputError if it has none for the test.
std::vector<worker::Failure> read_printed_failures(const Path& file, const TestName& test, const Context& context);

}  // namespace fika::reduce
