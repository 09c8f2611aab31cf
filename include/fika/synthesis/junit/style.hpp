#pragma once

#include <deque>

#include "fika/model/program/program.hpp"

namespace fika::junit {

enum class Framework : std::uint8_t { junit5, junit4, testng };
enum class Assertions : std::uint8_t { of_framework, assertj, hamcrest, truth };
enum class Mocking : std::uint8_t { none, when_then, given_will };
/// `parseReturnsList`, `testParseReturnsList`, `shouldReturnListFromParse`, `parse_returnsList`.
enum class Naming : std::uint8_t { plain, test_prefix, should_prefix, underscore };
/// How a test fills a private field that a container would inject.
enum class Injection : std::uint8_t { none, inject_mocks, reflection_test_utils };

/// How the tests of one module are written.
struct Style {
    Framework framework = Framework::junit5;
    Assertions assertions = Assertions::of_framework;
    Mocking mocking = Mocking::none;
    Naming naming = Naming::plain;
    Injection injection = Injection::none;
    bool has_assert_throws = true;
    bool can_run_extensions = false;  ///< The framework itself is at hand to run a test, and not only its annotations.
};

/// What most of `tests` do, as far as the class path that `view` sees allows. Without tests: JUnit 5, unless that has
/// only JUnit 4.
Style style_of(const program::Program& view, const std::deque<classfile::ClassFile>& tests = {});

/// In the third person, as in `parse`, `Returns`, `List`.
struct NameWords {
    std::string subject;
    std::string verb;
    std::string object;
};

std::string test_name(const NameWords& words, Naming naming);

}  // namespace fika::junit
