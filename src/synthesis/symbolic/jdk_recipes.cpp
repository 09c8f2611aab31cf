// Recipes for the JDK's types, from the catalogue's list.

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "recipes.hpp"

namespace fika::symbolic {
namespace {

using sequence::descriptor_of;
using sequence::Type;

constexpr std::size_t most_common = 3;
constexpr std::size_t most_class_literals = 8;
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
    for (const std::string_view type : construction::common_class_literals()) {
        const bool is_new = type != bound || types.empty();
        if (is_new && types.size() < most_class_literals && types_.converts(type, bound)) types.push_back(type);
    }
    for (const std::string_view type : types) {
        Recipe recipe{.text = simple_name(type) + ".class"};
        recipe.code.add(sequence::class_literal(type));
        makers.recipes.push_back(keep(std::move(recipe)));
    }
}

/// Returns whether the type has plain makers. If it has not, its own constructors and factories are still to be added.
bool Recipes::add_from_jdk(Makers& makers, const Type& wanted) {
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
    if (jdk_makers_.empty()) jdk_makers_ = construction::jdk_makers(types_.program());
    std::string_view collection;
    std::vector<construction::Maker> others;
    for (const construction::Maker& maker : jdk_makers_) {
        const std::string made = maker.result();
        const bool fits = types_.is_subtype(made, descriptor);
        if (!maker.is_plain) {
            if (fits && (!maker.samples.empty() || maker.owner->name() != wanted.name)) others.push_back(maker);
        } else if (types_.is_subtype(made, "Ljava/util/Collection;") || types_.is_subtype(made, "Ljava/util/Map;")) {
            if (collection.empty() && (fits || wanted.name == "java/util/Iterator")) collection = maker.owner->name();
        } else if (fits && makers.recipes.size() < most_common) {
            add(makers, maker, wanted);
        }
    }
    if (descriptor == sequence::object_type) makers.recipes.push_back(keep({.type = "[I"}));
    makers.is_whole = sequence::is_primitive(sequence::unboxed(descriptor));
    if (makers.recipes.empty() && !collection.empty()) add_collections(makers, collection, wanted);
    if (!makers.recipes.empty()) return true;
    add_simplest(makers, std::move(others), most_common, wanted);
    return false;
}

}  // namespace fika::symbolic
