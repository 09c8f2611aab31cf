#pragma once

#include "expressions.hpp"
#include "fika/model/frameworks/apis.hpp"
#include "fika/synthesis/junit/test_class.hpp"

namespace fika::junit {

inline const frameworks::TestApi& api_of(const Style& style) {
    return frameworks::test_apis.at(static_cast<std::size_t>(style.framework));
}

/// A literal or an enum constant. Nothing for any other value, or if the test cannot name the enum.
std::optional<Expression> expression_for(const Typing& typing, const sequence::Value& value);

/// That `actual` has the value, without the semicolon. For `Value::Kind::object` it says only that there is one.
std::string assertion_text(const Typing& typing, const Style& style, Expression actual, const Expectation& expectation);

/// Whether it is `Arrays.toString` of an array whose elements print as their literals.
bool prints_plain_array(const sequence::Statement& statement);

/// That `actual` is the array of which `printing` gives that text.
std::string array_assertion_text(const Typing& typing, const Style& style, const Expression& actual,
                                 const sequence::Statement& printing, std::string_view printed);

}  // namespace fika::junit
