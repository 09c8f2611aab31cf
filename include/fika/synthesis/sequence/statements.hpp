#pragma once

#include "fika/synthesis/sequence/generics.hpp"
#include "fika/synthesis/sequence/sequence.hpp"

/// A function for each kind of statement. Every `type` is a descriptor.
namespace fika::sequence {

inline constexpr std::string_view object_type = "Ljava/lang/Object;";
inline constexpr std::string_view string_type = "Ljava/lang/String;";
inline constexpr std::string_view class_type = "Ljava/lang/Class;";

/// `Ljava/lang/String;` for `java/lang/String`. The name of an array class is its descriptor already.
std::string descriptor_of(std::string_view class_name);
/// The reverse. Empty for a primitive or an array.
std::string_view class_of(std::string_view type);
inline bool is_primitive(std::string_view type) { return type.size() == 1; }
/// `Ljava/lang/Integer;` for `I`. Any other type stays.
std::string_view boxed(std::string_view type);
/// `I` for `Ljava/lang/Integer;`. Any other type stays.
std::string_view unboxed(std::string_view type);

/// Of `Z`, `B`, `C`, `S`, `I` or `J`, to which `value` is narrowed.
Statement integer_literal(std::string_view type, std::int64_t value);
Statement float_literal(float value);
Statement double_literal(double value);
/// Of `F` or `D`, to which `value` is rounded.
Statement real_literal(std::string_view type, double value);
Statement string_literal(std::string_view text);
Statement null_of(std::string_view type);
/// Zero, false or null.
Statement default_of(std::string_view type);
Statement bytes_of(std::string_view content);
Statement class_literal(std::string_view named);

Statement array_of(std::string_view type, std::vector<Variable> elements);
Statement sized_array(std::string_view type, Variable length);
Statement get_element(std::string_view element_type, Variable array, Variable index);
Statement put_element(Variable array, Variable index, Variable value);

Statement construct(Member constructor, std::vector<Variable> arguments);
Statement call(Member method, Variable receiver, std::vector<Variable> arguments);
Statement call_static(Member method, std::vector<Variable> arguments);
Statement get_field(Member field, Variable object);
Statement get_static(Member field);
Statement put_field(Member field, Variable object, Variable value);
Statement put_static(Member field, Variable value);
Statement cast(std::string_view type, Variable value);

/// A lambda or an anonymous class. `constructor` is one of the class to extend, or `<init>()V` of the interface. An
/// abstract method with no answer returns zero, false or null.
Statement stand_in(Member constructor, std::vector<Variable> inputs = {}, std::vector<Answer> answers = {});

/// A method with no answer returns what Mockito's would: zero, null, or an empty collection.
Statement mock(std::string_view class_name, std::vector<Variable> inputs = {}, std::vector<Answer> answers = {});
Statement times_received(Member method, Variable mock);
/// Of the only call. If there was not just one, it yields a plain object.
Statement argument_received(Member method, Variable mock, unsigned index);
Statement injection(Member field, Variable object, Variable value);

/// A `java.io.File`. An empty name gives the new folder itself.
Statement temporary_file(std::string_view name);
Statement temporary_file(std::string_view name, Variable content);

Statement log_capture(std::size_t library, std::string_view logger);
Statement caught(std::string_view type);
/// With this after it, a statement that fails yields null. No test has it.
inline Statement ignored_failure() { return caught("V"); }

/// The number that the bits of a primitive `Statement` or `Value` stand for.
double number_of(std::string_view type, std::uint64_t bits);

/// What it yields, with the type arguments if it has them.
Type type_of(const Statement& statement);

/// The descriptor that each input must fit.
std::vector<std::string> input_types(const Sequence& sequence, const Statement& statement);

}  // namespace fika::sequence
