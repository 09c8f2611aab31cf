#pragma once

#include "recipe.hpp"

namespace fika::symbolic {

/// The ways to make an object of a type, the most promising first.
struct Makers {
    std::vector<const Recipe*> recipes;
    /// Every object of the type is made by one of their constructors, or by that of a subclass.
    bool is_whole = false;
};

/// What a test in the package of the method under test can do to get its inputs. Each answer is worked out once.
class Recipes {
public:
    Recipes(Resolver& resolver, const Query& query) : resolver_(resolver), types_(resolver.types), query_(query) {}

    /// The call of the method under test.
    const Recipe& test();
    const Makers& makers(const sequence::Type& type);

    // The first hole of these is the object itself.

    /// One that gives the field any value and does nothing else, if there is one.
    const Recipe* setter(const Kind& kind, const Field& field);
    /// The calls that assign the field, or change the array or collection in it.
    const std::vector<const Recipe*>& mutators(const Kind& kind, const Field& field);

private:
    [[nodiscard]] std::string_view package() const { return query_.method->owner->package(); }
    const Recipe* keep(Recipe recipe, bool is_exact = false);
    [[nodiscard]] sequence::Bindings bindings_for(const program::Class& type, const sequence::Type& wanted) const;
    construction::Makers& catalogue();
    void add(Makers& makers, const construction::Maker& maker, const sequence::Type& wanted);
    std::size_t add_simplest(Makers& makers, std::vector<construction::Maker> candidates, std::size_t most,
                             const sequence::Type& wanted);
    void add_pooled(Makers& makers, const std::string& type);
    bool add_constructors(Makers& makers, const program::Class& type, const sequence::Type& wanted);
    void add_statics(Makers& makers, const std::vector<construction::Maker>& candidates, const sequence::Type& wanted);
    [[nodiscard]] std::vector<construction::Maker> declared_in(const program::Class& type,
                                                               const sequence::Type& wanted) const;
    void add_subtypes(Makers& makers, const program::Class& type, const sequence::Type& wanted);

    // In jdk_recipes.cpp.
    bool add_from_jdk(Makers& makers, const sequence::Type& wanted);
    void add_collections(Makers& makers, std::string_view class_name, const sequence::Type& wanted);
    void add_class_literals(Makers& makers, const sequence::Type& wanted);

    // In mutators.cpp.
    std::vector<const program::Method*> methods_for_tests(const Kind& kind);
    const Recipe* call_on(const Kind& kind, const program::Method& method);

    Resolver& resolver_;
    const sequence::Types& types_;
    const Query& query_;
    std::optional<construction::Makers> own_catalogue_;
    std::vector<construction::Maker> jdk_makers_;
    std::deque<Recipe> recipes_;
    std::map<std::string, Makers> makers_;
    std::map<std::pair<const Kind*, const Field*>, const Recipe*> setters_;
    std::map<std::pair<const Kind*, const Field*>, std::vector<const Recipe*>> mutators_;
    std::map<std::pair<const Kind*, const program::Method*>, const Recipe*> calls_;
};

}  // namespace fika::symbolic
