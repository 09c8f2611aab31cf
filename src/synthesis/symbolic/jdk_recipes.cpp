// The JDK's types, where the plainest way to make one is not its simplest constructor.

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "recipes.hpp"

namespace fika::symbolic {
namespace {

using sequence::descriptor_of;
using sequence::Type;

/// A constructor, factory or constant. If `text` is set, that is its argument.
struct CommonMaker {
    MemberRef member;
    std::string_view text;

    [[nodiscard]] std::string type() const {
        return member.name == "<init>" ? descriptor_of(member.owner) : std::string(after_last(member.descriptor, ')'));
    }
};

constexpr CommonMaker common_makers[] = {
    {{"java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"}},
    {{"java/lang/Object", "<init>", "()V"}},
    {{"java/lang/Long", "valueOf", "(J)Ljava/lang/Long;"}},
    {{"java/lang/Double", "valueOf", "(D)Ljava/lang/Double;"}},
    {{"java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;"}},
    {{"java/lang/Character", "valueOf", "(C)Ljava/lang/Character;"}},
    {{"java/lang/Byte", "valueOf", "(B)Ljava/lang/Byte;"}},
    {{"java/lang/Short", "valueOf", "(S)Ljava/lang/Short;"}},
    {{"java/lang/Float", "valueOf", "(F)Ljava/lang/Float;"}},
    {{"java/lang/StringBuilder", "<init>", "(Ljava/lang/String;)V"}},
    {{"java/lang/StringBuffer", "<init>", "(Ljava/lang/String;)V"}},
    {{"java/lang/RuntimeException", "<init>", "()V"}},
    {{"java/io/IOException", "<init>", "()V"}},
    {{"java/io/ByteArrayInputStream", "<init>", "([B)V"}},
    {{"java/io/ByteArrayOutputStream", "<init>", "()V"}},
    {{"java/io/StringReader", "<init>", "(Ljava/lang/String;)V"}},
    {{"java/io/StringWriter", "<init>", "()V"}},
    {{"java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;"}},
    {{"java/nio/charset/StandardCharsets", "UTF_8", "Ljava/nio/charset/Charset;"}},
    {{"java/math/BigInteger", "valueOf", "(J)Ljava/math/BigInteger;"}},
    {{"java/math/BigDecimal", "valueOf", "(J)Ljava/math/BigDecimal;"}},
    {{"java/util/Optional", "ofNullable", "(Ljava/lang/Object;)Ljava/util/Optional;"}},
    {{"java/util/Locale", "US", "Ljava/util/Locale;"}},
    {{"java/util/Locale", "ROOT", "Ljava/util/Locale;"}},
    {{"java/util/Date", "<init>", "(J)V"}},
    {{"java/util/GregorianCalendar", "<init>", "(III)V"}},
    {{"java/util/Random", "<init>", "(J)V"}},
    {{"java/util/TimeZone", "getTimeZone", "(Ljava/lang/String;)Ljava/util/TimeZone;"}, "UTC"},
    {{"java/util/regex/Pattern", "compile", "(Ljava/lang/String;)Ljava/util/regex/Pattern;"}, "a"},
    {{"java/security/MessageDigest", "getInstance", "(Ljava/lang/String;)Ljava/security/MessageDigest;"}, "SHA-256"},
};

constexpr std::string_view common_collections[] = {"java/util/ArrayList",     "java/util/LinkedList",
                                                   "java/util/LinkedHashSet", "java/util/TreeSet",
                                                   "java/util/LinkedHashMap", "java/util/TreeMap"};

constexpr std::string_view common_classes[] = {"Ljava/lang/String;",
                                               "Ljava/lang/Integer;",
                                               "I",
                                               "Ljava/lang/Object;",
                                               "Ljava/lang/RuntimeException;",
                                               "[I",
                                               "Ljava/util/List;",
                                               "Ljava/util/concurrent/TimeUnit;"};

constexpr std::size_t most_common = 3;
constexpr unsigned most_elements = 4;

}  // namespace

void Recipes::add_collections(Makers& makers, std::string_view class_name, const Type& wanted) {
    const bool is_map = class_name.ends_with("Map");
    const auto argument = [&](std::size_t at) {
        return at < wanted.arguments.size() ? wanted.arguments[at] : Type::of_class("java/lang/Object");
    };
    for (unsigned size = 0; size <= most_elements; ++size) {
        Recipe recipe{.text = fmt::format("{} of {}", after_last(class_name, '/'), size)};
        const sequence::Variable made = recipe.code.add(sequence::construct({class_name, "<init>", "()V"}, {}));
        if (!wanted.arguments.empty())
            recipe.code[made].generic_type = Type::of_class(class_name, wanted.arguments).signature();
        for (unsigned at = 0; at < size; ++at) {
            std::vector<sequence::Variable> values{
                recipe.add_hole(fmt::format("{}[{}]", is_map ? ".key" : "", at), argument(0))};
            if (is_map) values.push_back(recipe.add_hole(fmt::format(".value[{}]", at), argument(1)));
            const MemberRef put{class_name, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
            recipe.code.add(
                sequence::call(is_map ? put : MemberRef{class_name, "add", "(Ljava/lang/Object;)Z"}, made, values));
        }
        if (wanted.name == "java/util/Iterator") {
            recipe.result =
                recipe.code.add(sequence::call({class_name, "iterator", "()Ljava/util/Iterator;"}, made, {}));
        }
        makers.recipes.push_back(keep(std::move(recipe)));
    }
}

void Recipes::add_class_literals(Makers& makers, const Type& wanted) {
    const std::string bound =
        wanted.arguments.empty() ? std::string(sequence::object_type) : wanted.arguments[0].erasure();
    std::vector<std::string_view> types;
    if (bound != sequence::object_type && bound != "Ljava/lang/Enum;" && types_.is_accessible(bound, package())) {
        types.push_back(bound);
    }
    for (const std::string_view type : common_classes) {
        if (type != bound || types.empty()) {
            if (types_.converts(type, bound)) types.push_back(type);
        }
    }
    for (const std::string_view type : types) {
        Recipe recipe{.text = simple_name(type) + ".class"};
        recipe.code.add(sequence::class_literal(type));
        makers.recipes.push_back(keep(std::move(recipe)));
    }
}

/// Returns whether the type is one of those.
bool Recipes::add_common(Makers& makers, const Type& wanted) {
    const std::string descriptor = wanted.erasure();
    if (descriptor == sequence::class_type) {
        add_class_literals(makers, wanted);
        return true;
    }
    if (types_.is_subtype(sequence::string_type, descriptor)) {
        makers.recipes.push_back(keep({.type = std::string(sequence::string_type)}));
        // Values that are compared with each other have to be of one class.
        if (wanted.name == "java/lang/Comparable") return true;
    }
    for (const CommonMaker& common : common_makers) {
        if (makers.recipes.size() == most_common || !types_.is_subtype(common.type(), descriptor)) continue;
        if (!common.member.descriptor.starts_with('(')) {
            add_constant(makers, common.member, wanted);
        } else if (common.text.empty()) {
            add_call(makers, *resolver_.callee(common.member).method, wanted);
        } else {
            Recipe recipe{.text = fmt::format("{}(\"{}\")", resolver_.callee(common.member).label(), common.text)};
            recipe.result = recipe.code.add(
                sequence::call_static(common.member, {recipe.code.add(sequence::string_literal(common.text))}));
            makers.recipes.push_back(keep(std::move(recipe)));
        }
    }
    if (descriptor == sequence::object_type) makers.recipes.push_back(keep({.type = "[I"}));
    makers.is_whole = sequence::is_primitive(sequence::unboxed(descriptor));
    for (const std::string_view name : common_collections) {
        if (makers.recipes.empty() &&
            (wanted.name == "java/util/Iterator" || types_.is_subtype(descriptor_of(name), descriptor))) {
            add_collections(makers, name, wanted);
        }
    }
    return !makers.recipes.empty();
}

}  // namespace fika::symbolic
