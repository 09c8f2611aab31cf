#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/synthesis/junit/style.hpp"
#include "fika/synthesis/sequence/types.hpp"

namespace fika::junit {

/// An assertion straight after the statement that yields `variable`. A call that nothing else uses is written inside
/// it, as in `assertEquals(3, list.size())`. For `Value::Kind::object` it says only that there is one. What a mock
/// received is verified.
struct Expectation {
    sequence::Variable variable = 0;
    sequence::Value value;
    bool is_part = false;  ///< The text only has to contain that of `value`.
};

struct Test {
    std::string name;                  ///< Made a Java identifier, and unique in its class.
    std::vector<std::string> comment;  ///< Lines of any text.
    sequence::Sequence sequence;       ///< It must be accessible from the class's package.
    std::vector<Expectation> expectations;
    /// Like `java/io/IOException`, if the last statement must throw, or the one before a `caught`. A superclass is
    /// written if the test cannot name it.
    std::string thrown;
};

struct TestClass {
    std::string package;  ///< `com/foo`, or empty.
    std::string name;
    std::vector<std::string> comment;
    Style style;
    std::vector<Test> tests;
    std::string module;  ///< In a build of several modules, the one that it is for. `verify` runs it there.

    /// `com/foo/BarTest.java`.
    [[nodiscard]] std::string path() const { return (package.empty() ? name : package + '/' + name) + ".java"; }
};

/// A whole source file in ASCII, with the syntax of Java 8.
std::string java_source(const sequence::Types& types, const TestClass& test_class);

/// The object into which the sequence injects mocks, if Mockito's annotations can say that: it takes one object, which
/// a constructor makes before any of its mocks, and a mock of its own for each field.
std::optional<sequence::Variable> receiver_of_mocks(const sequence::Sequence& sequence);

/// Whether the style has the means for the mocks and injections of the sequence.
bool can_write(const Style& style, const sequence::Sequence& sequence);

/// How many casts its text would have.
std::size_t casts_in(const sequence::Types& types, const Style& style, std::string_view package,
                     const sequence::Sequence& sequence);

/// The names that `java_source` gives the test methods.
std::vector<std::string> method_names(const TestClass& test_class);

}  // namespace fika::junit
