#include "fika/support/base/json_writer.hpp"

#include <gmock/gmock.h>

namespace fika {
namespace {

TEST(JsonWriter, ALayoutHoldsUntilItsBracketCloses) {
    std::string text;
    JsonWriter json(text);
    json.begin_array().begin_object(JsonWriter::Layout::one_line).key("a").begin_array().number(1).null().end_array();
    json.key("b").string("\"\n").end_object();
    json.begin_array(JsonWriter::Layout::compact).begin_array().end_array().boolean(true).end_array();
    json.begin_array().number(2).end_array().end_array();
    EXPECT_EQ(text, "[\n  {\"a\": [1, null], \"b\": \"\\\"\\n\"},\n  [[],true],\n  [\n    2\n  ]\n]\n");
}

}  // namespace
}  // namespace fika
