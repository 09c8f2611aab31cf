#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/synthesis/sequence/types.hpp"

namespace fika::junit {

enum class Version : std::uint8_t { junit4, junit5 };

/// An assertion straight after the statement that yields `variable`. A call that nothing else uses is written inside
/// it, as in `assertEquals(3, list.size())`. For `Value::Kind::object` it says only that there is one.
struct Expectation {
    sequence::Variable variable = 0;
    sequence::Value value;
};

/// What the last statement throws.
struct Throw {
    enum class Handling : std::uint8_t {
        caught,    ///< The test passes whether or not it is thrown.
        asserted,  ///< The test fails unless it is thrown.
        uncaught,  ///< The test fails with it.
    };

    std::string class_name;  ///< `java/io/IOException`. A superclass is written if the test cannot name it.
    Handling handling = Handling::caught;
};

struct Test {
    std::string name;                  ///< Made a Java identifier, and unique in its class.
    std::vector<std::string> comment;  ///< Lines of any text.
    sequence::Sequence sequence;       ///< It must be accessible from the class's package.
    std::vector<Expectation> expectations;
    std::optional<Throw> thrown;
};

struct TestClass {
    std::string package;  ///< `com/foo`, or empty.
    std::string name;
    std::vector<std::string> comment;
    Version version = Version::junit5;
    std::vector<Test> tests;
    std::string module;  ///< In a build of several modules, the one that it is for. `verify` runs it there.

    /// `com/foo/BarTest.java`.
    [[nodiscard]] std::string path() const { return (package.empty() ? name : package + '/' + name) + ".java"; }
};

/// A whole source file in ASCII, with the syntax of Java 8.
std::string java_source(const sequence::Types& types, const TestClass& test_class);

/// The names that `java_source` gives the test methods.
std::vector<std::string> method_names(const TestClass& test_class);

}  // namespace fika::junit
